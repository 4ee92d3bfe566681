"""Retry my mistakes: each error again, with the answer hidden."""

from dataclasses import replace

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import explain_move
from uttt_qt.i18n import _
from uttt_qt.model.coaching import Retry, Review
from uttt_qt.rules import Move
from uttt_qt.ui.board.look import Look, look_at
from uttt_qt.ui.kit.banner import Banner, Choice
from uttt_qt.ui.kit.widgets import STRETCH, Label, column
from uttt_qt.ui.screens.study.panel import StudyPanel


class RetryPanel(StudyPanel):
    def __init__(self, review: Review, retry: Retry) -> None:
        super().__init__()
        self._review, self._retry = review, retry
        self.task, self.feedback = Label(), Banner()
        self.setLayout(column(self.task, self.feedback, STRETCH, spacing=10))
        self.task.setContentsMargins(6, 8, 6, 0)

    def choose(self, move: Move) -> None:
        self._retry.try_move(move)

    def refresh(self) -> None:
        review, retry = self._review, self._retry
        if review.is_complete and retry.number < len(retry.indices):
            self._show_puzzle()
            return
        self.look, self.heading, self.takes_moves = (
            look_at(review.game),
            _("Retry my mistakes"),
            False,
        )
        self.task.show_text("")
        if not review.is_complete:
            self.feedback.show_message(_("The review has to finish first."), "card")
        elif retry.indices:
            again = (_("Start again"), lambda: retry.go_to(0), "rematch")
            self.feedback.show_message(
                _("You have been through all your mistakes."), "hint", choices=[again]
            )
        else:
            self.feedback.show_message(_("There are no mistakes to retry in this game."), "hint")

    def _show_puzzle(self) -> None:
        retry = self._retry
        mistake, attempt = retry.mistake, retry.attempt
        self.look = look_at(self._review.game, retry.indices[retry.number])
        self.heading = _(
            "Mistake {number} of {total}", number=retry.number + 1, total=len(retry.indices)
        )
        self.takes_moves = not (retry.is_solved or retry.is_revealed)
        self.task.show_text(
            _(
                "{mark} played {move} here. Find a better move.",
                mark=mistake.mover.name,
                move=mistake.played.move,
            )
        )
        onwards: Choice = (_("Next"), lambda: retry.go_to(retry.number + 1), "forward")
        reveal: Choice = (_("Show the answer"), retry.reveal, "hint")
        if retry.is_revealed:
            self.look = replace(self.look, ring=mistake.best.move)
            answer = _("The best move was {move}.", move=mistake.best.move)
            reason = coach_words.reason(explain_move(retry.position, mistake.best))
            self.feedback.show_message(f"{answer} {reason}", "hint", choices=[onwards])
        elif attempt and retry.is_solved:
            self.look = Look(
                position=retry.position.play(attempt.played.move), last_move=attempt.played.move
            )
            self.feedback.show_message(
                _("Well done, that works."),
                "hint",
                coach_words.grade_name(attempt.grade),
                [onwards],
            )
        elif attempt:
            # No reason is given yet: it could name the answer.
            self.feedback.show_message(
                _("{move} is not good enough. Try another move.", move=attempt.played.move),
                choices=[reveal, onwards],
            )
        else:
            self.feedback.show_message(
                _("Thinking…") if retry.is_running else "", "card", choices=[reveal, onwards]
            )
