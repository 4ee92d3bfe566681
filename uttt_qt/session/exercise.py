"""Find the right move: the one mechanism of the puzzles, a second try, the lessons and Drill."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from uttt_qt.coach.lines import moves_of
from uttt_qt.coach.puzzles.themes import PuzzleTheme, theme_of
from uttt_qt.coach.verdicts import Verdict
from uttt_qt.engine.limits import StopFlag
from uttt_qt.play.engine_jobs import EngineService, JobSlot
from uttt_qt.rules import Game, Move, Position
from uttt_qt.session.playback import Playback

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

Moves = tuple[Move, ...]
# It is given the position, a move, and the move that is known to be right there.
JudgeFunction = Callable[["Engine", Position, Move, Move, StopFlag], Verdict]
_CANDIDATES = 3


@dataclass(frozen=True)
class Task:
    """`lines` are the ways that are known to be right, with the replies. The first is the answer.

    `judge` explains the answer and any other move, which at the last step it may still `accept`.
    """

    start: Game = field(default_factory=Game)
    lines: tuple[Moves, ...] = ()
    judge: JudgeFunction | None = None
    accepts: Callable[[Verdict], bool] = lambda _verdict: False


class Stage(Enum):
    IDLE = auto()
    ASKING = auto()
    JUDGING = auto()
    REPLYING = auto()
    SOLVED = auto()
    REVEALED = auto()


class HintStep(Enum):
    """The hints, in the order in which they are given."""

    IDEA = auto()
    CANDIDATES = auto()
    CELL = auto()


class Exercise(QObject):
    """It keeps no time itself: a screen calls `advance` for as long as it `is_due`."""

    gives_ideas = True
    changed = Signal()
    stepped = Signal(object)  # Step
    missed = Signal()
    ended = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, engine: EngineService, parent: QObject) -> None:
        super().__init__(parent)
        self._search = JobSlot(engine, self._report_failure)
        self.playback = Playback(self)
        self.playback.changed.connect(self.changed)
        self.playback.stepped.connect(self.stepped)
        self._reset(Task())

    def _reset(self, task: Task) -> None:
        self.task, self.game = task, task.start
        self.stage = Stage.ASKING if task.lines else Stage.IDLE
        self.misses = self.hints = 0
        self.help: HintStep | None = None
        # The last wrong move of this step, and the judge's word on the last move put to it.
        self.wrong: Move | None = None
        self.attempt: Verdict | None = None
        # Its word on the first move of the answer, once the exercise is over.
        self.explanation: Verdict | None = None
        # A line that was solved stays on the board for a moment, before its start is explained.
        self.lingers = False

    def begin(self, task: Task) -> None:
        self._search.cancel()
        self._reset(task)
        self.playback.stop()
        self.changed.emit()

    def rest(self) -> None:
        """Stop all work, but keep the place."""
        self._search.cancel()
        if self.stage is Stage.JUDGING:
            self.stage = Stage.ASKING
        self.playback.stop()

    @property
    def played(self) -> Moves:
        events = self.game.events[len(self.task.start.steps) :]
        return tuple(event for event in events if isinstance(event, Move))

    @property
    def _ways_on(self) -> list[Moves]:
        played = self.played
        count = len(played)
        return [line[count:] for line in self.task.lines if line[:count] == played and line[count:]]

    @property
    def solutions(self) -> list[Move]:
        """The moves that are known to be right at this step."""
        return [way[0] for way in self._ways_on]

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.REVEALED)

    @property
    def is_asking(self) -> bool:
        return self.stage is Stage.ASKING and not self.playback.is_active

    @property
    def is_thinking(self) -> bool:
        return self._search.is_busy

    @property
    def is_due(self) -> bool:
        return self.stage is Stage.REPLYING or self.lingers or self.playback.is_due

    def advance(self) -> None:
        if self.stage is Stage.REPLYING:
            self._play(self.solutions[0])
        elif self.lingers:
            self.lingers = False
            self.changed.emit()
        else:
            self.playback.advance()

    def choose(self, move: Move) -> None:
        """Answer with a legal move."""
        if not self.is_asking:
            return
        self.wrong = self.attempt = None
        if move in self.solutions:
            self._play(move)
        elif self.task.judge:
            self.stage = Stage.JUDGING
            self._ask_judge(self.game.position, move, self.solutions[0], self._hear_verdict)
            self.changed.emit()
        else:
            self._miss(move)

    # Help.

    @property
    def idea(self) -> PuzzleTheme:
        return theme_of(self.game.position, self._ways_on[0])

    @property
    def candidates(self) -> list[Move]:
        """The right move among a few others, the same ones each time."""
        right = self.solutions[0]
        others = [move for move in self.game.position.legal_moves if move != right]
        random.Random(str(others)).shuffle(others)
        return sorted([right, *others[: _CANDIDATES - 1]])

    @property
    def can_hint(self) -> bool:
        return self.stage is Stage.ASKING and self.help is not HintStep.CELL

    def hint(self) -> None:
        if self.can_hint:
            can_narrow = len(self.game.position.legal_moves) > _CANDIDATES
            helps = (self.gives_ideas, can_narrow, True)
            steps = [None, *itertools.compress(HintStep, helps)]
            self.help, self.hints = steps[steps.index(self.help) + 1], self.hints + 1
            self.wrong = self.attempt = None
            self.playback.stop()
            self.changed.emit()

    def reveal(self) -> None:
        if self.stage is not Stage.IDLE and not self.is_over:
            self.task = replace(self.task, lines=((*self.played, *self._ways_on[0]),))
            self.game, self.wrong, self.attempt = self.task.start, None, None
            self.playback.stop()
            self._end(Stage.REVEALED)

    @property
    def answer(self) -> Moves:
        """As it was found, or else as it is known. A single move goes on as the judge foresees."""
        found = self.played if self.stage is Stage.SOLVED else self.task.lines[0]
        verdict = self.attempt or self.explanation
        if verdict and (verdict is self.attempt or len(found) == 1):
            return (*found, *verdict.line)
        return found

    def show_answer(self) -> None:
        self.lingers = False
        self.playback.play(self.task.start.position, self.answer)

    def show_refutation(self) -> None:
        if self.attempt:
            self.playback.play(self.game.position, moves_of(self.attempt.played))

    # What follows a move.

    def _play(self, move: Move) -> None:
        is_reply = self.stage is Stage.REPLYING
        self.game, self.help = self.game.play(move), None
        if self._ways_on:
            self.stage = Stage.ASKING if is_reply else Stage.REPLYING
            self.changed.emit()
        else:
            self._end(Stage.SOLVED)
        self.stepped.emit(self.game.steps[-1])

    def _miss(self, move: Move) -> None:
        self.stage, self.wrong, self.misses = Stage.ASKING, move, self.misses + 1
        self.missed.emit()
        self.changed.emit()

    def _end(self, stage: Stage) -> None:
        self.stage, self.lingers = stage, len(self.played) > 1 and self.task.judge is not None
        first = (self.played or self.task.lines[0])[0]
        if self.attempt and len(self.played) == 1:
            self.explanation = self.attempt
        else:
            self._ask_judge(self.task.start.position, first, first, self._hear_explanation)
        self.ended.emit()
        self.changed.emit()

    def _ask_judge(
        self, position: Position, move: Move, right: Move, hear: Callable[[Verdict], None]
    ) -> None:
        if judge := self.task.judge:
            self._search.start(
                lambda engine, stop, _report: judge(engine, position, move, right, stop), hear
            )

    def _hear_verdict(self, verdict: Verdict) -> None:
        self.attempt = verdict
        if len(self._ways_on[0]) == 1 and self.task.accepts(verdict):
            self._play(verdict.played.move)
        else:
            self._miss(verdict.played.move)

    def _hear_explanation(self, verdict: Verdict) -> None:
        self.explanation = verdict
        if self.playback.is_active and len(self.answer) > len(self.playback.line.steps):
            self.show_answer()
        self.changed.emit()

    def _report_failure(self, error: Exception) -> None:
        self.rest()
        self.changed.emit()
        self.failed.emit(error)
