"""A game that can be continued."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _, join_facts
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.people import People
from uttt_qt.rules import Mark
from uttt_qt.rules.game import next_number
from uttt_qt.storage.library import StoredGame
from uttt_qt.ui.board.thumbnail import Thumbnail
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import LineLabel, column, em, row, set_kind


class UnfinishedCard(QFrame):
    continue_requested = Signal(object)  # Path

    def __init__(self) -> None:
        super().__init__()
        set_kind(self, "card")
        self._stored: StoredGame | None = None
        self._picture = Thumbnail(em(2.3))
        self.title, self.text = LineLabel(bold=True), LineLabel("muted", scale=0.86)
        self.continue_button = Button(lambda: _("Continue"), self._continue, "", "start")
        words = column(self.title, self.text, spacing=0)
        parts = (self._picture, words, self.continue_button)
        self.setLayout(row(*parts, spacing=12, grow=words, margin=(7, 3, 7, 3)))
        self.hide()

    def show_game(self, stored: StoredGame | None, people: People) -> None:
        self._stored = stored
        self.setVisible(stored is not None)
        if stored is None:
            return
        lineup, game = people.current(Lineup.from_tags(stored.record.tags)), stored.record.game
        first, second = lineup.shown_pair
        self.title.setText(wording.lineup_title(first, second))
        turn = game.position.turn
        number = next_number(game.steps[-1] if game.steps else None, turn)
        state = _("Move {number}, {name} to move", number=number, name=lineup.shown_names[turn])
        occasion = wording.occasion(stored.record.tags, lineup.shown_names[Mark.X])
        self.text.setText(join_facts([*occasion[:1], state]))
        self.continue_button.setAccessibleDescription(f"{self.title.text()}. {self.text.text()}")
        self._picture.show_game(game)

    def _continue(self) -> None:
        if self._stored:
            self.continue_requested.emit(self._stored.path)
