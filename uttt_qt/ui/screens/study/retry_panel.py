"""Try again: each error of a game once more, with the answer hidden."""

from uttt_qt.i18n import _
from uttt_qt.session.coaching import Retry, Review
from uttt_qt.ui.board.state import state_of
from uttt_qt.ui.screens.study.exercise_panel import ExercisePanel


class RetryPanel(ExercisePanel):
    def __init__(self, review: Review, retry: Retry) -> None:
        super().__init__(retry, lambda: retry.go_to(retry.number + 1))
        self._review, self._retry = review, retry

    def refresh(self) -> None:
        retry = self._retry
        if mistake := retry.mistake:
            number, total = retry.number + 1, len(retry.indices)
            self.heading = _("Mistake {number} of {total}", number=number, total=total)
            task = _(
                "{mark} played {move} here. Find a better move.",
                mark=mistake.mover.name,
                move=mistake.played.move,
            )
            self.task.show_message(task, "card")
            self.show_exercise(fault=mistake.played.move)
            return
        self.show_exercise()
        self.state, self.heading = state_of(self._review.game), _("Retry my mistakes")
        if not self._review.is_complete:
            self.task.show_message(_("The review has to finish first."), "card")
        elif retry.indices:
            again = (_("Start again"), self.on_the_board(lambda: retry.go_to(0)), "rematch")
            text = _("You have been through all your mistakes.")
            self.task.show_message(text, "hint", choices=[again])
        else:
            self.task.show_message(_("There are no mistakes to retry in this game."), "hint")
