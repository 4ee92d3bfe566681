"""One pair's options, in the form to which a control can be bound."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from uttt_qt.options import PairOptions
from uttt_qt.players.lineup import Lineup
from uttt_qt.storage.players import PlayerStore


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

    def __init__(self, store: PlayerStore, lineup: Callable[[], Lineup], parent: QObject) -> None:
        super().__init__(parent)
        self._store, self.lineup = store, lineup
        store.changed.connect(self.changed)

    @property
    def values(self) -> PairOptions:
        return self._store.options_of(self.lineup())

    def update(self, **changes: Any) -> None:
        self._store.change_options(self.lineup(), **changes)
