"""Find a better move: each mistake of a game once more, with the answer hidden."""

from uttt_qt.i18n import _
from uttt_qt.session.study import Mode, Study
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.state import state_of
from uttt_qt.ui.screens.study.exercise_panel import ExercisePanel


class RetryPanel(ExercisePanel):
    def __init__(self, study: Study, settings: SettingsStore) -> None:
        super().__init__(study.retry, settings, study.go_on_retrying)
        self._study = study

    def refresh(self) -> None:
        study, retry = self._study, self._study.retry
        self.names = study.model.lineup.shown_names
        if mistake := retry.mistake:
            number, total = retry.number + 1, len(retry.indices)
            self.heading = _("Mistake {number} of {total}", number=number, total=total)
            if study.before_retry is Mode.MOMENTS:
                self.heading = _("Find a better move")
            task = _(
                "{name} played the cell with the question mark. Find a better move.",
                name=self.names[mistake.mover],
            )
            self.task.show_message(task, "card")
            self.show_exercise(fault=mistake.played.move)
            return
        self.show_exercise()
        self.state, self.heading = state_of(study.review.game), _("Retry my mistakes")
        again = (_("Start again"), self.on_the_board(lambda: retry.go_to(0)), "rematch")
        self.task.show_message(
            _("You have been through all your mistakes."), "hint", choices=[again]
        )
