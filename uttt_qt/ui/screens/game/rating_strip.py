"""What a finished game did to the player's rating, and how accurately it was played."""

from PySide6.QtWidgets import QWidget

from uttt_qt import wording
from uttt_qt.i18n import _, format_change, format_percent, join_facts, left_to_right
from uttt_qt.play.live_game import LiveGame
from uttt_qt.players.glicko import LOWEST_RATING
from uttt_qt.players.ratings import GameResult, is_provisional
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
        results, found, lineup = live.rater.results, live.rater.accuracies, live.lineup
        said = []
        for figure, (mark, result) in zip(
            (self.rating, self.accuracy), results.items(), strict=False
        ):
            is_new = is_provisional(live.services.history.results(lineup.seat(mark).key))
            caption = _("Provisional rating") if is_new else _("Rating")
            words = _show_change(figure, result, caption)
            if len(results) > 1:
                name = lineup.shown_names[mark]
                figure.caption.setText(f"{name}\n{figure.caption.text()}")
                words = join_facts([name, words])
            said.append(words)
        if len(results) == 1:
            shown = "…" if not found else "–" if found[0] is None else format_percent(found[0])
            self.accuracy.show_figure(shown, _("Accuracy"))
        self.spoken = "\n".join(said or rated_or_not(live))
        self.line.setText(self.spoken)
        self._has_figures = bool(results)
        self.set_roomy(self._is_roomy)
        self.setVisible(bool(self.spoken))


def _show_change(figure: Figure, result: GameResult, caption: str) -> str:
    """Returns it in words."""
    if result.change is None:
        figure.show_figure("–", said := _("Helped, so not rated"))
        return said
    if result.points == 0 and result.change == 0 and result.rating.value == LOWEST_RATING:
        caption = _("Lowest rating")
    shown = left_to_right(f"{wording.rating(result.rating.value)} ({format_change(result.change)})")
    figure.show_figure(shown, caption, "good" if result.change > 0 else "")
    return f"{caption} {shown}"
