"""A line that says how something stands, with a sign that does not rest on colour alone."""

from enum import Enum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, em, row


class Sign(Enum):
    """An icon, and one of the theme's colours."""

    READY = ("globe", "hint")
    WAITING = ("waiting", "x")
    DONE = ("check", "hint")
    PROBLEM = ("alert", "danger")


class _Icon(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sign = Sign.WAITING
        self.setFixedSize(em(1), em(1))

    def paintEvent(self, _event: QPaintEvent) -> None:
        name, colour = self.sign.value
        with QPainter(self) as painter:
            paint_icon(painter, QRectF(self.rect()), name, getattr(theme(), colour))


class StatusLine(QWidget):
    def __init__(self, bold: bool = False) -> None:
        super().__init__()
        self._icon, self.text = _Icon(), Label(bold=bold)
        self.setLayout(row(self._icon, self.text, grow=self.text))

    def show_status(self, text: str, sign: Sign = Sign.WAITING, is_spoken: bool = True) -> None:
        is_new = text != self.text.text()
        self._icon.sign = sign
        self._icon.update()
        self.text.setText(text)
        self.setVisible(bool(text))
        if is_new and is_spoken:
            announce(self, text)
