"""A position's chances of a win for X, a draw and a win for O, side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.engine.scores import Score
from uttt_qt.i18n import _, format_percent, is_right_to_left
from uttt_qt.rules import Mark
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.strokes import smooth_painter
from uttt_qt.ui.kit.widgets import LineLabel, column, em, row, scaled_font

_Align = Qt.AlignmentFlag


class _Shares(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.percents = (0, 0, 0)
        self.setFixedHeight(em(1))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_shares(painter, QRectF(self.rect()), self.percents)


def paint_shares(painter: QPainter, bar: QRectF, percents: Sequence[int]) -> None:
    """Those of X, a draw and O, in the direction of reading."""
    colours, grey = theme(), theme().tint(theme().muted, 0.25)
    inks = ((colours.x, colours.card), (grey, colours.text), (colours.o, colours.card))
    parts = [(share, *ink) for share, ink in zip(percents, inks, strict=True) if share]
    outline = QPainterPath()
    outline.addRoundedRect(bar, 5, 5)
    painter.save()
    painter.setFont(scaled_font(0.8, bold=True))
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.fillRect(bar, colours.tint(colours.muted, 0.1))
    # However small a share is, it has room for its figure.
    least = painter.fontMetrics().horizontalAdvance(format_percent(0.1)) + 4
    spare, left = bar.width() - least * len(parts), bar.left()
    for share, fill, ink in reversed(parts) if is_right_to_left() else parts:
        area = QRectF(left, bar.top(), least + spare * share / sum(percents), bar.height())
        painter.fillRect(area, QColor(fill))
        painter.setPen(QColor(ink))
        painter.drawText(area, _Align.AlignCenter, format_percent(share / 100))
        left = area.right()
    painter.restore()


class ChancesBar(QWidget):
    """Above the bar stand the names of its parts, or else what is certain."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.shares = LineLabel(bold=True, scale=0.9), _Shares()
        self._names = [LineLabel("muted", scale=0.86) for _part in range(3)]
        aligned = (_Align.AlignLeading, _Align.AlignHCenter, _Align.AlignTrailing)
        for name, alignment in zip(self._names, aligned, strict=True):
            name.setAlignment(alignment | _Align.AlignVCenter)
        for label in (self.verdict, *self._names):
            label.setFixedHeight(em(1.2))
        layout = column(row(self.verdict, *self._names, spacing=0), self.shares, spacing=1)
        layout.setContentsMargins(4, 3, 4, 3)
        self.setLayout(layout)
        follow_appearance(self, self._name_parts)

    def _name_parts(self) -> None:
        for name, winner in zip(self._names, (Mark.X.name, None, Mark.O.name), strict=True):
            name.setText(wording.result_heading(winner))

    def show_score(self, score: Score, mover: Mark) -> None:
        said = coach_words.prospects(score, mover)
        certain = _("Draw") if score.is_proven_draw else said if score.proven else ""
        self._show(certain, coach_words.percents(score, mover), said)

    def show_text(self, text: str) -> None:
        self._show(text, (0, 0, 0), text)

    def _show(self, verdict: str, percents: tuple[int, int, int], said: str) -> None:
        self.verdict.show_text(verdict)
        for name in self._names:
            name.setVisible(not verdict)
        self.shares.percents = percents
        self.shares.setAccessibleName(said)
        self.shares.update()
