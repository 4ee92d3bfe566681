"""What a finished game did to the player's rating, and how accurately it was played."""

from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.i18n import _, format_change, format_percent
from uttt_qt.play.live_game import LiveGame
from uttt_qt.ui.kit.figure import Figure
from uttt_qt.ui.kit.widgets import Label, column, holder, row
from uttt_qt.ui.screens.game.card_texts import rated_or_not


class RatingStrip(QWidget):
    """Two figures where there is room, and else one line."""

    def __init__(self) -> None:
        super().__init__()
        self.rating, self.accuracy = (Figure("track", 1.1, centred=True) for _each in range(2))
        self.line = Label(scale=0.9, centred=True)
        self._figures = holder(row(self.rating, self.accuracy, spacing=6))
        self._figures.setContentsMargins(0, 0, 0, 6)
        self.setLayout(column(self._figures, self.line, spacing=0))
        self._is_roomy, self._has_figures, self.spoken = True, False, ""

    def set_roomy(self, is_roomy: bool) -> None:
        self._is_roomy = is_roomy
        self._figures.setVisible(is_roomy and self._has_figures)
        self.line.setVisible(not (is_roomy and self._has_figures))

    def show_game(self, live: LiveGame) -> None:
        result, found = live.rater.result, live.rater.accuracies
        self.spoken = "".join(rated_or_not(live))
        if result:
            rating = wording.rating(result.rating.value)
            if result.change is None:
                self.rating.show_figure("–", self.spoken)
            else:
                change = format_change(result.change)
                self.spoken = _("Rating {rating} ({change})", rating=rating, change=change)
                # The figure and its change read left to right in every language.
                shown = f"\u202a{rating} ({change})\u202c"
                self.rating.show_figure(shown, _("Rating"), "good" if result.change > 0 else "")
            shown = "…" if not found else "–" if found[0] is None else format_percent(found[0])
            self.accuracy.show_figure(shown, _("Accuracy"))
        self.line.setText(self.spoken)
        self._has_figures = result is not None
        self.set_roomy(self._is_roomy)
        self.setVisible(bool(self.spoken))
