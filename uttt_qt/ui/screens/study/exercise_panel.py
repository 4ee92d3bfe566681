"""The panel of a puzzle or a second try: the task, hints, the coach's answer, and the way on."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.puzzles import words as puzzle_words
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.verdicts import SOUND
from uttt_qt.i18n import _
from uttt_qt.rules import Move
from uttt_qt.session.exercise import Exercise, HintStep, Stage
from uttt_qt.ui.board.line_bar import LineBar
from uttt_qt.ui.board.state import BoardState, state_along, state_of
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.widgets import STRETCH, column
from uttt_qt.ui.screens.study.coach_card import CoachCard
from uttt_qt.ui.screens.study.panel import StudyPanel
from uttt_qt.ui.screens.study.reading_pane import ReadingPane


class ExercisePanel(StudyPanel):
    """A subclass shows the task and sets the heading, and then calls `show_exercise`."""

    board_wanted = Signal()

    def __init__(self, exercise: Exercise, go_on: Callable[[], object]) -> None:
        super().__init__()
        self._exercise = exercise
        self._leading: Button | None = None
        self.task, self.feedback, self.line_bar = Banner(), CoachCard(), LineBar(exercise.playback)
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

    def show_exercise(self, fault: Move | None = None, failure: str = "", moral: str = "") -> None:
        """`fault` is the move to improve on, `failure` what a wrong one fails to do, and `moral`
        what there is to learn."""
        exercise = self._exercise
        self.state, self.takes_moves = self._state(fault), exercise.is_asking
        if exercise.is_over:
            self._show_answer(moral)
        elif exercise.wrong:
            self._show_refutation(exercise.wrong, failure)
        else:
            self._show_progress()
        if exercise.is_over or exercise.playback.is_active:
            self.task.hide()
        self.line_bar.refresh()
        self._show_buttons()
        self._pane.settle()

    def _state(self, fault: Move | None) -> BoardState:
        exercise, playback = self._exercise, self._exercise.playback
        if playback.is_active:
            return replace(state_along(playback.line, playback.shown), fault=exercise.wrong)
        state = state_of(exercise.game)
        if not exercise.is_asking:
            return replace(state, outlined=state.outlined and not exercise.is_over)
        return replace(
            state,
            fault=exercise.wrong or fault,
            candidates=exercise.candidates if exercise.help is HintStep.CANDIDATES else (),
            ring=exercise.solutions[0] if exercise.help is HintStep.CELL else None,
        )

    def _show_progress(self) -> None:
        exercise, text = self._exercise, ""
        if exercise.stage is Stage.JUDGING:
            text = _("Thinking…")
        elif exercise.stage is Stage.REPLYING:
            text = _("That is right.")
        elif exercise.help is HintStep.CELL:
            text = _("Play {move}.", move=exercise.solutions[0])
        elif exercise.help:
            text = puzzle_words.idea(exercise.idea)
            if exercise.help is HintStep.CANDIDATES:
                moves = "\u00a0\u00a0".join(map(str, exercise.candidates))
                text = "\n".join((text, _("It is one of these: {moves}", moves=moves)))
        elif played := exercise.played:
            mark = exercise.game.position.turn.other.name
            text = _("Right. {mark} answered {move}. Go on.", mark=mark, move=played[-1])
        self.feedback.show_message(text, "card" if exercise.stage is Stage.JUDGING else "hint")
        self.feedback.show_details()

    def _show_refutation(self, move: Move, failure: str) -> None:
        verdict = self._exercise.attempt
        # A search that is too short to see the fault would only praise the move.
        text = coach_words.against(verdict) if verdict and verdict.grade not in SOUND else ""
        if not (text or failure):
            text = _("It is not bad, but there is a clearly better move.")
        self.feedback.show_message(
            text, "card", failure or _("{move} is not good enough", move=move)
        )
        self.feedback.show_details("error")

    def _show_answer(self, moral: str) -> None:
        exercise = self._exercise
        verdict, first = exercise.explanation, exercise.answer[0]
        if exercise.stage is Stage.SOLVED:
            title = _("Well done: {move}", move=first)
        else:
            title = _("The answer: {move}", move=first)
        waiting = _("Thinking…") if exercise.is_thinking else ""
        reason = coach_words.against(verdict) if verdict else waiting
        if verdict and verdict.reason.why is Why.MISSED_WIN:
            # A slower win was accepted, so first say that it is one.
            reason = f"{coach_words.prospects(verdict.played.score, verdict.mover)} {reason}"
        self.feedback.show_message("\n".join(filter(None, (reason, moral))), "card", title)
        better = coach_words.better(exercise.attempt) if exercise.attempt else ""
        self.feedback.show_details("good" if exercise.stage is Stage.SOLVED else "", better)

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
