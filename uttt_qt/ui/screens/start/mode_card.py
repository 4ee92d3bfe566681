"""One of the kinds of game, as a card to choose."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QSizePolicy

from uttt_qt.i18n import Words
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.art import paint_badge
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import em, scaled_font

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeading


class ModeCard(Button):
    """In a low window it is one line: the picture beside the title."""

    def __init__(
        self, title: Words, about: Words, picture: tuple[str, str], choose: Callable[[], object]
    ) -> None:
        super().__init__(title, choose, "mode")
        self._about, self._picture, self._is_roomy = about, picture, True
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        follow_appearance(self, lambda: self.setAccessibleDescription(about()))

    def set_roomy(self, is_roomy: bool) -> None:
        self._is_roomy = is_roomy
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(em(6), em(6.2 if self._is_roomy else 2.4))

    def texts(self) -> list[tuple[QRect, QFont, str]]:
        """Each piece of text, with the room that it has."""
        if not self._is_roomy:
            beside = self.rect().adjusted(em(2.5), 0, -4, 0)
            return [(beside, scaled_font(bold=True), self.words)]
        title = QRect(14, em(2.9), self.width() - 20, em(1.4))
        about = QRect(14, title.bottom(), title.width(), self.height() - title.bottom() - 1)
        font = scaled_font(1.14, bold=True)
        if QFontMetrics(font).horizontalAdvance(self.words) > title.width():
            font = scaled_font(bold=True)
        return [(title, font, self.words), (about, scaled_font(0.9), self._about())]

    def _paint_label(self, painter: QPainter) -> None:
        colours, (icon, colour) = theme(), self._picture
        side, edge = (em(2.2), 12) if self._is_roomy else (em(1.7), em(0.35))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        disc = self._mirrored(QRect(edge + 2, edge, side, side))
        paint_badge(painter, QRectF(disc), icon, getattr(colours, colour))
        for place, (area, font, text) in enumerate(self.texts()):
            painter.setFont(font)
            painter.setPen(QColor(colours.muted if place else colours.text))
            upright = Qt.AlignmentFlag.AlignTop if place else Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self._mirrored(area), _WRAPPED | upright, text)
