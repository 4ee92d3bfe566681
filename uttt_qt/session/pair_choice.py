"""One pair's options, in the form to which a control can be bound."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from uttt_qt.options import PairOptions
from uttt_qt.play.services import Services
from uttt_qt.players.handicaps import HeadStart
from uttt_qt.players.lineup import Lineup


class DraftOptions(QObject):
    """Those of a tournament that has yet to begin, in which no pair is known."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.values = PairOptions()

    def lineup(self) -> None:
        return None

    def update(self, **changes: Any) -> None:
        self.values = replace(self.values, **changes)
        self.changed.emit()


class PairChoice(QObject):
    """`lineup` says who the pair is at the moment."""

    changed = Signal()

    def __init__(self, services: Services, lineup: Callable[[], Lineup], parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._new_games, self.lineup = services.players, services.new_games, lineup
        self._store.changed.connect(self.changed)

    @property
    def values(self) -> PairOptions:
        return self._store.options_of(self.lineup())

    @property
    def head_start(self) -> HeadStart | None:
        return self._new_games.head_start(self.lineup(), self.values)

    def update(self, **changes: Any) -> None:
        self._store.change_options(self.lineup(), **changes)
