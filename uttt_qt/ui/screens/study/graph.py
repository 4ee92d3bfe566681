"""The chances of a win for X, a draw and a win for O through a game, with its errors as dots."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt.coach.verdicts import ERRORS
from uttt_qt.i18n import _, format_number
from uttt_qt.rules import Mark
from uttt_qt.session.coaching import Review
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import inset, pen, smooth_painter
from uttt_qt.ui.kit.widgets import em, name_for_readers, scaled_font

_Align = Qt.AlignmentFlag


class ChanceGraph(QWidget):
    """Time runs left to right in every language, like the notation."""

    count_chosen = Signal(int)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self._shown = review, 0
        self.set_roomy(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        name_for_readers(self, lambda: _("Winning chances"))

    def set_roomy(self, is_roomy: bool) -> None:
        """A low graph does without its title and its scale."""
        self._rim = em(1.1) if is_roomy else 6
        self.setFixedHeight(em(6 if is_roomy else 2.8))

    def show_count(self, shown: int) -> None:
        self._shown = shown
        self.update()

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(em(1.4), self._rim, -10, -self._rim)

    def point(self, count: int, x_chance: float = 0.5) -> QPointF:
        plot, total = self._plot, max(1, len(self._review.game.steps))
        return QPointF(
            plot.left() + plot.width() * count / total, plot.bottom() - plot.height() * x_chance
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._plot.left()) / self._plot.width()
        self.count_chosen.emit(round(max(0, min(1, share)) * len(self._review.game.steps)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme()
        with smooth_painter(self) as painter:
            painter.setPen(pen(colours.line, 1))
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(inset(QRectF(self.rect()), 0.5), 12, 12)
            self._paint_labels(painter)
            self._paint_curve(painter)
            painter.setPen(pen(colours.muted, 1.5))
            painter.drawLine(self.point(self._shown, 0), self.point(self._shown, 1))

    def _paint_labels(self, painter: QPainter) -> None:
        plot, colours = self._plot, theme()
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setFont(scaled_font(0.8, bold=True))
        for mark, edge in ((Mark.X, _Align.AlignBottom), (Mark.O, _Align.AlignTop)):
            painter.setPen(colours.mark(mark))
            painter.drawText(
                QRectF(0, plot.top(), plot.left(), plot.height()),
                edge | _Align.AlignHCenter,
                mark.name,
            )
        if self._rim < em(1):
            return
        painter.setFont(scaled_font(0.8))
        painter.setPen(QColor(colours.muted))
        painter.drawText(
            QRectF(0, 0, self.width(), plot.top()), _Align.AlignCenter, _("Winning chances")
        )
        steps = self._review.game.steps
        below = QRectF(plot.left(), plot.bottom(), plot.width(), em(1.1))
        total = format_number(steps[-1].number if steps else 0)
        for text, side in (
            ("0", _Align.AlignLeft),
            (_("Moves"), _Align.AlignHCenter),
            (total, _Align.AlignRight),
        ):
            painter.drawText(below, side | _Align.AlignVCenter, text)

    def _paint_curve(self, painter: QPainter) -> None:
        findings, colours = self._review.findings, theme()
        total = len(self._review.game.steps)
        # However long the game, there is no more to draw than the graph has room for.
        counts = [c for c in range(total, -1, -1 - total // self.width()) if c in findings][::-1]
        if len(counts) < 2:
            return
        scores = {count: findings[count].score_for_x(self._review.game) for count in counts}
        points = [self.point(count, score.chance) for count, score in scores.items()]
        # X's wins rise from the bottom, O's hang from the top, and the draws lie between them.
        painter.setPen(Qt.PenStyle.NoPen)
        reviewed = QRectF(self.point(counts[0], 1), self.point(counts[-1], 0))
        painter.fillRect(reviewed, colours.tint(colours.muted, 0.2))
        for mark, edge, part in ((Mark.X, 0, 0), (Mark.O, 1, 2)):
            rim = [self.point(c, abs(edge - score.chances[part])) for c, score in scores.items()]
            painter.setBrush(colours.tint(colours.mark(mark), 0.7))
            painter.drawPolygon([self.point(counts[0], edge), *rim, self.point(counts[-1], edge)])
        painter.setPen(pen(colours.danger, 6))
        for count, point in zip(counts, points, strict=True):
            if (verdict := self._review.verdict(count - 1)) and verdict.grade in ERRORS:
                painter.drawPoint(point)
