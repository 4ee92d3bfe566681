"""A drop-down list of the players."""

from PySide6.QtCore import Signal

from uttt_qt.i18n import Words, _
from uttt_qt.players.people import Player
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.faces import face_icon


class PlayerPicker(Choices):
    chosen = Signal(object)  # Player

    def __init__(self, name: Words = lambda: _("Player")) -> None:
        super().__init__(name)
        self._players: list[Player] = []
        self.activated.connect(lambda place: self.chosen.emit(self._players[place]))

    def show_players(self, players: list[Player], current: Player) -> None:
        self._players = players if current in players else [*players, current]
        self.show_choices([each.shown_name for each in self._players], self._players.index(current))
        for place, player in enumerate(self._players):
            self.setItemIcon(place, face_icon(player.seat))
