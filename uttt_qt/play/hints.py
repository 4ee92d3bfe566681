"""Holds the hint for the turn that is being played."""

from uttt_qt.coach.hint import Hint, find_hint
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.engine_jobs import EngineService, JobSlot
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.notices import Notices
from uttt_qt.play.turn_loop import TurnLoop


class Hints:
    def __init__(
        self, current: CurrentGame, engine: EngineService, loop: TurnLoop, notices: Notices
    ) -> None:
        self._current, self._loop, self._notices = current, loop, notices
        self.hint: Hint | None = None
        self._search = JobSlot(engine, lambda e: current.events.emit(EngineFailed(e)))
        current.events.listen(self._hear)

    @property
    def is_searching(self) -> bool:
        return self._search.is_busy

    def ask(self) -> None:
        position = self._current.game.position
        self._search.start(
            lambda engine, stop, _report: find_hint(engine, position, stop), self._show
        )
        self._notices.tell(None)

    def stop(self) -> None:
        self._search.cancel()

    def _show(self, hint: Hint) -> None:
        self.hint = hint
        self._notices.tell(None)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.hint = None
            self.stop()
        elif isinstance(event, Updated) and self._loop.pause:
            self.stop()
