"""The logo, badges, a player's mark and the languages' flags, all painted as vectors."""

import functools

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.strokes import inset, paint_mark, smooth_painter
from uttt_qt.ui.kit.widgets import CENTRE, scaled_font

_LOGO = "x.oox...x"
# Stripes, and whether they lie across. A language with no one home country gets letters.
_FLAGS = {
    "de": (("#000000", "#DD0000", "#FFCE00"), True),
    "es": (("#AA151B", "#F1BF00", "#F1BF00", "#AA151B"), True),
    "it": (("#009246", "#FFFFFF", "#CE2B37"), False),
    "fr": (("#0055A4", "#FFFFFF", "#EF4135"), False),
    "nl": (("#AE1C28", "#FFFFFF", "#21468B"), True),
}
_LETTERS = {"en": ("EN", "#23407A"), "ar": ("ع", "#0B6B45")}


def _paint_logo(widget: QWidget, area: QRectF) -> None:
    colours = {"x": theme().x, "o": theme().o, ".": theme().line}
    pitch = area.width() / 2.86
    with smooth_painter(widget) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        for place, owner in enumerate(_LOGO):
            painter.setBrush(QColor(colours[owner]))
            left, top = area.left() + place % 3 * pitch, area.top() + place // 3 * pitch
            painter.drawRoundedRect(
                QRectF(left, top, pitch * 0.86, pitch * 0.86), pitch / 5, pitch / 5
            )


class Logo(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)

    def paintEvent(self, _event: QPaintEvent) -> None:
        _paint_logo(self, QRectF(self.rect()))


def paint_badge(painter: QPainter, area: QRectF, icon: str, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().tint(colour, 0.15))
    painter.drawEllipse(area)
    paint_icon(painter, inset(area, round(area.width() * 0.18)), icon, colour)


class Badge(QWidget):
    """An icon on a disc. `colour` names one of the theme's."""

    def __init__(self, icon: str, colour: str, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.icon, self.colour = icon, colour

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_badge(painter, QRectF(self.rect()), self.icon, getattr(theme(), self.colour))


class MarkIcon(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._mark = Mark.X

    def show_mark(self, mark: Mark) -> None:
        self._mark = mark
        self.setAccessibleName(mark.name)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = inset(QRectF(self.rect()), self.width() / 8)
        with smooth_painter(self) as painter:
            paint_mark(painter, area, self._mark, theme().mark(self._mark))


@functools.cache
def language_badge(code: str) -> QIcon:
    pixmap = QPixmap(80, 56)
    pixmap.fill(Qt.GlobalColor.transparent)
    area, outline = QRectF(pixmap.rect()), QPainterPath()
    outline.addRoundedRect(area.adjusted(1, 1, -1, -1), 10, 10)
    with smooth_painter(pixmap) as painter:
        painter.setClipPath(outline)
        if code in _FLAGS:
            _paint_stripes(painter, area, *_FLAGS[code])
        else:
            letters, colour = _LETTERS.get(code, (code.upper(), "#23407A"))
            font = scaled_font(bold=True)
            font.setPixelSize(36)
            _paint_stripes(painter, area, (colour,), across=True)
            painter.setFont(font)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(area.translated(0, -8 if code == "ar" else 0), CENTRE, letters)
        painter.setPen(QColor(128, 128, 128))
        painter.drawPath(outline)
    return QIcon(pixmap)


def _paint_stripes(painter: QPainter, area: QRectF, colours: tuple[str, ...], across: bool) -> None:
    for index, colour in enumerate(colours):
        share = index / len(colours)
        shift = (0, area.height() * share) if across else (area.width() * share, 0)
        painter.fillRect(area.translated(*shift), QColor(colour))
