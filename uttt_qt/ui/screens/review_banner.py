"""How far the review of the chosen games has come."""

from PySide6.QtCore import Signal

from uttt_qt.i18n import _
from uttt_qt.session.background_reviews import BackgroundReviews
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner, Choice


class ReviewBanner(Banner):
    progress_requested = Signal(str)  # the id of whoever plays most in those games

    def __init__(self, reviews: BackgroundReviews, leads_on: bool) -> None:
        super().__init__(is_wide=True)
        self._reviews, self._leads_on = reviews, leads_on
        reviews.progressed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _refresh(self) -> None:
        reviews, left = self._reviews, self._reviews.left
        choices: list[Choice] = [(_("Progress"), self._lead_on, "progress")] * self._leads_on
        if left:
            total = len(reviews.chosen)
            text = _(
                "Reviewing in the background: {number} of {total}",
                number=total - left + 1,
                total=total,
            )
            self.show_message(
                text, "card", choices=[*choices, (_("Stop"), reviews.drop_chosen, "close")]
            )
        elif reviews.chosen and self._leads_on:
            text = _("The review of your games is finished.")
            self.show_message(
                text, "hint", choices=[*choices, (_("Close"), reviews.drop_chosen, "close")]
            )
        else:
            self.show_message("")

    def _lead_on(self) -> None:
        keys = [key for key, _games in self._reviews.people.most_common(1)]
        if not self._reviews.left:
            self._reviews.drop_chosen()
        self.progress_requested.emit("".join(keys))
