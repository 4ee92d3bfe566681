"""The puzzle that the seated player is working on, and what it does to their record."""

from PySide6.QtCore import QObject

from uttt_qt.coach.judge import refute
from uttt_qt.coach.puzzles.bundled import Goal, Puzzle, bundled_puzzles
from uttt_qt.coach.puzzles.choice import Problem, Source, Topic, next_problem
from uttt_qt.coach.puzzles.record import Attempt, Mistake, PlayerRecord
from uttt_qt.play.services import Services
from uttt_qt.rules import Game
from uttt_qt.session.exercise import Exercise, HintStep, Moves, Stage, Task

SET_SIZE = 5
# Each hint leaves this share of the credit.
_AFTER_A_HINT = 0.5
_HARDER_BY = 0.8


def task_of(problem: Problem) -> Task:
    start = Game(problem.position)
    if isinstance(problem, Mistake):
        played = problem.played
        return Task(
            start,
            ((problem.best,),),
            refute,
            lambda v: v.is_an_answer and v.played.move != played,
        )
    if problem.goal is not Goal.WIN:
        return Task(start, (problem.solution,), refute)
    return Task(start, (problem.solution,), refute, lambda v: bool(v.played.score.wins_in))


def _spelled(moves: Moves) -> str:
    return " ".join(map(str, moves))


class Practice(Exercise):
    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(services.engine, parent)
        self._services, self._store = services, services.practice
        self.topic: Topic = Source.ALL
        self.problem: Problem | None = None
        self.player, self.record = "", PlayerRecord()
        self.is_repeat = self._is_noted = False
        # For each puzzle of this set that is behind the player, whether it was solved.
        self.results: list[bool] = []
        self._passed: list[str] = []
        self._attempt: Attempt | None = None
        self.missed.connect(lambda: self._note_try(0))
        self.changed.connect(self._note_attempt)
        self.ended.connect(self._note_end)

    def resume(self) -> None:
        """Go on with a puzzle that this player has begun, or else take the next."""
        player = self._services.player.id
        if player != self.player:
            self._leave_problem()
            self.player, self.problem, self._passed, self.results = player, None, [], []
        if self.problem and self.is_over:
            self.next()
        if self.problem is None:
            self.begin_set()

    @property
    def is_set_over(self) -> bool:
        return self.problem is None and bool(self.results)

    def begin_set(self) -> None:
        self.results = []
        self.next()

    def choose_topic(self, topic: Topic) -> None:
        self._leave_problem()
        self.topic, self.problem, self._passed = topic, None, []
        self.resume()

    def next(self) -> None:
        self._leave_problem()
        if self.problem and not self._is_noted:
            self._passed.append(self.problem.key)
        if self.problem:
            self.results.append(self.stage is Stage.SOLVED)
        self.record = self._store.record_of(self.player)
        self.problem = self._choose_problem()
        if self.problem is None and self._passed and len(self.results) < SET_SIZE:
            self._passed = []
            self.problem = self._choose_problem()
        self._is_noted = False
        self.is_repeat = self.problem is not None and self.record.has_tried(self.problem.key)
        attempt = self._attempt = self.record.attempt
        self.begin(task_of(self.problem) if self.problem else Task())
        if attempt and self.problem and attempt.key == self.problem.key:
            self._go_on_with(attempt)

    def _go_on_with(self, attempt: Attempt) -> None:
        line = next(
            (each for each in self.task.lines if _spelled(each).startswith(attempt.played)), ()
        )
        # A reply that was still due is played now, and a line is never taken to its end.
        played = line[: min(len(attempt.played.split()) + 1, len(line) - 1) // 2 * 2]
        self.game = self.task.start.play_all(played)
        self.help = HintStep.__members__.get(attempt.help)
        self.hints, self.misses, self._is_noted = attempt.hints, attempt.misses, attempt.misses > 0
        self.changed.emit()

    def _note_attempt(self) -> None:
        """From the first hint or miss on, the puzzle is there again after quitting."""
        if self.problem and (self.hints or self.misses) and not self.is_over:
            shown = self.help.name if self.help else ""
            self._keep(
                Attempt(self.problem.key, _spelled(self.played), shown, self.hints, self.misses)
            )

    def _keep(self, attempt: Attempt | None) -> None:
        if attempt != self._attempt:
            self._attempt = attempt
            self._store.change(self.player, lambda record: record.note_attempt(attempt))

    def _choose_problem(self) -> Problem | None:
        if len(self.results) >= SET_SIZE:
            return None
        # The second and the fourth are the player's own mistakes, while any is untried.
        rng, is_own = self._services.rng, len(self.results) % 2 == 1
        return next_problem(self.record, bundled_puzzles(), self.topic, rng, self._passed, is_own)

    def problems_for_a_sheet(self, count: int) -> list[Problem]:
        """They begin at the player's skill, and get harder. Nothing of it is recorded."""
        record, chosen = self._store.record_of(self._services.player.id), list[Problem]()
        for topic in [self.topic] * count + [Source.ALL] * count:
            passed = [each.key for each in chosen]
            problem = next_problem(record, bundled_puzzles(), topic, self._services.rng, passed)
            if problem and len(chosen) < count:
                chosen.append(problem)
                record.skill += _HARDER_BY
        return chosen

    def _leave_problem(self) -> None:
        """To pass over a puzzle costs nothing, unless the player had asked for help with it."""
        if self.hints:
            self._note_try(0)
        self._keep(None)
        self.hints = self.misses = 0

    def _note_end(self) -> None:
        self._keep(None)
        is_solved = self.stage is Stage.SOLVED
        self._note_try(is_solved * _AFTER_A_HINT**self.hints)
        if is_solved and self.problem:
            key = self.problem.key
            self._store.change(self.player, lambda record: record.note_solved(key))
            self.record.note_solved(key)

    def _note_try(self, credit: float) -> None:
        if self.problem and not self._is_noted:
            self._is_noted, key = True, self.problem.key
            difficulty = self.problem.difficulty if isinstance(self.problem, Puzzle) else None
            self._store.change(self.player, lambda record: record.note_try(key, difficulty, credit))
