"""A card that leads somewhere: a picture, a title and a line about it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QSizePolicy

from uttt_qt.i18n import Words
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.art import paint_badge
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import em, scaled_font

_LEADING = Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter


class LinkCard(Button):
    """Its picture gives way where the words need the room."""

    def __init__(
        self, title: Words | None, picture: tuple[str, str], go: Callable[[], object]
    ) -> None:
        super().__init__(title, go, "mode")
        self.about, self._picture, self._is_roomy = "", picture, True
        self._is_waiting = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_about(self, text: str, is_waiting: bool = False) -> None:
        self.about, self._is_waiting = text, is_waiting
        self.setAccessibleDescription(text)
        self.update()

    def set_roomy(self, is_roomy: bool) -> None:
        self._is_roomy = is_roomy
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(em(6), em(3.6 if self._is_roomy else 2.7))

    def texts(self) -> list[tuple[QRect, QFont, str]]:
        """Each piece of text, with the room that it has."""
        lines = (
            (scaled_font(bold=True), self.words),
            (scaled_font(0.86, bold=self._is_waiting), self.about),
        )
        needed = max(QFontMetrics(font).horizontalAdvance(text) for font, text in lines)
        left = em(3) if needed + em(3.4) <= self.width() else 12
        title = QRect(left, self.height() // 2 - em(1.15), self.width() - left - 4, em(1.2))
        return [(title.translated(0, em(1.1) * place), *line) for place, line in enumerate(lines)]

    def _paint_label(self, painter: QPainter) -> None:
        colours, (icon, colour), texts, side = theme(), self._picture, self.texts(), em(2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if texts[0][0].left() > side:
            disc = self._mirrored(QRect(em(0.55), (self.height() - side) // 2, side, side))
            paint_badge(painter, QRectF(disc), icon, getattr(colours, colour))
        for place, (area, font, text) in enumerate(texts):
            painter.setFont(font)
            painter.setPen(
                QColor((colours.text, colours.x if self._is_waiting else colours.muted)[place])
            )
            painter.drawText(self._mirrored(area), _LEADING | Qt.TextFlag.TextDontClip, text)
