"""Holds the hint for the turn that is being played."""

from typing import TYPE_CHECKING

from uttt_qt.coach.hint import Hint, find_hint
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Rewritten, Updated

if TYPE_CHECKING:
    from uttt_qt.play.live_game import LiveGame


class Hints:
    def __init__(self, live: "LiveGame") -> None:
        self._live_game = live
        self.hint: Hint | None = None
        self._search = JobSlot(live.services.engine, lambda e: live.events.emit(EngineFailed(e)))
        live.events.listen(self._hear)

    @property
    def is_searching(self) -> bool:
        return self._search.is_busy

    def ask(self) -> None:
        position = self._live_game.game.position
        self._search.start(
            lambda engine, stop, _report: find_hint(engine, position, stop), self._show
        )
        self._live_game.notices.tell(None)

    def stop(self) -> None:
        self._search.cancel()

    def _show(self, hint: Hint) -> None:
        self.hint = hint
        self._live_game.notices.tell(None)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.hint = None
            self.stop()
        elif isinstance(event, Updated) and self._live_game.pause:
            self.stop()
