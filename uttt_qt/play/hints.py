"""Listens to a table, and holds the hint for the turn that is being played."""

from typing import TYPE_CHECKING

from uttt_qt.coach.hint import Hint, find_hint
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Rewritten, Updated

if TYPE_CHECKING:
    from uttt_qt.play.live_game import Table


class Hints:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.hint: Hint | None = None
        self._search = JobSlot(table.services.engine, lambda e: table.events.emit(EngineFailed(e)))
        table.events.listen(self._hear)

    @property
    def is_searching(self) -> bool:
        return self._search.is_busy

    def ask(self) -> None:
        position = self._table.game.position
        self._search.start(
            lambda engine, stop, _report: find_hint(engine, position, stop), self._show
        )
        self._table.notices.tell(None)

    def stop(self) -> None:
        self._search.cancel()

    def _show(self, hint: Hint) -> None:
        self.hint = hint
        self._table.notices.tell(None)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.hint = None
            self.stop()
        elif isinstance(event, Updated) and self._table.pause:
            self.stop()
