"""The coach's three kinds of work: a review, a retry of mistakes, and a position's analysis."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from uttt_qt.coach.evaluations import Evaluation, Evaluations, evaluation_of, in_the_light_of
from uttt_qt.coach.judge import judge_attempt
from uttt_qt.coach.pictures import Picture, picture_of
from uttt_qt.coach.review import Finding, review_game
from uttt_qt.coach.verdicts import ERRORS, Verdict
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.book import book_ranking
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line, Report
from uttt_qt.play.engine_jobs import Callback, EngineService, JobSlot
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Mark, Position
from uttt_qt.rules.tree import Node
from uttt_qt.session.exercise import Exercise, Task
from uttt_qt.storage.reviews import load_review

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# Counted work, so that a position gets the same figures each time, on any machine.
ANALYSIS_BUDGET = Limits(nodes=50_000_000)


class _Work(QObject):
    changed = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, engine: EngineService, parent: QObject, lengthy: bool = False) -> None:
        super().__init__(parent)
        self._search = JobSlot(engine, self._report_failure, lengthy=lengthy)

    @property
    def is_running(self) -> bool:
        return self._search.is_busy

    def cancel(self) -> None:
        self._search.cancel()
        self.changed.emit()

    def _report_failure(self, error: Exception) -> None:
        self.changed.emit()
        self.failed.emit(error)


class Review(_Work):
    completed = Signal(object)  # Path

    def __init__(self, services: Services, evaluations: Evaluations, parent: QObject) -> None:
        super().__init__(services.engine, parent, lengthy=True)
        self._evaluations, self._library = evaluations, services.library
        self.game, self._file = Game(), Path()
        self.findings: dict[int, Finding] = {}

    @property
    def is_complete(self) -> bool:
        return len(self.findings) > len(self.game.steps)

    def verdict(self, index: int) -> Verdict | None:
        finding = self.findings.get(index)
        return finding.verdict if finding else None

    def picture(self, index: int) -> Picture | None:
        if verdict := self.verdict(index):
            return picture_of(self.game.position_after(index), verdict.reason, verdict.best_line)
        return None

    def errors_of(self, marks: list[Mark]) -> list[int]:
        verdicts = ((index, self.verdict(index)) for index in sorted(self.findings))
        return [index for index, v in verdicts if v and v.grade in ERRORS and v.mover in marks]

    def load(self, game: Game, file: Path) -> None:
        """Take up the review that is stored beside this game's file, if it still holds."""
        if (game, file) != (self.game, self._file):
            self.game, self._file = game, file
            self.findings = {finding.index: finding for finding in load_review(file, game)}
            self.cancel()
        for finding in self.findings.values():
            self._offer(finding)

    def start(self) -> None:
        """Review what has not been reviewed yet, and what a deeper search has since overturned."""
        game, known = self.game, dict(self._evaluations)
        outdated = {
            index
            for index, finding in self.findings.items()
            if finding.evaluation and known[game.position_after(index)].outranks(finding.evaluation)
        }
        if outdated:
            self._search.cancel()
        for index in outdated | {index - 1 for index in outdated}:
            self.findings.pop(index, None)
        done = set(self.findings)

        def work(engine: "Engine", stop: StopFlag, report: Callback) -> None:
            for finding in review_game(engine, game, stop, known, done):
                report(finding)

        if not (self.is_complete or self.is_running):
            self._search.start(work, lambda _result: self.changed.emit(), self._add)
        self.changed.emit()

    def _offer(self, finding: Finding) -> None:
        if finding.evaluation:
            self._evaluations.offer(self.game.position_after(finding.index), finding.evaluation)

    def _add(self, finding: Finding) -> None:
        self.findings[finding.index] = finding
        self._offer(finding)
        if self.is_complete:
            self._library.keep_review(self._file, self.game, self.findings.values())
            self.completed.emit(self._file)
        self.changed.emit()


class Retry(Exercise):
    """Steps through a review's errors, each as an exercise."""

    def __init__(self, engine: EngineService, review: Review, parent: QObject) -> None:
        super().__init__(engine, parent)
        self._review = review
        self.indices: list[int] = []
        self.number = 0

    @property
    def index(self) -> int | None:
        """The event that is being tried again. None after the last."""
        return self.indices[self.number] if self.number < len(self.indices) else None

    @property
    def mistake(self) -> Verdict | None:
        return None if self.index is None else self._review.verdict(self.index)

    def go_through(self, indices: list[int]) -> None:
        self.indices = indices
        self.go_to(0)

    def go_to(self, number: int) -> None:
        self.number = number
        index, mistake = self.index, self.mistake
        if index is None or mistake is None:
            self.begin(Task())
            return
        self.begin(
            Task(
                self._review.game.truncated(index),
                ((mistake.best.move,),),
                lambda engine, position, move, _right, stop: judge_attempt(
                    engine, position, move, mistake, stop
                ),
                lambda verdict: verdict.is_an_answer,
            )
        )


class Analysis(_Work):
    """Scores every move of the position that it is looking at."""

    def __init__(self, engine: EngineService, evaluations: Evaluations, parent: QObject) -> None:
        super().__init__(engine, parent)
        self._evaluations = evaluations
        self._position: Position | None = None
        self._rankings: dict[Position, Report] = {}
        self._finished: set[Position] = set()
        self.is_endless = False

    @property
    def evaluation(self) -> Evaluation | None:
        return self._evaluations.get(self._position) if self._position else None

    @property
    def lines(self) -> list[Line]:
        """Best first, with one line for moves that are the same by symmetry."""
        if not (self._position and (evaluation := self.evaluation)):
            return []
        ranking = self._rankings.get(self._position)
        if ranking and evaluation == evaluation_of(ranking):
            return list(ranking.lines)
        return in_the_light_of(evaluation.best, self._position, ranking.lines if ranking else ())

    def cancel(self) -> None:
        self._position, self.is_endless = None, False
        super().cancel()

    def forget(self) -> None:
        self._rankings, self._finished = {}, set()

    def think_on(self) -> None:
        """From here on, each position is searched until the player says stop."""
        self.is_endless = True
        self._start()

    def stop(self) -> None:
        """What has been found stays on show."""
        self.is_endless = False
        super().cancel()

    def look_at(self, node: Node) -> None:
        position = None if node.outcome else node.position
        if position != self._position:
            self._position = position
            self._start()

    def _start(self) -> None:
        self._search.cancel()
        if (position := self._position) and (listed := book_ranking(position)):
            self._note(position, listed)
            if listed.nodes >= (ANALYSIS_BUDGET.nodes or math.inf):
                self._finished.add(position)
        if position and (self.is_endless or position not in self._finished):
            budget, threads = (Limits(), None) if self.is_endless else (ANALYSIS_BUDGET, 1)

            def work(engine: "Engine", stop: StopFlag, report: Callback) -> Report:
                return analyse(
                    engine,
                    position,
                    budget,
                    stop=stop,
                    rank_all=True,
                    threads=threads,
                    on_depth=report,
                )

            def finish(ranking: Report) -> None:
                self._finished.add(position)
                self._note(position, ranking)

            self._search.start(work, finish, partial(self._note, position))
        self.changed.emit()

    def _note(self, position: Position, ranking: Report) -> None:
        # A search that was started again shows nothing new until it is as far as before.
        earlier = self._rankings.get(position)
        if not earlier or ranking.nodes >= earlier.nodes:
            self._rankings[position] = ranking
            self._evaluations.offer(position, evaluation_of(ranking))
        self.changed.emit()
