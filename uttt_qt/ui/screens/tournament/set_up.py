"""Chooses a tournament's entrants, its form and its rules."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from uttt_qt import wording
from uttt_qt.engine.levels import LADDER
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import LONGEST_NAME, Seat, clean_name, computer_seat
from uttt_qt.players.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS
from uttt_qt.session.pair_choice import DraftOptions
from uttt_qt.session.tournaments import Director
from uttt_qt.ui.dialogs.names import ask_for_new_player
from uttt_qt.ui.dialogs.rules_button import RulesButton
from uttt_qt.ui.kit.buttons import Button, Segments
from uttt_qt.ui.kit.chips import Chips
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.question import ask
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import STRETCH, Label, card, column, em, name_for_readers, row


class TournamentSetUp(QWidget):
    begun = Signal()

    def __init__(self, services: Services, director: Director) -> None:
        super().__init__()
        self._services, self._director = services, director
        self._chosen: list[Seat] = []
        self._options = DraftOptions(self)
        self.entrants = Chips()
        self.level_button = Button(
            lambda: _("Add the computer…"), self._ask_for_level, "", "computer"
        )
        self.count = Label(kind="muted")
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        name_for_readers(self.name, lambda: _("Name of the tournament"))
        forms = {False: lambda: _("All play all"), True: lambda: _("Knockout")}
        self.form = Segments(lambda: _("Tournament"), forms)
        self.form.select(False)
        self.about = Label(kind="muted", scale=0.92)
        self.even = Toggle(lambda: _("Even out every game"))
        self.rules = RulesButton(self._options)
        self.start_button = Button(
            lambda: _("Start the tournament"), self._begin, "primary", "start"
        )
        self.start_button.setMinimumHeight(em(2.3))
        who = column(self.entrants, row(self.count, self.level_button, grow=self.count))
        how = column(
            row(self.form, self.name, grow=self.name),
            self.about,
            row(self.even, STRETCH, self.rules),
        )
        self.setLayout(column(card(who), card(how), self.start_button))
        self.entrants.clicked.connect(self._switch)
        self.entrants.new_requested.connect(self._ask_for_name)
        self.form.chosen.connect(self.refresh)
        self.even.clicked.connect(lambda is_on: self._options.update(even_it_out=is_on))

    def begin_afresh(self) -> None:
        """With everybody who has a name."""
        named = (each.seat for each in self._services.roster.on_show() if not each.is_nameless)
        self._chosen = list(named)[:MOST_ENTRANTS]
        self.name.clear()

    def refresh(self) -> None:
        people = [each.seat for each in self._services.roster.on_show()]
        levels = [seat for seat in self._chosen if seat.opponent]
        self._chosen = [seat for seat in people if seat in self._chosen] + levels
        self.entrants.show_seats([*people, *levels], self._chosen)
        count = len(self._chosen)
        is_ready = FEWEST_ENTRANTS <= count <= MOST_ENTRANTS
        self.count.setText(
            _("Taking part: {count}", count=count)
            if is_ready
            else _(
                "Choose from {fewest} to {most} to take part.",
                fewest=FEWEST_ENTRANTS,
                most=MOST_ENTRANTS,
            )
        )
        self.name.setPlaceholderText(_("Name of the tournament"))
        self.about.setText(
            _("Whoever loses is out, and a draw is played again.")
            if self._is_knockout
            else _("Everybody plays everybody once. A win is a point, and a draw is half.")
        )
        self.start_button.setEnabled(is_ready)

    @property
    def _is_knockout(self) -> bool:
        return self.form.buttons[True].isChecked()

    def _switch(self, seat: Seat) -> None:
        is_in = seat in self._chosen
        self._chosen = [each for each in self._chosen if each != seat] + [seat] * (not is_in)
        self.refresh()

    def _add(self, seat: Seat) -> None:
        self._chosen += [seat] * (seat not in self._chosen)
        self.refresh()

    def _ask_for_level(self) -> None:
        levels = Choices(lambda: _("Computer"))
        levels.show_choices(
            [*map(wording.level_label, LADDER)], LADDER.index(self._services.roster.level)
        )
        add = (_("Add the player"), lambda: self._add(computer_seat(LADDER[levels.currentIndex()])))
        answers = [add, (_("Back"), None)]
        ask(self.window(), _("Which level takes part?"), "", answers, icon="computer", extra=levels)

    def _ask_for_name(self) -> None:
        store = self._services.players
        ask_for_new_player(self, self._services, lambda name: self._add(store.find(name).seat))

    def _begin(self) -> None:
        name = clean_name(self.name.text())
        self._director.begin(name, self._chosen, self._is_knockout, self._options.values)
        self.begun.emit()
