"""Sets up a game between two people at this machine."""

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.i18n import _, join_facts
from uttt_qt.options import Opponent
from uttt_qt.play.scoreboard import series_by_pairing
from uttt_qt.play.services import Services
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.page import Page, back_button, page_header
from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, card, column, em, row
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.start.pair_controls import PairControls
from uttt_qt.ui.screens.start.seat_chips import SeatChips


class TwoPlayersScreen(Screen):
    play_requested = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.back_button = back_button(self.go_back)
        self.first, self.second = SeatChips(services, "player1"), SeatChips(services, "player2")
        self.title, self.facts = LineLabel(scale=1.4, bold=True), LineLabel("muted", scale=0.9)
        self.play_button = Button(lambda: _("Play"), self.play_requested.emit, "primary", "start")
        self.play_button.setMinimumSize(em(6), em(2.5))
        self.pair = PairControls(services, Opponent.HUMAN)
        words = column(self.title, self.facts, spacing=0)
        body = column(
            page_header(self.back_button, lambda: _("Two players")),
            column(Label(lambda: _("First player"), "muted"), self.first, spacing=3),
            column(Label(lambda: _("Second player"), "muted"), self.second, spacing=3),
            card(column(row(words, self.play_button, grow=words), self.pair), margin=14),
            STRETCH,
            spacing=10,
        )
        self.setLayout(column(Page(body, 40, 34.5)))
        services.players.changed.connect(self._refresh)
        services.library.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def enter(self) -> None:
        services, second = self._services, self._services.players.seated("player2")
        others = [
            p for p in services.roster.on_show() if not p.is_nameless and p != services.player
        ]
        if others and second.is_nameless and not services.roster.has_played(second):
            services.players.seat("player2", others[0].name)
        self._refresh()
        self.play_button.setFocus()

    def _refresh(self) -> None:
        if not self.is_in_front:
            return
        services = self._services
        lineup = services.new_games.pair(Opponent.HUMAN)
        for part in (self.first, self.second, self.pair):
            part.refresh()
        self.title.setText(wording.lineup_title(*lineup.shown_pair))
        tally = services.library.pair_tally(series_by_pairing(services, lineup).values())
        facts = wording.score_of_games(tally)
        if all(services.history.results(seat.key) for seat in (lineup.first, lineup.second)):
            first, second = (
                wording.rating(services.new_games.rating_of(s))
                for s in (lineup.first, lineup.second)
            )
            facts.append(_("Ratings: {first} and {second}", first=first, second=second))
        self.facts.setText(join_facts(facts))
