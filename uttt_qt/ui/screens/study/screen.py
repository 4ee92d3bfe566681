"""The coach's screen. It works on a copy of a game, and never changes the stored one."""

from enum import Enum

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.model.study import Analysis, Retry, Review
from uttt_qt.play.jobs import EngineState
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Mark, Move, Record
from uttt_qt.storage.lineup import Lineup
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.widgets import Button, Segments, column, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.study.analysis_panel import AnalysisPanel
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.retry_panel import RetryPanel
from uttt_qt.ui.screens.study.review_panel import ReviewPanel


class Mode(Enum):
    REVIEW = "review"
    RETRY = "retry"
    ANALYSIS = "analysis"


class StudyScreen(BoardScreen):
    closed = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, services: Services) -> None:
        super().__init__(services.settings)
        self._engine = services.engine
        self.record, self.mode, self.shown = Record(), Mode.REVIEW, 0
        self._own_marks = list(Mark)
        self.review = Review(services.engine, self)
        self.retry = Retry(services.engine, self.review, self)
        self.analysis = Analysis(services.engine, self)
        self.review_panel = ReviewPanel(self.review)
        self.retry_panel = RetryPanel(self.review, self.retry)
        self.analysis_panel = AnalysisPanel(self.analysis, services.settings.values.level)
        self._panels: dict[Mode, StudyPanel] = {
            Mode.REVIEW: self.review_panel,
            Mode.RETRY: self.retry_panel,
            Mode.ANALYSIS: self.analysis_panel,
        }
        self.modes = Segments(
            lambda: _("Coach"),
            {
                Mode.REVIEW: lambda: _("Review"),
                Mode.RETRY: lambda: _("Retry"),
                Mode.ANALYSIS: lambda: _("Analysis"),
            },
        )
        self.notice, self._compiling = Banner(), Banner()
        self.previous_button = Button(
            lambda: _("Previous"), lambda: self.browse(self.shown - 1), "tool"
        )
        self.next_button = Button(lambda: _("Next"), lambda: self.browse(self.shown + 1), "tool")
        self.close_button = Button(lambda: _("Close"), self.closed.emit, "tool")
        panel = column(self.modes, self._compiling, self.notice, spacing=6)
        for each in self._panels.values():
            panel.addWidget(each, 1)
            each.changed.connect(self.refresh)
        panel.addLayout(row(self.previous_button, self.next_button, self.close_button, spacing=6))
        self.lay_out(panel)

        self.modes.chosen.connect(self.set_mode)
        self.board.chosen.connect(self._choose)
        self.review_panel.count_chosen.connect(self.browse)
        self.analysis_panel.returned.connect(lambda: self.browse(self.shown))
        self.review.changed.connect(self._gather_mistakes)
        services.engine.state_changed.connect(self.refresh)
        for study in (self.review, self.retry, self.analysis):
            study.failed.connect(self.failed)
        live(self, self.notice.hide)
        for each in self._panels.values():
            live(each, each.refresh)
        live(self, self.refresh)

    @property
    def game(self) -> Game:
        return self.record.game

    def open(self, record: Record, lineup: Lineup, shown: int, analyse: bool) -> None:
        self.record, self.shown, self.review_panel.lineup = record, shown, lineup
        self._own_marks = [mark for mark in Mark if lineup.seat(mark).is_local_human]
        self.retry.indices = []
        self.review.load(record.game)
        self.open_mode(analyse)

    def open_mode(self, analyse: bool) -> None:
        self.set_mode(Mode.ANALYSIS if analyse else Mode.REVIEW)
        if analyse:
            self.board.take_focus()
        else:
            self.review_panel.moves.setFocus()

    def stop(self) -> None:
        """End all the coach's work, as the screen is left."""
        for study in (self.review, self.retry, self.analysis):
            study.cancel()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.analysis.cancel()
        self._gather_mistakes()
        if mode is not Mode.ANALYSIS:
            self.review.start()
        self.browse(self.shown)

    def browse(self, count: int) -> None:
        self.shown = max(0, min(count, len(self.game.steps)))
        self.notice.show_message("")
        if self.mode is Mode.ANALYSIS:
            self.analysis.begin(self.game.position_after(self.shown))
        self.refresh()

    def refresh(self) -> None:
        self.review_panel.shown = self.shown
        current = self._panels[self.mode]
        current.refresh()
        for panel in self._panels.values():
            panel.setVisible(panel is current)
        self.modes.select(self.mode)
        self.board.show_look(current.look, current.takes_moves)
        is_compiling = self._engine.state is EngineState.COMPILING
        self.heading.setText(current.heading)
        self._compiling.show_message(wording.compiling_note() if is_compiling else "", "card")
        self.previous_button.setEnabled(self.shown > 0)
        self.next_button.setEnabled(self.shown < len(self.game.steps))
        for button in (self.previous_button, self.next_button):
            button.setVisible(self.mode is not Mode.RETRY)

    def _gather_mistakes(self) -> None:
        if self.review.is_complete and not self.retry.indices:
            self.retry.begin(self._own_marks)

    def _choose(self, move: Move) -> None:
        panel = self._panels[self.mode]
        if panel.takes_moves:
            cause = wording.why_illegal(panel.look.position, move)
            self.notice.show_message(cause)
            if not cause:
                panel.choose(move)
