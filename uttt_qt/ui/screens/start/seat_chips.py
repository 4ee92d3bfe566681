"""Chooses who has one of the two chairs."""

from functools import partial

from uttt_qt.play.services import Services
from uttt_qt.storage.players import Chair
from uttt_qt.ui.dialogs.names import ask_for_new_player
from uttt_qt.ui.kit.chips import Chips


class SeatChips(Chips):
    def __init__(self, services: Services, chair: Chair) -> None:
        super().__init__()
        self._services, self._chair = services, chair
        self.clicked.connect(lambda seat: services.players.seat(chair, seat.name))
        self.new_requested.connect(self._ask_for_name)

    def refresh(self) -> None:
        seated, players = (
            self._services.players.seated(self._chair),
            self._services.roster.on_show(),
        )
        players += [seated] * (seated not in players)
        self.show_seats([each.seat for each in players], [seated.seat])

    def _ask_for_name(self) -> None:
        store = self._services.players
        seat = partial(store.seat, self._chair)
        ask_for_new_player(self, self._services, seat, store.seated(self._chair))
