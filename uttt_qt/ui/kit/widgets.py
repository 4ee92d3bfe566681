"""Small building blocks. Their text is a function, so it follows the language, and always plain."""

import functools
from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QFontMetrics,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from uttt_qt import i18n
from uttt_qt.i18n import Words
from uttt_qt.ui.kit.appearance import SMALLEST_TEXT_PIXELS, appearance, follow_appearance

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None
Margin = int | tuple[int, int, int, int]
CENTRE = Qt.AlignmentFlag.AlignCenter
STRETCH = None


def em(count: float) -> int:
    """A length in lines of the system's font, so that layouts grow with it.

    It goes by the font's size, since the height of a line differs from one typeface to the next.
    """
    font = QApplication.font()
    return round(_line_height(font.pixelSize(), font.pointSizeF()) * count)


@functools.cache
def _line_height(_pixels: int, _points: float) -> float:
    """Without any font, Qt reports no size."""
    return max(QFontInfo(QApplication.font()).pixelSize(), SMALLEST_TEXT_PIXELS) * 1.36


def scaled_font(scale: float = 1, bold: bool = False) -> QFont:
    font = QApplication.font()
    if font.pointSizeF() > 0:
        font.setPointSizeF(font.pointSizeF() * scale)
    else:
        font.setPixelSize(round(font.pixelSize() * scale))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def set_kind(widget: QWidget, kind: str) -> None:
    """Choose the widget's rule in the style sheet."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def name_for_readers(widget: QWidget, words: Words) -> None:
    follow_appearance(widget, lambda: widget.setAccessibleName(words()))


class Label(QLabel):
    def __init__(
        self,
        words: Words | None = None,
        kind: str = "",
        *,
        scale: float = 1,
        bold: bool = False,
        wrap: bool = True,
        centred: bool = False,
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        set_kind(self, kind)
        self.setFont(scaled_font(scale, bold))
        if centred:
            self.setAlignment(CENTRE)
        self._leave_room()
        appearance().changed.connect(self._leave_room)
        if words:
            follow_appearance(self, lambda: self.setText(words()))

    def _leave_room(self) -> None:
        """In some fonts, accents and Arabic's vowel signs reach above and below the line."""
        reach = 0
        if not self.text().isascii():
            metrics = self.fontMetrics()
            reach = -metrics.tightBoundingRect(self.text()).top() - metrics.ascent()
        self.setMargin(max(reach, 3 * i18n.is_right_to_left()))

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._leave_room()

    def show_text(self, text: str) -> None:
        """Set the text, and take no room when there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class TextBox(QPlainTextEdit):
    def __init__(self, text: str = "") -> None:
        super().__init__(text, tabChangesFocus=True)
        follow_appearance(self, self._align)

    def _align(self) -> None:
        """Qt keeps plain text at the left, whatever its direction."""
        option, side = self.document().defaultTextOption(), Qt.AlignmentFlag
        option.setAlignment(side.AlignRight if i18n.is_right_to_left() else side.AlignLeft)
        self.document().setDefaultTextOption(option)


class LineLabel(Label):
    """One line that shrinks a little to fit, breaks if it has the height, and is then shortened."""

    def __init__(
        self, kind: str = "", *, scale: float = 1, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(None, kind, scale=scale, bold=bold, wrap=False, centred=centred)
        self._scale, self._bold = scale, bold
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def fitted(self) -> tuple[QFont, str]:
        """The font and the text as they are painted."""
        needed = self.fontMetrics().horizontalAdvance(self.text()) * 1.06
        shrink = max(0.75, min(1, self.width() / max(1, needed)))
        font, elide = scaled_font(self._scale * shrink, self._bold), Qt.TextElideMode.ElideMiddle
        metrics, text = QFontMetrics(font), self.text()
        lines = [text]
        is_tall = self.height() >= 2 * (metrics.capHeight() + metrics.descent())
        if is_tall and metrics.horizontalAdvance(text) > self.width() and " " in text:
            gaps = [place for place, letter in enumerate(text) if letter == " "]
            gap = min(gaps, key=lambda place: abs(2 * place - len(text)))
            lines = [text[:gap], text[gap + 1 :]]
        return font, "\n".join(metrics.elidedText(line, elide, self.width()) for line in lines)

    def paintEvent(self, _event: QPaintEvent) -> None:
        font, text = self.fitted()
        lines = text.split("\n")
        with QPainter(self) as painter:
            painter.setFont(font)
            for place, line in enumerate(lines):
                height = self.height() // len(lines)
                area = QRect(0, place * height, self.width(), height)
                painter.drawText(area, self.alignment() | Qt.TextFlag.TextDontClip, line)


def _fill(box: Box, items: tuple[Item, ...], spacing: int, margin: Margin, grow: Item) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, item is grow)
        else:
            box.addWidget(item, item is grow)
    return box


def row(*items: Item, spacing: int = 8, margin: Margin = 0, grow: Item = None) -> QHBoxLayout:
    """The item that is to `grow` gets the spare room."""
    return _fill(QHBoxLayout(), items, spacing, margin, grow)


def column(*items: Item, spacing: int = 8, margin: Margin = 0, grow: Item = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin, grow)


def card(layout: QLayout, kind: str = "card", margin: int = 12) -> QFrame:
    frame = QFrame()
    set_kind(frame, kind)
    layout.setContentsMargins(margin, margin * 3 // 4, margin, margin * 3 // 4)
    frame.setLayout(layout)
    return frame


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def fit_to_screen(dialog: QWidget, width: int, height: int) -> None:
    """Give a dialog this size, or as much of it as leaves room for its title bar.

    One that is on show grows from its middle, and stays on the screen.
    """
    screen, centre = dialog.screen().availableGeometry(), dialog.frameGeometry().center()
    dialog.resize(QSize(width, height).boundedTo(screen.size() - QSize(8, 40)))
    if dialog.isVisible():
        frame = dialog.frameGeometry()
        frame.moveCenter(centre)
        dialog.move(
            max(screen.left(), min(frame.left(), screen.right() - frame.width())),
            max(screen.top(), min(frame.top(), screen.bottom() - frame.height())),
        )
