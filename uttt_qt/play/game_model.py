"""The one place where a game changes."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from uttt_qt.rules import Event, Game, Mark, Record
from uttt_qt.storage.lineup import Lineup


class GameModel(QObject):
    """Every change starts a new generation, and a proposal from an older one is dropped."""

    changed = Signal(object)  # the Step just played, or None after any other change

    def __init__(self, record: Record, lineup: Lineup, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game = record.game
        self.lineup = lineup
        self.generation = 0
        self._tags = dict(record.tags)
        self._undone: list[Game] = []

    @property
    def record(self) -> Record:
        return Record(self.game, self._tags | self.lineup.to_tags())

    def propose(self, event: Event, mover: Mark, generation: int) -> bool:
        """Append an event. False if it is stale or out of turn; IllegalMoveError if illegal."""
        if generation != self.generation or mover is not self.game.position.turn:
            return False
        game = self.game.play(event)
        # Playing by hand what redo would have played keeps the rest of the line.
        self._undone = self._undone[:-1] if self._undone[-1:] == [game] else []
        self._set(game, played=True)
        return True

    def replace(self, game: Game) -> None:
        """A change that is not one more event: a resignation, or a log agreed with a peer."""
        self._undone = []
        self._set(game)

    def set_lineup(self, lineup: Lineup) -> None:
        if lineup.first_mark is not self.lineup.first_mark:
            self._tags.pop(f"{self.lineup.first_mark.other.name}Level", None)
        self.lineup = lineup

    def set_tags(self, tags: Mapping[str, str]) -> None:
        self._tags |= tags

    @property
    def undo_target(self) -> Game | None:
        """The game before the last decision that a person made."""
        game = self.game
        if game.declared:
            return game.truncated(len(game.steps))
        for index in reversed(range(len(game.steps))):
            if self.lineup.seat(game.steps[index].mover).level is None:
                return game.truncated(index)
        return None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if target := self.undo_target:
            self._undone.append(self.game)
            self._set(target)

    def redo(self) -> None:
        if self._undone:
            self._set(self._undone.pop())

    def _set(self, game: Game, played: bool = False) -> None:
        if self.game.outcome and not game.outcome:
            self._tags.pop("Termination", None)
        self.game = game
        self.generation += 1
        self.changed.emit(game.steps[-1] if played else None)
