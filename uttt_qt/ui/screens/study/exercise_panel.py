"""The panel of a puzzle or a second try: the task, hints, the coach's answer, and the way on."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.pictures import Picture, picture_of
from uttt_qt.coach.plain import plain
from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.puzzles.themes import theme_of
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.verdicts import SOUND
from uttt_qt.i18n import _
from uttt_qt.rules import Mark, Move
from uttt_qt.session.exercise import Exercise, HintStep, Stage
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.coach_card import CoachCard
from uttt_qt.ui.board.line_bar import LineBar
from uttt_qt.ui.board.state import BoardState, state_along, state_of
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.widgets import STRETCH, column
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.reading_pane import ReadingPane


class ExercisePanel(StudyPanel):
    """A subclass shows the task and sets the heading, and then calls `show_exercise`."""

    board_wanted = Signal()

    def __init__(
        self, exercise: Exercise, settings: SettingsStore, go_on: Callable[[], object]
    ) -> None:
        super().__init__()
        self._exercise = exercise
        self._leading: Button | None = None
        # What the players are called, if not X and O.
        self.names: Mapping[Mark, str] | None = None
        self.task, self.feedback, self.line_bar = (
            Banner(),
            CoachCard(settings),
            LineBar(exercise.playback),
        )
        self.again_button = Button(lambda: _("Try again"), self.close_line, "primary", "undo")
        go_on = self.on_the_board(go_on)
        self.next_button = Button(lambda: _("Next"), go_on, "primary", "forward")
        self.show_button = Button(lambda: _("Show me"), exercise.show_answer, "", "start")
        self.hint_button = Button(lambda: _("Hint"), self.hint, "tool", "hint")
        self.reveal_button = Button(lambda: _("Answer"), exercise.reveal, "tool", "check")
        self.skip_button = Button(lambda: _("Skip"), go_on, "tool", "forward")
        self._tools = (self.hint_button, self.reveal_button, self.skip_button)
        self._buttons = ButtonRow(
            [self.again_button, self.next_button, self.show_button, *self._tools]
        )
        self._pane = ReadingPane(column(self.task, self.feedback, STRETCH, spacing=6))
        self.setLayout(column(self._pane, self.line_bar, self._buttons, spacing=6))
        self.line_bar.closed.connect(self.close_line)

    def on_the_board(self, action: Callable[[], object]) -> Callable[[], None]:
        """For a button that sets a new task, and may be gone once it has."""

        def run() -> None:
            self.board_wanted.emit()
            action()

        return run

    def choose(self, move: Move) -> None:
        self._exercise.choose(move)

    def hint(self) -> None:
        if self._exercise.can_hint:
            self.board_wanted.emit()
            self._exercise.hint()

    def close_line(self) -> bool:
        was_active = self._exercise.playback.is_active
        self._exercise.playback.stop()
        if was_active and self._exercise.is_over:
            self.next_button.setFocus()
        return was_active

    def dismiss(self) -> None:
        if self._exercise.wrong:
            self.close_line()

    def show_exercise(self, fault: Move | None = None, failure: str = "", theme: str = "") -> None:
        """`fault` is the move to improve on, and `failure` what a wrong one fails to do."""
        exercise, picture = self._exercise, None
        if exercise.is_over:
            picture = self._show_answer(theme)
        elif exercise.wrong:
            picture = self._show_refutation(exercise.wrong, failure)
        else:
            self._show_progress()
        state = self._state(fault, picture)
        self.state = replace(state, coordinates=self.feedback.shows_details)
        self.takes_moves = exercise.is_asking
        if exercise.is_over or exercise.wrong:
            self.task.hide()
        self.line_bar.refresh()
        self._show_buttons()
        self._pane.settle()

    def _state(self, fault: Move | None, picture: Picture | None) -> BoardState:
        exercise, playback = self._exercise, self._exercise.playback
        if playback.is_active:
            return replace(state_along(playback.line, playback.shown), fault=exercise.wrong)
        state = state_of(exercise.game)
        if exercise.is_over and picture and not exercise.lingers:
            start = state if len(exercise.played) == 1 else state_of(exercise.task.start)
            return replace(start, outlined=False, picture=picture)
        if not exercise.is_asking:
            return replace(state, outlined=state.outlined and not exercise.is_over)
        return replace(
            state,
            picture=picture,
            fault=exercise.wrong or fault,
            candidates=exercise.candidates if exercise.help is HintStep.CANDIDATES else (),
            ring=exercise.solutions[0] if exercise.help is HintStep.CELL else None,
        )

    def _show_progress(self) -> None:
        exercise, text, cells = self._exercise, "", None
        if exercise.stage is Stage.JUDGING:
            text = _("Thinking…")
        elif exercise.stage is Stage.REPLYING:
            text = _("That is right.")
        elif exercise.help is HintStep.CELL:
            text, cells = _("Play the ticked cell."), Picture(right=exercise.solutions[0])
        elif exercise.help is HintStep.CANDIDATES:
            text, cells = (
                _("It is one of the dotted cells."),
                Picture(good=frozenset(exercise.candidates)),
            )
        elif exercise.help:
            text = puzzle_words.idea(exercise.idea)
        elif exercise.played:
            text = _(
                "Right. {mark} has answered. Go on.", mark=exercise.game.position.turn.other.name
            )
        self.feedback.explain(
            text, cells, kind="card" if exercise.stage is Stage.JUDGING else "hint"
        )

    def _show_refutation(self, move: Move, failure: str) -> Picture:
        exercise, verdict = self._exercise, self._exercise.attempt
        position = exercise.game.position
        text, details = _("There is a stronger move."), ""
        if exercise.help and theme_of(position, [move]) is exercise.idea:
            text = _("That is the idea, but another cell does it better.")
        picture = Picture(wrong=move, marks=((move, position.turn),))
        # A search that is too short to see the fault would only praise the move.
        if verdict and verdict.grade not in SOUND and verdict.reason.cause.why.is_fault:
            details, whole = (
                coach_words.against(verdict),
                picture_of(position, verdict.reason, verdict.best_line),
            )
            # One that shows the better move would give the answer away.
            if not whole.right:
                text, picture = plain(verdict.reason, self.names), whole
        can_show = verdict and verdict.line and not exercise.playback.is_active
        self.feedback.explain(
            text,
            picture,
            details,
            title=failure or _("Not quite"),
            tone="error",
            choices=[(_("Show me"), exercise.show_refutation, "start")] if can_show else [],
        )
        return picture

    def _show_answer(self, theme: str) -> Picture:
        exercise, verdict = self._exercise, self._exercise.explanation
        is_solved, start = exercise.stage is Stage.SOLVED, exercise.task.start.position
        picture, details = Picture(right=exercise.answer[0]), ""
        text = _("Thinking…") if exercise.is_thinking else ""
        if verdict:
            reason = verdict.reason
            if reason.why.is_fault:
                # A slower win was accepted, and the details tell of the quicker one.
                reason = Reason(Why.FORCES_WIN, verdict.mover, line=reason.line[:1])
            text, picture = plain(reason, self.names), picture_of(start, reason)
            details = "\n".join(filter(None, (coach_words.against(verdict), theme)))
        self.feedback.explain(
            text,
            picture,
            details,
            title=_("Well done") if is_solved else _("The answer"),
            tone="good" if is_solved else "",
            better=coach_words.better(exercise.attempt) if exercise.attempt else "",
        )
        return picture

    def _show_buttons(self) -> None:
        """The keyboard follows the main action: a button while one leads, and else the board."""
        exercise, is_showing = self._exercise, self._exercise.playback.is_active
        leading = (
            self.next_button if exercise.is_over else self.again_button if is_showing else None
        )
        if leading is not self._leading and self.isVisible():
            if leading:
                leading.show()
                leading.setFocus()
            else:
                self.board_wanted.emit()
        self._leading = leading
        for button in (self.next_button, self.again_button):
            button.setVisible(button is leading)
        self.show_button.setVisible(exercise.is_over)
        for tool in self._tools:
            tool.setVisible(not leading and exercise.stage is not Stage.IDLE)
        self.hint_button.setEnabled(exercise.can_hint)
        self._buttons.arrange()
