"""Holds back a move that gives something away, for a player who has asked to be warned."""

from uttt_qt.coach.warnings import Oversight, oversight, rank_moves
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import TurnLoop
from uttt_qt.players.helped import Help
from uttt_qt.rules import Move, Position


class LookAgain:
    """The moves are ranked while the player thinks. A click never waits for that."""

    def __init__(self, current: CurrentGame, services: Services, loop: TurnLoop) -> None:
        self._current, self._players, self._loop = current, services.players, loop
        # Without a ranking the rules alone decide, so a failed search needs no message.
        self._search = JobSlot(services.engine, lambda _error: None)
        self._ranked: Position | None = None
        self._worth: dict[Move, int] = {}
        self.held: Oversight | None = None
        current.events.listen(self._hear)

    @property
    def _is_wanted(self) -> bool:
        lineup, game = self._current.lineup, self._current.game
        seat = lineup.seat(game.position.turn)
        if game.outcome or lineup.second.is_remote or not seat.is_local_human:
            return False
        player = self._players.people.get(seat.key)
        return player is not None and player.looks_again

    def holds_back(self, move: Move) -> bool:
        found = self._is_wanted and oversight(self._current.game.position, move, self._worth)
        if found:
            self.held = found
            self._current.model.note_help(Help.WARNING)
            self._current.events.emit(Updated())
        return bool(found)

    def choose_again(self) -> None:
        self.held = None
        self._current.events.emit(Updated())

    def play_it(self) -> None:
        self._loop.check_clocks()
        if self.held and self._loop.turn:
            self._loop.answer(self._loop.turn, self.held.reason.line[0])

    def stop(self) -> None:
        self._search.cancel()

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.held, self._ranked, self._worth = None, None, {}
            self.stop()
        position = self._current.game.position
        if position != self._ranked and self._is_wanted:
            self._ranked = position
            self._search.start(
                lambda engine, stop, _report: rank_moves(engine, position, stop), self._worth.update
            )
