"""A player's rating, results and accuracy over time."""

from PySide6.QtCore import Qt, Signal

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER
from uttt_qt.i18n import _, format_date, format_number, format_percent, ngettext
from uttt_qt.players.level_names import level_name
from uttt_qt.players.level_ratings import even_match, level_rating
from uttt_qt.players.people import Player
from uttt_qt.players.ratings import PROVISIONAL_GAMES, is_provisional
from uttt_qt.session.progress import PlayerProgress, progress_of
from uttt_qt.session.weaknesses import weaknesses_of
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.figure import Figure
from uttt_qt.ui.kit.page import Page
from uttt_qt.ui.kit.player_picker import PlayerPicker
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column, em, row
from uttt_qt.ui.screens.progress.chart import Chart
from uttt_qt.ui.screens.progress.levels import LevelResults
from uttt_qt.ui.screens.progress.losses_cards import OpeningsCard, PhasesCard
from uttt_qt.ui.screens.progress.mistakes_card import MistakesCard
from uttt_qt.ui.screens.progress.rating_table import RatingTable
from uttt_qt.ui.screens.review_banner import ReviewBanner
from uttt_qt.ui.screens.screen import Screen, Section

_MOST_GUIDES = 5
_EVEN_WITHIN = 95


def _level_guides(ratings: list[float]) -> dict[float, str]:
    """The levels around the curve. Where they are too many to name, the five with names do."""
    below = [level for level in LADDER if level_rating(level) <= min(ratings)]
    above = [level for level in LADDER if level_rating(level) > max(ratings)]
    first = min(max(0, len(below) - 1), len(LADDER) - 2)
    levels = LADDER[first : max(first + 3, len(LADDER) - len(above) + 1)]
    if len(levels) > _MOST_GUIDES:
        levels = levels[:: -(-len(levels) // _MOST_GUIDES)]
    return {level_rating(level): level_name(level) for level in levels}


class ProgressScreen(Screen):
    section = Section.PROGRESS
    play_requested = Signal()
    opening_requested = Signal(object, object)  # Player, Opening

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._services = workspace, workspace.services
        self.player = PlayerPicker()
        self.player.chosen.connect(self.show_player)
        # Whose progress is shown, which need not be whoever is playing.
        self._shown = self._services.player
        self._accuracy: float | None = None
        self.player.setMaximumWidth(em(14))
        header = row(Label(lambda: _("Progress"), scale=1.6, bold=True), self.player)
        header.setStretch(0, 1)
        self._figures = [Figure("card", 1.5) for _each in range(4)]
        self.rating, self.results, self.accuracy, self.puzzles = self._figures
        figures = row(*self._figures, spacing=10)
        for place, share in enumerate((4, 6, 4, 3)):
            figures.setStretch(place, share)
        self.mistakes = MistakesCard()
        self.phases, self.openings = PhasesCard(), OpeningsCard()
        self.reviewing = ReviewBanner(workspace.background_reviews, leads_on=False)
        self.phases.review_requested.connect(self._review_games)
        self.openings.study_requested.connect(
            lambda it: self.opening_requested.emit(self._shown, it)
        )
        self.advice, self.levels = Banner(is_wide=True), LevelResults()
        self.rating_chart, self.accuracy_chart = Chart("x", em(9)), Chart("hint", em(6))
        self.scale_note = Label(kind="muted", scale=0.86)
        self._rating_card = card(
            column(Label(lambda: _("Rating"), bold=True), self.rating_chart, self.scale_note),
            margin=16,
        )
        about_accuracy = Label(
            lambda: _(
                "How well you avoided mistakes, averaged over ten games. Random play gets "
                "about 20%."
            ),
            "muted",
            scale=0.86,
        )
        self._accuracy_card = card(
            column(Label(lambda: _("Accuracy"), bold=True), self.accuracy_chart, about_accuracy),
            margin=16,
        )
        self.table = RatingTable(self._services)
        cards = (
            self.reviewing,
            self.advice,
            self._rating_card,
            self.table,
            self.mistakes,
            self.openings,
            self.phases,
            self.levels,
            self._accuracy_card,
        )
        self.page = Page(column(header, figures, *cards, STRETCH, spacing=10), 46, 50)
        # There may be no button below the fold for Tab to scroll to, so the arrow keys do.
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(column(self.page))
        workspace.services.history.changed.connect(self.refresh)
        workspace.services.library.changed.connect(self.refresh)
        workspace.services.players.changed.connect(self.refresh)
        workspace.services.practice.changed.connect(self._show_weaknesses)
        workspace.background_reviews.progressed.connect(self._show_weaknesses)
        follow_appearance(self, self.refresh)

    def enter(self) -> None:
        self.show_player(self._services.player)
        self.page.setFocus()

    def show_player(self, player: Player) -> None:
        self._shown = player
        self.refresh()

    def refresh(self) -> None:
        if not self.is_in_front:
            return
        services = self._services
        shown = self._shown = services.players.people.get(self._shown.id) or self._shown
        self.player.show_players(services.roster.with_games(), shown)
        self._workspace.background_reviews.catch_up(shown.id)
        progress = progress_of(services, shown.id)
        self._show_figures(progress)
        self._show_advice(progress)
        self._show_rating(progress)
        self._show_accuracy(progress)
        self.table.refresh()
        self.levels.show_scores(progress.by_level)
        self.levels.setVisible(bool(progress.by_level))
        self._show_weaknesses()
        self.page.setAccessibleName(_("Progress"))
        self.page.setAccessibleDescription(
            ". ".join(each.accessibleName() for each in self._figures)
        )

    def _show_weaknesses(self) -> None:
        if self.is_in_front:
            found = weaknesses_of(self._services, self._shown.id)
            is_busy = self._workspace.background_reviews.left
            other = "" if self._shown == self._services.player else self._shown.shown_name
            self.mistakes.show_kinds(found.kinds, other)
            if self._accuracy is None and found.accuracy is not None:
                caption = _("Accuracy, reviewed games")
                self.accuracy.show_figure(format_percent(found.accuracy), caption)
            self.phases.show_phases(found, 0 if is_busy else len(self._unreviewed()))
            self.openings.show_openings(found.openings)

    def _unreviewed(self) -> list[str]:
        return self._services.library.index.unreviewed(
            self._services.players.ids_of(self._shown.id)
        )

    def _review_games(self) -> None:
        folder = self._services.library.folder
        self._workspace.background_reviews.choose([folder / name for name in self._unreviewed()])
        self.page.setFocus()

    def _show_figures(self, progress: PlayerProgress) -> None:
        if progress.rated:
            level, caption = even_match(rating := progress.ratings[-1]), _("Rating")
            if is_provisional(progress.rated):
                caption = _("Provisional rating")
            elif abs(level_rating(level) - rating) < _EVEN_WITHIN:
                caption = _("Rating, even with {level}", level=level_name(level))
            self.rating.show_figure(wording.rating(rating), caption)
        else:
            self.rating.show_figure("–", _("Rating"))
        won, drawn, lost = progress.total
        counts = _("{won} · {drawn} · {lost}", won=won, drawn=drawn, lost=lost)
        self.results.show_figure(counts, _("Won, drawn, lost"))
        accuracy = self._accuracy = progress.recent_accuracy
        shown = "–" if accuracy is None else format_percent(accuracy)
        self.accuracy.show_figure(shown, _("Accuracy, latest games"))
        solved = self._workspace.services.practice.solved_count(self._shown.id)
        self.puzzles.show_figure(format_number(solved), _("Puzzles solved"))

    def _show_advice(self, progress: PlayerProgress) -> None:
        text, left = "", PROVISIONAL_GAMES - len(progress.rated)
        if not progress.rated:
            text = _("Finish a game without help, and your rating starts here.")
        elif left > 0:
            text = ngettext(
                "Your rating is still finding its level. Give it {count} more game.",
                "Your rating is still finding its level. Give it {count} more games.",
                left,
            )
        is_own = self._shown == self._services.player
        play = (_("Play"), self.play_requested.emit, "start")
        # Somebody who only appears in imported games has no rating to start.
        text = text if is_own or self._services.players.people.get(self._shown.id) else ""
        self.advice.show_message(
            text, "hint", choices=[play] if text and is_own else [], leads=True
        )

    def _show_rating(self, progress: PlayerProgress) -> None:
        rated, ratings, chart = progress.rated, progress.ratings, self.rating_chart
        days = [format_date(result.day) for result in (*rated[:1], *rated[-1:])] or ["", ""]
        ends = (days[0] * (days[0] != days[1]), days[1])
        # Before the first game, the whole ladder lies ahead.
        span = ratings if rated else [*ratings, level_rating(LADDER[-1])]
        chart.show_values(ratings, _level_guides(span), ends)
        chart.setAccessibleName(
            _(
                "Your rating went from {first} to {last}.",
                first=wording.rating(ratings[0]),
                last=wording.rating(ratings[-1]),
            )
        )
        notes = [_("The scale is this app’s own, and cannot be compared with other ratings.")]
        if progress.helped:
            notes.append(_("Helped games, which are not rated: {count}.", count=progress.helped))
        self.scale_note.setText(" ".join(notes))
        # An empty chart must not stand in front of what unrated games have to show.
        self._rating_card.setVisible(bool(rated) or not progress.games)

    def _show_accuracy(self, progress: PlayerProgress) -> None:
        trend = progress.accuracy_trend
        self._accuracy_card.setVisible(len(trend) > 1)
        if len(trend) > 1:
            low, high = int(min(trend) * 10) / 10, int(max(trend) * 10 + 1) / 10
            guides = {share: format_percent(share) for share in (min(low, 0.9), min(high, 1))}
            self.accuracy_chart.show_values(trend, guides, ("", ""))
            first, last = format_percent(trend[0]), format_percent(trend[-1])
            said = _("Your accuracy went from {first} to {last}.", first=first, last=last)
            self.accuracy_chart.setAccessibleName(said)
