"""A player's results against each level that they have played."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.i18n import _
from uttt_qt.players.lineup import computer_seat
from uttt_qt.rules import Mark
from uttt_qt.session.progress import WinDrawLoss
from uttt_qt.ui.kit.faces import Face
from uttt_qt.ui.kit.share_bar import ShareBar
from uttt_qt.ui.kit.widgets import Label, column, em, set_kind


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
        self.rows: dict[Level, tuple[Face, Label, ShareBar, Label]] = {}
        for line, level in enumerate(reversed(LADDER)):
            face, name = Face(em(1.6)), Label(partial(wording.level_label, level), wrap=False)
            face.show_seat(computer_seat(level), Mark.O)
            self.rows[level] = (face, name, ShareBar(), Label(kind="muted", wrap=False))
            for place, part in enumerate(self.rows[level]):
                grid.addWidget(part, line, place)

    def show_scores(self, scores: Mapping[Level, WinDrawLoss]) -> None:
        for level, parts in self.rows.items():
            for part in parts:
                part.setVisible(level in scores)
            if score := scores.get(level):
                _face, _name, shares, words = parts
                won, drawn = score.won / sum(score), score.drawn / sum(score)
                shares.show_shares(("grid", won + drawn), ("hint", won))
                words.setText(wording.results(*score))
