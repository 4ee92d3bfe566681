"""The game that the coach has open: its moments, review, retry, analysis and drill.

All of them look through the game's one cursor, so each starts where the last one stood.
"""

from enum import Enum
from itertools import takewhile
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from uttt_qt.coach.evaluations import Evaluations
from uttt_qt.coach.moments import moments
from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import GameEvent
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.services import Services
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import Edit, UndoHistory
from uttt_qt.rules import Mark, Move, Record
from uttt_qt.rules.terms import Event
from uttt_qt.session.coaching import Analysis, Retry, Review
from uttt_qt.session.drill import Drill
from uttt_qt.session.outside_analysis import OutsideAnalysis
from uttt_qt.session.playback import Playback

# The plies of the game that "Show me what happened" plays.
_HAPPENED = 4


class Mode(Enum):
    MOMENTS = "moments"
    REVIEW = "review"
    RETRY = "retry"
    ANALYSIS = "analysis"
    DRILL = "drill"


class Study(QObject):
    changed = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self.services, engine = services, services.engine
        self.document: GameDocument | None = None
        self.model, self.mode = GameModel(Record()), Mode.REVIEW
        # The mode from which a second try was asked for, and the moment that is on show.
        self.before_retry, self.moment = Mode.REVIEW, 0
        self.editor = TreeEditor(self.model, UndoHistory())
        # The game that was last closed, and the way to the position that was shown.
        self.left_off: tuple[Path, list[Event]] | None = None
        self._histories: dict[Path, UndoHistory] = {}
        self._evaluations = Evaluations()
        self.review = Review(services, self._evaluations, self)
        self.retry = Retry(engine, self.review, self)
        self.analysis = Analysis(engine, self._evaluations, self)
        self.outside = OutsideAnalysis(services, self)
        # Whether the other engine analyses, in place of the app's own.
        self.uses_outside = False
        self.drill = Drill(services, self)
        # A line that the review is showing, in place of the position at the cursor.
        self.playback = Playback(self)
        self.playback.changed.connect(self.changed)
        for part in (self.review, self.retry, self.analysis, self.outside, self.drill):
            part.changed.connect(self._follow_part)
            part.failed.connect(self.failed)
        self.outside.failed.connect(lambda: self.choose_engine(uses_outside=False))
        services.engines.changed.connect(lambda: self.choose_engine(uses_outside=False))

    def open(self, document: GameDocument) -> None:
        document.hold()
        self.close()
        self.document, self.model = document, document.model
        self.moment = 0
        history = self._histories.setdefault(document.path, UndoHistory())
        self.editor = TreeEditor(self.model, history)
        self.model.events.listen(self._hear)

    def close(self) -> None:
        """End all the coach's work, and let go of the game."""
        self.editor.finish_typing()
        document, self.document = self.document, None
        self.review.cancel()
        self.analysis.cancel()
        self.outside.cancel()
        self.drill.stop()
        self.analysis.forget()
        self._evaluations.clear()
        self.playback.stop()
        self.retry.go_through([])
        if document:
            if self.model.tree.size or self.editor.history.done:
                self.left_off = (document.path, self.model.cursor.node.game.events)
            self.model.events.ignore(self._hear)
            self.model.look_at_tip()
            document.release()

    def set_mode(self, mode: Mode) -> None:
        model, self.mode = self.model, mode
        if self.document:
            self.review.load(model.game, self.document.path)
        if mode is not Mode.RETRY:
            self.retry.go_through([])
        if mode is not Mode.DRILL:
            self.drill.stop()
        self.analysis.cancel()
        self.outside.cancel()
        self.playback.stop()
        if mode is Mode.ANALYSIS:
            model.look_along(model.cursor.line[-1].leaf)
        elif mode is not Mode.DRILL:
            model.look_along(model.tip)
            self.review.start()

    def switch_engine(self, is_on: bool) -> None:
        self.services.settings.update(engine_is_on=is_on)
        self.choose_engine(self.uses_outside)

    def choose_engine(self, uses_outside: bool) -> None:
        self.uses_outside = uses_outside
        self.analysis.cancel()
        self.outside.cancel()
        self._analyse()

    def begin_drill(self, mark: Mark) -> None:
        self.set_mode(Mode.DRILL)
        self.drill.go_through(self.model.tree, mark)

    def undo(self) -> None:
        """Outside Analysis, or with no edit to take back, it steps back."""
        if self._can_revert(self.editor.history.done):
            self.editor.undo()
        else:
            self.model.look_at(self.model.cursor.depth - 1)

    def redo(self) -> None:
        if self._can_revert(self.editor.history.undone):
            self.editor.redo()
        else:
            self.model.look_at(self.model.cursor.depth + 1)

    @property
    def can_undo(self) -> bool:
        return self._can_revert(self.editor.history.done) or self.model.cursor.depth > 0

    @property
    def can_redo(self) -> bool:
        history, cursor = self.editor.history, self.model.cursor
        return self._can_revert(history.undone) or not cursor.is_at_end

    def _can_revert(self, edits: list[Edit]) -> bool:
        return self.mode is Mode.ANALYSIS and bool(edits)

    def show_line(self, index: int, is_better: bool) -> None:
        """Play what follows this move of the game, or what follows the better one."""
        if verdict := self.review.verdict(index):
            moves = verdict.best_line if is_better else (verdict.played.move, *verdict.line)
            self.playback.play(self.review.game.position_after(index), moves)

    def try_again(self, index: int) -> None:
        """Any move can be tried again. From the review, the player's other mistakes then follow."""
        others = (
            self.review.errors_of(self.model.lineup.local_marks) if self.mode is Mode.REVIEW else []
        )
        self.before_retry = self.mode
        self.retry.go_through(sorted({index, *others}, key=lambda each: (each < index, each)))
        self.set_mode(Mode.RETRY)

    def go_on_retrying(self) -> None:
        if self.before_retry is Mode.MOMENTS:
            self.moment = min(self.moment + 1, len(self.moments) - 1)
            self.set_mode(Mode.MOMENTS)
        else:
            self.retry.go_to(self.retry.number + 1)

    @property
    def moments(self) -> list[int]:
        """Empty until the review is complete."""
        review, outcome = self.review, self.review.game.outcome
        if not review.is_complete:
            return []
        return moments(
            review.findings, self.model.lineup.local_marks, outcome.winner if outcome else None
        )

    def show_moment(self, number: int) -> None:
        self.moment = number
        self.playback.stop()
        self._follow_part()

    def show_what_happened(self) -> None:
        """The moment's move and those that followed it in the game."""
        index, game = self.moments[self.moment], self.review.game
        events = takewhile(lambda event: isinstance(event, Move), game.events[index:][:_HAPPENED])
        self.playback.play(
            game.position_after(index), [each for each in events if isinstance(each, Move)]
        )

    def _hear(self, _event: GameEvent) -> None:
        self.playback.stop()
        self._analyse()

    def _analyse(self) -> None:
        if (
            self.document
            and self.mode is Mode.ANALYSIS
            and self.services.settings.values.engine_is_on
        ):
            (self.outside if self.uses_outside else self.analysis).look_at(self.model.cursor.node)
        self.changed.emit()

    def _follow_part(self) -> None:
        """The cursor goes along, so that the review and analysis begin at the same move."""
        depth = self.retry.index if self.mode is Mode.RETRY else None
        if self.mode is Mode.MOMENTS and (found := self.moments):
            self.moment = min(self.moment, len(found) - 1)
            depth = found[self.moment] + 1
        if self.document and depth not in (None, self.model.cursor.depth):
            self.model.look_at(depth or 0)
        self.changed.emit()
