"""The latest tournament, or the form for a new one."""

from functools import partial

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import clean_name
from uttt_qt.session.tournaments import Director
from uttt_qt.storage.tournaments import StoredTournament
from uttt_qt.ui.dialogs.questions import ask_for_whom
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.page import Page, back_button
from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, column, em, holder, row
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.tournament.next_card import NextCard
from uttt_qt.ui.screens.tournament.set_up import TournamentSetUp
from uttt_qt.ui.screens.tournament.table import TournamentTable


class TournamentScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._store, self.director = services.tournaments, Director(services, self)
        # The id of the one that is shown, or empty while a new one is set up.
        self._shown = ""
        self.back_button = back_button(self.go_back)
        self.title, self.progress = LineLabel(scale=1.5, bold=True), Label(kind="muted", wrap=False)
        self.set_up = TournamentSetUp(services, self.director)
        self.next, self.table = NextCard(services, self.director), TournamentTable()
        self.leave_button = Button(lambda: _("Somebody leaves…"), self._ask_who_leaves)
        self.others = Choices(lambda: _("Tournament"))
        self.others.setMaximumWidth(em(12))
        self.new_button = Button(lambda: _("New tournament"), self.open_at_form, "", "add")
        foot = row(self.leave_button, STRETCH, self.others, self.new_button)
        self._running = holder(column(self.next, self.table, foot))
        header = row(self.back_button, self.title, self.progress, spacing=10, grow=self.title)
        self.setLayout(column(Page(column(header, self.set_up, self._running, STRETCH), 40, 34.5)))
        self.set_up.begun.connect(self.open_at)
        self.others.activated.connect(lambda place: self._show(self._store.all[-1 - place].id))
        for changed in (self._store.changed, services.players.changed, services.library.changed):
            changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    @property
    def _tournament(self) -> StoredTournament | None:
        return next((each for each in self._store.all if each.id == self._shown), None)

    def open_at(self, key: str = "") -> None:
        """That tournament, or else the latest, or else the form."""
        keys = [each.id for each in self._store.all]
        if not keys:
            self.open_at_form()
            return
        self._show(key if key in keys else keys[-1])
        is_due = self.next.play_button.isVisible()
        (self.next.play_button if is_due else self.back_button).setFocus()

    def open_at_form(self) -> None:
        self.set_up.begin_afresh()
        self._show("")
        self.set_up.entrants.chips[0].setFocus()

    def go_back(self) -> None:
        if self._store.all and not self._shown:
            self.open_at()
        else:
            super().go_back()

    def leave(self) -> None:
        self.director.stop()

    def _show(self, key: str) -> None:
        self._shown = key
        self._refresh()

    def _refresh(self) -> None:
        if not self.is_in_front:
            return
        tournament, stored = self._tournament, self._store.all
        self.set_up.setVisible(tournament is None)
        self._running.setVisible(tournament is not None)
        self.title.setText(self._name(tournament) if tournament else _("New tournament"))
        self.progress.setText(wording.tournament_progress(tournament) if tournament else "")
        if tournament is None:
            self.set_up.refresh()
            return
        self.next.show_tournament(tournament)
        self.table.show_tournament(tournament, self.director.seats(tournament))
        self.leave_button.setVisible(bool(tournament.due))
        self.others.setVisible(len(stored) > 1)
        self.others.show_choices([*map(self._name, stored[::-1])], stored[::-1].index(tournament))
        self.director.play_between_levels(tournament)

    def _name(self, tournament: StoredTournament) -> str:
        number = self._store.all.index(tournament) + 1
        unnamed = _("Tournament {number}", number=number) if number > 1 else _("Tournament")
        return clean_name(tournament.name) or unnamed

    def _ask_who_leaves(self) -> None:
        tournament = self._tournament
        assert tournament
        seats = self.director.seats(tournament)
        playing = [n for n in range(len(seats)) if tournament.is_still_in(n)]

        def leave(place: int) -> None:
            without = partial(StoredTournament.without, entrant=playing[place])
            self._store.change(tournament.id, without)

        text = _("Their results stand. The games that they have not played go to their opponents.")
        words = (_("Who is leaving?"), text, _("Leave the tournament"))
        ask_for_whom(self, words, [seats[n].shown_name for n in playing], leave)
