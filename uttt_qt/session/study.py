"""The game that the coach has open: its review, the retry of its mistakes, and analysis.

All three look through the game's one cursor, so each starts where the last one stood.
"""

from enum import Enum
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from uttt_qt.coach.evaluations import Evaluations
from uttt_qt.play.document import GameDocument
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.play.events import GameEvent
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import Edit, UndoHistory
from uttt_qt.rules import Mark, Record
from uttt_qt.rules.terms import Event
from uttt_qt.session.coaching import Analysis, Retry, Review
from uttt_qt.session.playback import Playback


class Mode(Enum):
    REVIEW = "review"
    RETRY = "retry"
    ANALYSIS = "analysis"


class Study(QObject):
    changed = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, engine: EngineService, parent: QObject) -> None:
        super().__init__(parent)
        self.document: GameDocument | None = None
        self.model, self.mode = GameModel(Record()), Mode.REVIEW
        self.editor = TreeEditor(self.model, UndoHistory())
        # The game that was last closed, and the way to the position that was shown.
        self.left_off: tuple[Path, list[Event]] | None = None
        self._histories: dict[Path, UndoHistory] = {}
        self._evaluations = Evaluations()
        self.review = Review(engine, self._evaluations, self)
        self.retry = Retry(engine, self.review, self)
        self.analysis = Analysis(engine, self._evaluations, self)
        # A line that the review is showing, in place of the position at the cursor.
        self.playback = Playback(self)
        self.playback.changed.connect(self.changed)
        for part in (self.review, self.retry, self.analysis):
            part.changed.connect(self._follow_part)
            part.failed.connect(self.failed)

    def open(self, document: GameDocument) -> None:
        document.hold()
        self.close()
        self.document, self.model = document, document.model
        history = self._histories.setdefault(document.path, UndoHistory())
        self.editor = TreeEditor(self.model, history)
        self.model.events.listen(self._hear)

    def close(self) -> None:
        """End all the coach's work, and let go of the game."""
        document, self.document = self.document, None
        self.review.cancel()
        self.analysis.cancel()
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
        if self.review.game != model.game:
            self.retry.indices = []
        if self.document:
            self.review.load(model.game, self.document.path)
        self.retry.go_to(self.retry.number)
        self.analysis.cancel()
        self.playback.stop()
        if mode is Mode.ANALYSIS:
            model.look_along(model.cursor.line[-1].leaf)
        else:
            model.look_along(model.tip)
            self.review.start()
            if not self.review.is_complete:
                self.retry.go_through([])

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
        """Any move can be tried again. The player's later mistakes then follow."""
        indices = sorted({index, *self._own_errors})
        self.retry.go_through(indices, indices.index(index))
        self.set_mode(Mode.RETRY)

    @property
    def _own_errors(self) -> list[int]:
        lineup = self.model.lineup
        return self.review.errors_of([mark for mark in Mark if lineup.seat(mark).is_local_human])

    def _hear(self, _event: GameEvent) -> None:
        self.playback.stop()
        if self.mode is Mode.ANALYSIS:
            self.analysis.look_at(self.model.cursor.node)
        self.changed.emit()

    def _follow_part(self) -> None:
        model, retry = self.model, self.retry
        if self.document and self.mode is Mode.RETRY and self.review.is_complete:
            if not retry.indices and self._own_errors:
                retry.go_through(self._own_errors)
            if retry.index is not None and retry.index != model.cursor.depth:
                model.look_at(retry.index)
        self.changed.emit()
