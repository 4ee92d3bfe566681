"""Keys by where they lie, for layouts that put other characters on them."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

_ROWS = ("123456789", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM,")
# The scan code of each row's first key on a PC. X11 and Wayland add 8; a Mac has its own numbers.
_FIRST_CODES = (2, 16, 30, 44)
_MAC_KEYS = "ASDFHGZXCV BQWERYT123465 97 8  OU IP LJ K  , NM"


def _lying_there(event: QKeyEvent) -> str:
    """What a US keyboard has where this key is, or nothing."""
    if sys.platform == "darwin":
        code = event.nativeVirtualKey()
        return _MAC_KEYS[code : code + 1].strip()
    code = event.nativeScanCode() - (0 if sys.platform == "win32" else 8)
    for row, first in zip(_ROWS, _FIRST_CODES, strict=True):
        if 0 <= code - first < len(row):
            return row[code - first]
    return ""


def digit_of(event: QKeyEvent) -> int | None:
    """1 to 9 in any script, and on AZERTY's top row without Shift."""
    is_character = event.key() < Qt.Key.Key_Escape
    for text in (event.text(), chr(event.key()) if is_character else "", _lying_there(event)):
        if len(text) == 1 and text.isdecimal():
            return int(text) or None
    return None


def as_latin(event: QKeyEvent) -> QKeyEvent | None:
    """The same press as a Latin layout would report it, if this one has another script's letter."""
    letter = _lying_there(event)
    if not (letter and Qt.Key.Key_ydiaeresis < event.key() < Qt.Key.Key_Escape) or letter.isdigit():
        return None
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter), event.modifiers())
