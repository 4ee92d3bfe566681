"""A figure over a player's games, against labelled lines."""

import statistics
from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import em, scaled_font

_MOST_POINTS, _MOST_DOTS = 120, 16
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = (side | _Align.AlignAbsolute for side in (_Align.AlignLeft, _Align.AlignRight))


def thinned(values: Sequence[float]) -> list[float]:
    """Means of equal stretches, between the true first and last."""
    if len(values) <= _MOST_POINTS:
        return list(values)
    edges = [len(values) * part // _MOST_POINTS for part in range(_MOST_POINTS + 1)]
    means = [statistics.fmean(values[a:b]) for a, b in pairwise(edges)]
    return [values[0], *means[1:-1], values[-1]]


class Chart(QWidget):
    """Time runs left to right in every language, as in the review's graph."""

    def __init__(self, colour: str, height: int) -> None:
        super().__init__()
        self._colour, self.values = colour, list[float]()
        self.guides: Mapping[float, str] = {}
        self._ends = ("", "")
        self.setFont(scaled_font(0.8))
        self.setMinimumHeight(height)

    def show_values(
        self, values: Sequence[float], guides: Mapping[float, str], ends: tuple[str, str]
    ) -> None:
        """`ends` are the words under the first value and the last."""
        self.values, self.guides, self._ends = thinned(values), guides, ends
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.values:
            return
        left = max(map(self.fontMetrics().horizontalAdvance, self.guides.values())) + 10
        plot = QRectF(self.rect()).adjusted(left, em(0.5), -8, -em(1.3))
        low, high = min(*self.values, *self.guides), max(*self.values, *self.guides)

        def height_of(value: float) -> float:
            return plot.bottom() - plot.height() * (value - low) / (high - low)

        with smooth_painter(self) as painter:
            for value, name in self.guides.items():
                y = round(height_of(value)) + 0.5
                painter.setPen(pen(theme().line, 1))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(QColor(theme().muted))
                label = QRectF(0, y - em(1), left - 8, em(2))
                painter.drawText(label, _RIGHT | _Align.AlignVCenter, name)
            below = QRectF(plot.left(), plot.bottom() + 5, plot.width(), em(1.3))
            for words, side in zip(self._ends, (_LEFT, _RIGHT), strict=True):
                painter.drawText(below, side, words)
            step = plot.width() / max(1, len(self.values) - 1)
            places = enumerate(self.values)
            points = [QPointF(plot.left() + step * at, height_of(value)) for at, value in places]
            self._paint_curve(painter, points, plot.bottom())

    def _paint_curve(self, painter: QPainter, points: list[QPointF], bottom: float) -> None:
        colour = QColor(getattr(theme(), self._colour))
        shade = QColor(colour)
        shade.setAlphaF(0.13)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        floor = (QPointF(points[-1].x(), bottom), QPointF(points[0].x(), bottom))
        painter.drawPolygon(QPolygonF([*points, *floor]))
        line = pen(colour, 2)
        line.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(line)
        painter.drawPolyline(QPolygonF(points))
        for point in points if len(points) <= _MOST_DOTS else points[-1:]:
            painter.setPen(pen(colour, 10 if point is points[-1] else 6))
            painter.drawPoint(point)
