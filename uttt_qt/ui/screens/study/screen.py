"""The coach's screen: one board, beside the panel of whichever mode the study is in."""

from collections.abc import Callable
from dataclasses import replace

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Move, UtttError
from uttt_qt.rules.drawings import Drawing
from uttt_qt.session.study import Mode, Study
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.board.pacer import Pacer
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.board.study_view import StudyBoard
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import ActionButton, Segments
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound
from uttt_qt.ui.kit.widgets import column, em, holder, row
from uttt_qt.ui.screens.board_screen import BoardScreen
from uttt_qt.ui.screens.screen import Section
from uttt_qt.ui.screens.study.analysis_panel import AnalysisPanel
from uttt_qt.ui.screens.study.drill_panel import DrillPanel
from uttt_qt.ui.screens.study.exercise_panel import ExercisePanel
from uttt_qt.ui.screens.study.moments_panel import MomentsPanel
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.retry_panel import RetryPanel
from uttt_qt.ui.screens.study.review_panel import ReviewPanel


class StudyScreen(BoardScreen):
    section, roomy_height = Section.ANALYSIS, 44

    def __init__(self, study: Study, services: Services, actions: Actions) -> None:
        self._board = StudyBoard(services.settings)
        super().__init__(services.settings, self._board)
        self.study, self._settings = study, services.settings
        self.moments_panel = MomentsPanel(study, self._settings)
        self.review_panel = ReviewPanel(study, self._settings)
        self.retry_panel = RetryPanel(study, self._settings)
        self.analysis_panel = AnalysisPanel(study, actions)
        self.drill_panel = DrillPanel(study.drill, self._settings)
        self._panels: dict[Mode, StudyPanel] = {
            Mode.MOMENTS: self.moments_panel,
            Mode.REVIEW: self.review_panel,
            Mode.RETRY: self.retry_panel,
            Mode.ANALYSIS: self.analysis_panel,
            Mode.DRILL: self.drill_panel,
        }
        self.modes = Segments(
            lambda: _("Coach"),
            {
                Mode.MOMENTS: lambda: _("Moments"),
                Mode.REVIEW: lambda: _("Moves"),
                Mode.ANALYSIS: lambda: _("Analysis"),
            },
        )
        self.notice = Banner()
        self._stepping = {
            icon: ActionButton(action, "icon", icon)
            for icon, action in (
                ("first", actions.first_move),
                ("back", actions.previous_move),
                ("forward", actions.next_move),
                ("last", actions.last_move),
            )
        }
        beside = (self.review_panel.error_button, self.analysis_panel.more_button)
        self._steps = holder(row(*self._stepping.values(), *beside, spacing=6))
        panel = column(self.modes, self.notice, spacing=6)
        for each in self._panels.values():
            panel.addWidget(each, 1)
        self._foot = holder(column(self._steps, self.review_panel.line_bar, spacing=6))
        self.lay_out(panel, self._foot)
        for source in (study.playback, study.retry, study.drill):
            Pacer(self.board, services, source)

        self.modes.chosen.connect(self._choose_mode)
        self.analysis_panel.title.returnPressed.connect(self.board.take_focus)
        self.analysis_panel.note.finished.connect(self.board.take_focus)
        self.review_panel.retry_requested.connect(self._try_again)
        self.moments_panel.retry_requested.connect(self._try_again)
        self.retry_panel.board_wanted.connect(self.board.take_focus)
        self.drill_panel.board_wanted.connect(self.board.take_focus)
        self.drill_panel.done.connect(self.go_back)
        self.analysis_panel.drill_requested.connect(self._begin_drill)
        self.analysis_panel.explorer.move_chosen.connect(self._choose)
        self._board.drawn.connect(self._draw)
        self._board.stepped.connect(self._step)
        self.board.chosen.connect(self._choose)
        study.changed.connect(self.refresh)
        follow_appearance(self, self.notice.hide)
        for each in self._panels.values():
            follow_appearance(each, each.refresh)
        follow_appearance(self, self.refresh)

    @property
    def model(self) -> GameModel:
        return self.study.model

    @property
    def state(self) -> BoardState | None:
        """What is copied or saved has the player's drawings, but not the engine's figures."""
        state = self.board.state
        return replace(state, notes={}, ring=None) if self.study.mode is Mode.ANALYSIS else state

    @property
    def hint(self) -> Callable[[], object] | None:
        panel, study = self._panels[self.study.mode], self.study
        can_hint = study.retry.can_hint or study.drill.can_hint
        return panel.hint if can_hint and isinstance(panel, ExercisePanel) else None

    def escape(self) -> None:
        if self.analysis_panel.is_typing:
            self.board.take_focus()
        elif self.study.editor.is_previewing:
            self.study.editor.end_preview()
        elif not self._panels[self.study.mode].close_line():
            self.go_back()

    def go_back(self) -> None:
        if self.study.mode is self._tab:
            super().go_back()
        else:
            self.open_mode(self._tab)

    @property
    def _tab(self) -> Mode:
        """An exercise has no tab, and shows that from which it was begun."""
        mode = self.study.mode
        return {Mode.RETRY: self.study.before_retry, Mode.DRILL: Mode.ANALYSIS}.get(mode, mode)

    def arrange(self) -> None:
        super().arrange()
        self.review_panel.set_roomy(self.height() > em(29))
        self.analysis_panel.set_roomy(self.height() > em(29), self.height() > em(44))
        self._show_foot()

    def _choose_mode(self, mode: Mode) -> None:
        """The arrow keys go on choosing. A click hands the keyboard to the new mode."""
        is_by_keys = any(button.hasFocus() for button in self.modes.buttons.values())
        (self.study.set_mode if is_by_keys else self.open_mode)(mode)

    def open_mode(self, mode: Mode) -> None:
        self.study.set_mode(mode)
        if mode is Mode.REVIEW:
            self.review_panel.moves.setFocus()
        elif mode is Mode.MOMENTS:
            self.modes.buttons[mode].setFocus()
        else:
            self.board.take_focus()

    def _try_again(self, index: int) -> None:
        self.study.try_again(index)
        self.board.take_focus()

    def _begin_drill(self, mark: Mark) -> None:
        self.study.begin_drill(mark)
        self.board.take_focus()

    def _draw(self, drawing: Drawing) -> None:
        try:
            self.study.editor.draw(drawing)
        except UtttError as error:
            self.notice.show_message(str(error))

    def _step(self, count: int) -> None:
        if self.study.mode in (Mode.REVIEW, Mode.ANALYSIS):
            self.model.look_at(self.model.cursor.depth + count)

    def leave(self) -> None:
        self.study.close()

    def refresh(self) -> None:
        mode = self.study.mode
        current = self._panels[mode]
        current.refresh()
        for panel in self._panels.values():
            panel.setVisible(panel is current)
        self.modes.select(self._tab)
        if current.state.position != self.board.state.position:
            self.notice.show_message("")
            if self.analysis_panel.is_typing:
                self.board.take_focus()
        self._board.takes_drawings = mode is Mode.ANALYSIS and self.study.editor.can_annotate
        self.board.show_state(current.state, current.takes_moves)
        self.heading.setText(current.heading)
        self._show_foot()
        self.refreshed.emit()

    def _show_foot(self) -> None:
        is_review = self.study.mode is Mode.REVIEW
        self._foot.setVisible(self.study.mode in (Mode.REVIEW, Mode.ANALYSIS))
        self.analysis_panel.more_button.setVisible(self.study.mode is Mode.ANALYSIS)
        self._steps.setVisible(not self.study.playback.is_active)
        self.review_panel.line_bar.refresh()
        self.review_panel.error_button.setVisible(is_review)
        for end in ("first", "last"):
            self._stepping[end].setVisible(not is_review or self.height() > em(29))

    def _choose(self, move: Move) -> None:
        panel = self._panels[self.study.mode]
        if not panel.takes_moves:
            panel.dismiss()
            return
        cause, turn = wording.why_illegal(panel.state.position, move), panel.state.position.turn
        try:
            if not cause:
                panel.choose(move)
        except UtttError as error:
            cause = str(error)
        self.notice.show_message(cause)
        played = Sound.MOVE_X if turn is Mark.X else Sound.MOVE_O
        # A second try is heard once it has been judged.
        if cause or not isinstance(panel, ExercisePanel):
            player.play(Sound.REFUSED if cause else played, self._settings.values)
