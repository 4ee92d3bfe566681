"""The switch with which a player asks to be warned before giving something away."""

from functools import partial

from PySide6.QtWidgets import QWidget

from uttt_qt.i18n import _
from uttt_qt.players.people import People, Player
from uttt_qt.storage.players import PlayerStore
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, row


class LookAgainToggle(QWidget):
    def __init__(self, store: PlayerStore) -> None:
        super().__init__()
        self._store, self._player = store, Player("", "")
        self.toggle, self.about = (
            Toggle(lambda: _("Warn before bad moves")),
            Label(kind="muted", scale=0.9),
        )
        self.setLayout(column(row(self.toggle, STRETCH), self.about, spacing=2))
        self.toggle.clicked.connect(self._switch)

    def show_player(self, player: Player) -> None:
        self._player = player
        self.toggle.setChecked(player.looks_again)
        about = _(
            "Asks {name} “Look again?” before giving something away. A win after a warning does "
            "not raise the rating.",
            name=player.shown_name,
        )
        self.about.setText(about)
        self.toggle.setAccessibleDescription(about)

    def _switch(self, is_on: bool) -> None:
        self._store.change(partial(People.change, key=self._player.id, looks_again=is_on))
