"""Text as people save and paste it: its encodings and its typographic stand-ins."""

import contextlib
import locale
import re

from uttt_qt.errors import RecordError
from uttt_qt.i18n import _

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u061c\u2060\u2066\u2067\u2068\u2069\u00ad"
_EMBEDDINGS = "\u202a\u202b\u202c\u202d\u202e"
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    {
        **_FULL_WIDTH,
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys(_INVISIBLE + _EMBEDDINGS),
        **dict.fromkeys("\u060c\u061b\u3001", ","),
        "\u2026": "...",
        "\u2044": "/",
        "½": "1/2",
    }
)


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and its code page if it is not Unicode. The game file's own encoding is UTF-8."""
    with contextlib.suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig"), None
    from charset_normalizer import from_bytes

    code_page = system if (system := locale.getencoding()).startswith("cp") else "cp1252"
    unicode = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    if not (best := from_bytes(data, threshold=1, cp_isolation=[*unicode, code_page]).best()):
        raise RecordError(_("This file is not text, or not in an encoding that can be read here."))
    return str(best), None if best.encoding in unicode else code_page


def plain(text: str) -> str:
    """Undo what word processors, web pages and other scripts do to dashes, spaces and digits."""
    if not text.isascii():
        text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text.translate(_PLAIN))
    return " ".join(text.split())
