"""The coach's three kinds of work: a review, a retry of mistakes, and a position's analysis."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import Report
from uttt_qt.coach.review import ERRORS, Finding, Verdict, judge_attempt, review_game
from uttt_qt.model.exercise import Exercise, Task
from uttt_qt.play.jobs import Callback, EngineService, JobSlot
from uttt_qt.rules import Game, Mark
from uttt_qt.rules.tree import Node
from uttt_qt.storage.reviews import load_review, save_review

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

ANALYSIS_BUDGET = Limits(seconds=8)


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
    def __init__(self, engine: EngineService, parent: QObject) -> None:
        super().__init__(engine, parent, lengthy=True)
        self.game, self._file = Game(), Path()
        self.findings: dict[int, Finding] = {}

    @property
    def is_complete(self) -> bool:
        return len(self.findings) > len(self.game.steps)

    def verdict(self, index: int) -> Verdict | None:
        finding = self.findings.get(index)
        return finding.verdict if finding else None

    def errors_of(self, marks: list[Mark]) -> list[int]:
        verdicts = ((index, self.verdict(index)) for index in sorted(self.findings))
        return [index for index, v in verdicts if v and v.grade in ERRORS and v.mover in marks]

    def load(self, game: Game, file: Path) -> None:
        """Take up the review that is stored beside this game's file, if it still holds."""
        if (game, file) != (self.game, self._file):
            self.game, self._file = game, file
            self.findings = {finding.index: finding for finding in load_review(file, game)}
            self.cancel()

    def start(self) -> None:
        """Review whatever has not been reviewed yet."""
        game, known = self.game, len(self.findings)
        later = self.findings.get(len(game.steps) + 1 - known)

        def work(engine: "Engine", stop: StopFlag, report: Callback) -> None:
            for finding in review_game(engine, game, stop, known, later):
                report(finding)

        if not (self.is_complete or self.is_running):
            self._search.start(work, lambda _result: self.changed.emit(), self._add)
        self.changed.emit()

    def _add(self, finding: Finding) -> None:
        self.findings[finding.index] = finding
        if self.is_complete and self._file.exists():
            save_review(self._file, self.game, self.findings.values())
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

    def go_through(self, indices: list[int], number: int = 0) -> None:
        self.indices = indices
        self.go_to(number)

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

    def __init__(self, engine: EngineService, parent: QObject) -> None:
        super().__init__(engine, parent)
        self._node: Node | None = None
        self.report: Report | None = None
        self.is_endless = False

    def cancel(self) -> None:
        self._node = self.report = None
        self.is_endless = False
        super().cancel()

    def think_on(self) -> None:
        """From here on, each position is searched until the player says stop."""
        node, report, self._node, self.is_endless = self._node, self.report, None, True
        if node:
            self.look_at(node)
            self._show(report)

    def stop(self) -> None:
        """What has been found stays on show."""
        self.is_endless = False
        super().cancel()

    def look_at(self, node: Node) -> None:
        if node is self._node:
            return
        self._node, self.report, position = node, None, node.position
        budget = Limits() if self.is_endless else ANALYSIS_BUDGET

        def work(engine: "Engine", stop: StopFlag, report: Callback) -> Report:
            return engine.search(position, budget, stop=stop, rank_all=True, on_depth=report)

        self._search.cancel()
        if not node.outcome:
            self._search.start(work, self._show, self._show)
        self.changed.emit()

    def _show(self, report: Report | None) -> None:
        # A search that was started again shows nothing new until it is as deep as before.
        if report and not (self.report and self.report.depth > report.depth):
            self.report = report
        self.changed.emit()
