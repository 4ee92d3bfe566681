"""The coach's screen: one board, beside the panel of the review, the retry or the analysis."""

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.model.study import Mode, Study
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.jobs import EngineState
from uttt_qt.play.services import Services
from uttt_qt.rules import Move, UtttError
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.widgets import Button, Segments, column, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.study.analysis_panel import AnalysisPanel
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.retry_panel import RetryPanel
from uttt_qt.ui.screens.study.review_panel import ReviewPanel


class StudyScreen(BoardScreen):
    closed = Signal()

    def __init__(self, study: Study, services: Services) -> None:
        super().__init__(services.settings)
        self.study, self._engine = study, services.engine
        self.review_panel = ReviewPanel(study)
        self.retry_panel = RetryPanel(study.review, study.retry)
        self.analysis_panel = AnalysisPanel(study, services.settings.values.level)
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
        self.previous_button = Button(lambda: _("Previous"), lambda: self._step(-1), "tool")
        self.next_button = Button(lambda: _("Next"), lambda: self._step(1), "tool")
        self.close_button = Button(lambda: _("Close"), self.closed.emit, "tool")
        panel = column(self.modes, self._compiling, self.notice, spacing=6)
        for each in self._panels.values():
            panel.addWidget(each, 1)
        panel.addLayout(row(self.previous_button, self.next_button, self.close_button, spacing=6))
        self.lay_out(panel)

        self.modes.chosen.connect(study.set_mode)
        self.board.chosen.connect(self._choose)
        study.changed.connect(self.refresh)
        services.engine.state_changed.connect(self.refresh)
        live(self, self.notice.hide)
        for each in self._panels.values():
            live(each, each.refresh)
        live(self, self.refresh)

    @property
    def model(self) -> GameModel:
        return self.study.model

    def open_mode(self, analyse: bool) -> None:
        self.study.set_mode(Mode.ANALYSIS if analyse else Mode.REVIEW)
        if analyse:
            self.board.take_focus()
        else:
            self.review_panel.moves.setFocus()

    def leave(self) -> None:
        self.study.close()

    def refresh(self) -> None:
        mode, cursor = self.study.mode, self.model.cursor
        current = self._panels[mode]
        current.refresh()
        for panel in self._panels.values():
            panel.setVisible(panel is current)
        self.modes.select(mode)
        if current.look.position != self.board.look.position:
            self.notice.show_message("")
        self.board.show_look(current.look, current.takes_moves)
        is_compiling = self._engine.state is EngineState.COMPILING
        self.heading.setText(current.heading)
        self._compiling.show_message(wording.compiling_note() if is_compiling else "", "card")
        self.previous_button.setEnabled(cursor.depth > 0)
        self.next_button.setEnabled(not cursor.is_at_end)
        for button in (self.previous_button, self.next_button):
            button.setVisible(mode is not Mode.RETRY)
        self.refreshed.emit()

    def _step(self, count: int) -> None:
        self.model.look_at(self.model.cursor.depth + count)

    def _choose(self, move: Move) -> None:
        panel = self._panels[self.study.mode]
        if not panel.takes_moves:
            return
        cause = wording.why_illegal(panel.look.position, move)
        try:
            if not cause:
                panel.choose(move)
        except UtttError as error:
            cause = str(error)
        self.notice.show_message(cause)
