"""A player's results against each level that they have played."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.i18n import _
from uttt_qt.players.lineup import computer_seat
from uttt_qt.rules import Mark
from uttt_qt.session.progress import WinDrawLoss
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import Label, column, em, set_kind

_THICKNESS = 9


class _Shares(QWidget):
    """Wins, then draws, then losses, in the direction of reading."""

    def __init__(self) -> None:
        super().__init__()
        self.score = WinDrawLoss(0, 0, 1)
        self.setMinimumWidth(em(3))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, (won, drawn, lost) = theme(), self.score

        def at(games: int) -> QPointF:
            along = _THICKNESS + (self.width() - 2 * _THICKNESS) * games / (won + drawn + lost)
            return QPointF(
                self.width() - along if self.isRightToLeft() else along, self.height() / 2
            )

        with smooth_painter(self) as painter:
            parts = (
                (colours.line, sum(self.score)),
                (colours.grid, won + drawn),
                (colours.hint, won),
            )
            for colour, games in parts:
                if games:
                    painter.setPen(pen(colour, _THICKNESS))
                    painter.drawLine(at(0), at(games))


class LevelResults(QFrame):
    def __init__(self) -> None:
        super().__init__()
        set_kind(self, "card")
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(2, 1)
        title = Label(lambda: _("Results by level"), bold=True)
        self.setLayout(column(title, grid, margin=14))
        self.rows: dict[Level, tuple[Face, Label, _Shares, Label]] = {}
        for line, level in enumerate(reversed(LADDER)):
            face, name = Face(em(1.6)), Label(partial(wording.level_name, level), wrap=False)
            face.show_seat(computer_seat(level), Mark.O)
            self.rows[level] = (face, name, _Shares(), Label(kind="muted", wrap=False))
            for place, part in enumerate(self.rows[level]):
                grid.addWidget(part, line, place)

    def show_scores(self, scores: Mapping[Level, WinDrawLoss]) -> None:
        for level, parts in self.rows.items():
            for part in parts:
                part.setVisible(level in scores)
            if score := scores.get(level):
                _face, _name, shares, words = parts
                shares.score = score
                shares.update()
                words.setText(wording.results(*score))
