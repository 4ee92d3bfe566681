"""The turn loop: it asks the side to move for an event, and keeps that side's time."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject

from uttt_qt.engine.budget import time_for_move
from uttt_qt.errors import IllegalMoveError
from uttt_qt.play.clock import Clock
from uttt_qt.play.computer import Computer
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.engine_jobs import EngineState
from uttt_qt.play.events import Began, EngineFailed, GameEvent, Played, Refused, Rewritten, Updated
from uttt_qt.play.game_model import Turn
from uttt_qt.play.services import Services
from uttt_qt.rules import TIMEOUT, Event, Mark, Penalty
from uttt_qt.rules.time_control import time_controls

# A click this soon after a penalty was meant for the turn that ran out.
PENALTY_GRACE_SECONDS = 0.8


class Pause(Enum):
    """Why a game stands still, the most telling first."""

    DIVERGED = auto()
    TIME_OUTS = auto()
    SLEPT = auto()
    REOPENED = auto()
    AWAY = auto()
    MINIMISED = auto()
    ASKED = auto()
    DIALOG = auto()
    MANUAL = auto()


class TurnLoop:
    def __init__(
        self,
        current: CurrentGame,
        services: Services,
        submit: Callable[[Event, Turn], None],
        lose_on_time: Callable[[Turn], None],
        parent: QObject,
    ) -> None:
        self._current, self._submit, self._services = current, submit, services
        self._flag = lose_on_time
        self._time, self._engine = services.time, services.engine
        self.clock = Clock(services.time, parent)
        self.clock.expired.connect(self._time_out)
        # The whole-game clock of the side to move.
        self.game_clock = Clock(services.time, parent)
        self.game_clock.expired.connect(self._lose_on_time)
        self.clocks = (self.game_clock, self.clock)
        self._computer = Computer(
            services.engine, services.rng, services.reply_pause, self._fail, parent
        )
        # The turn that is waiting for its event: None while the game is paused or over.
        self.turn: Turn | None = None
        self.pauses: frozenset[Pause] = frozenset()
        self.has_failed = False
        self._deaf_until = 0.0
        current.events.listen(self._hear)

    @property
    def pause(self) -> Pause | None:
        """The most telling reason why the game stands still, if it does."""
        causes = (cause for cause in Pause if cause in self.pauses)
        return None if self._current.game.outcome else next(causes, None)

    @property
    def is_deaf(self) -> bool:
        return self._time.steady() < self._deaf_until

    @property
    def is_timed(self) -> bool:
        return bool(
            self._current.game.rules.turn_seconds or time_controls(self._current.model.tags)
        )

    def time_left(self, mark: Mark) -> float | None:
        is_counting = self.game_clock.total and mark is self._current.game.position.turn
        return self.game_clock.remaining if is_counting else self._current.model.time_left(mark)

    def time_after(self, event: Event) -> float | None:
        """What the side to move has left on its whole-game clock, if it plays this now."""
        mark = self._current.game.position.turn
        control, left = time_controls(self._current.model.tags).get(mark), self.time_left(mark)
        if control is None or left is None:
            return None
        return left + control.increment * (event is not TIMEOUT)

    def check_clocks(self) -> None:
        for clock in self.clocks:
            clock.check()

    def answer(self, turn: Turn, event: Event) -> None:
        try:
            self._submit(event, turn)
        except IllegalMoveError as error:
            self._current.events.emit(Refused(partial(str, error)))

    def set_pauses(self, pauses: frozenset[Pause]) -> None:
        before, self.pauses = self.pauses, pauses
        if bool(pauses) != bool(before):
            self.hand_over()
        elif pauses != before:
            self._current.events.emit(Updated())

    def hand_over(self) -> None:
        """Ask the side to move for a move, or nobody while the game is paused or over."""
        self.stop()
        current, game = self._current, self._current.game
        if not (self.pauses or game.outcome):
            self.turn = current.model.turn
            seat, answer = current.lineup.seat(self.turn.mark), partial(self.answer, self.turn)
            if seat.level:
                self._computer.think(
                    game.position, seat.level, answer, self._budget(self.turn.mark)
                )
            elif program := self._services.program_of(seat):
                outside, budget = self._services.outside_engine, self._budget(self.turn.mark)
                self._computer.ask(outside, program, game, answer, budget)
        self.run_clock()

    def _budget(self, mark: Mark) -> float | None:
        """The seconds that the computer may spend on this move."""
        control, left = time_controls(self._current.model.tags).get(mark), self.time_left(mark)
        if control is None or left is None:
            return None
        return time_for_move(round(left * 1000), control.increment * 1000, None) / 1000

    def run_clock(self) -> None:
        """Nobody is timed against a computer that is still getting ready."""
        current = self._current
        is_loading = self._engine.state in (EngineState.COMPILING, EngineState.LOADING)
        for clock in self.clocks:
            clock.run(self.turn is not None and not (current.lineup.second.opponent and is_loading))
        current.events.emit(Updated())

    def stop(self) -> None:
        self.turn, self.has_failed = None, False
        self._computer.stop()
        was_running = self.game_clock.is_running
        for clock in self.clocks:
            clock.run(False)
        if was_running:
            self._current.model.note_time_left(self.game_clock.remaining)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played) and event.step.penalty not in (None, Penalty.DRINK):
            self._deaf_until = self._time.steady() + PENALTY_GRACE_SECONDS
        if isinstance(event, Began | Played | Rewritten):
            game = self._current.game
            is_person = not self._current.lineup.seat(game.position.turn).opponent
            is_timed = game.turn_is_timed and is_person and bool(game.steps)
            self.clock.reset(game.rules.turn_seconds if is_timed else 0)
            # Like the turn timer, it leaves the first move to whoever is getting ready.
            left = None if game.outcome else self._current.model.time_left(game.position.turn)
            control = time_controls(self._current.model.tags).get(game.position.turn)
            self.game_clock.reset(
                control.base if control and left is not None and game.steps else 0, left
            )
            self.hand_over()

    def _lose_on_time(self) -> None:
        if self.turn and self.turn == self._current.model.turn:
            self._flag(self.turn)

    def _time_out(self) -> None:
        if self.turn:
            self.answer(self.turn, TIMEOUT)

    def _fail(self, error: Exception) -> None:
        self.has_failed = True
        self._current.events.emit(EngineFailed(error))
