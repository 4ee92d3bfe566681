"""The game that a tournament is waiting for, or at the end its winner."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.players.tournament import MOST_DRAWS
from uttt_qt.rules import Game
from uttt_qt.session.tournaments import Director
from uttt_qt.storage.tournaments import StoredTournament
from uttt_qt.ui.board.thumbnail import Thumbnail
from uttt_qt.ui.kit.art import Badge
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.toggle import Toggle
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, row, set_kind


class NextCard(QFrame):
    new_game_requested = Signal(object)  # Record
    continue_requested = Signal(object)  # Path

    def __init__(self, services: Services, director: Director) -> None:
        super().__init__()
        self._store, self._director = services.tournaments, director
        self._tournament: StoredTournament | None = None
        self._pair: tuple[int, int] | None = None
        self._picture, self._trophy = Thumbnail(em(4.4)), Badge("trophy", "o", em(4))
        self.caption, self.title = Label(kind="muted", scale=0.9), Label(scale=1.4, bold=True)
        self.text = Label(scale=0.95)
        self.even = Toggle(lambda: _("Even out every game"))
        self.even.clicked.connect(self._even_out)
        self.play_button = Button(None, self._play, "primary", "start")
        self.play_button.setMinimumSize(em(6), em(2.5))
        self.later_button = Button(lambda: _("Another pair first"), self._pass_over, "link")
        switch = row(self.even, STRETCH)
        words = column(STRETCH, self.caption, self.title, self.text, switch, STRETCH, spacing=2)
        buttons = column(STRETCH, self.play_button, self.later_button, STRETCH, spacing=2)
        parts = (self._picture, self._trophy, words, buttons)
        self.setLayout(row(*parts, spacing=14, grow=words, margin=(14, 9, 14, 9)))

    def show_tournament(self, tournament: StoredTournament) -> None:
        self._tournament, director = tournament, self._director
        names = [seat.shown_name for seat in director.seats(tournament)]
        due = self._due(tournament)
        if self._pair not in due:
            begun = (pair for pair in due if director.begun_game(tournament, pair))
            self._pair = next(begun, None) or next(iter(due), None)
        set_kind(self, "card" if tournament.due else "hint")
        for part in (self._picture, self.even, self.play_button):
            part.setVisible(self._pair is not None)
        self._trophy.setVisible(not tournament.due)
        self.later_button.setVisible(len(due) > 1)
        before = self.title.text()
        if self._pair:
            self._show_pair(tournament, self._pair, names)
        elif tournament.due:
            self.caption.setText(_("The computer is playing this one"))
            self.title.setText(wording.lineup_title(*(names[n] for n in tournament.due[0])))
            self.text.hide()
        else:
            self._show_winners(tournament, names)
        if self.title.text() != before:
            announce(self, f"{self.caption.text()} {self.title.text()}")

    def _due(self, tournament: StoredTournament) -> list[tuple[int, int]]:
        return [p for p in tournament.due if not self._director.is_between_levels(tournament, p)]

    def _show_pair(
        self, tournament: StoredTournament, pair: tuple[int, int], names: list[str]
    ) -> None:
        x, o, given = self._director.sides(tournament, pair)
        begun, draws = self._director.begun_game(tournament, pair), len(tournament.between(x, o))
        self.caption.setText(_("Played again after a draw") if draws else _("Next game"))
        self.title.setText(wording.lineup_title(names[x], names[o]))
        if begun:
            said = [_("This game has begun.")]
        elif given:
            said = [wording.head_start(names[x], given.handicap.position)]
        else:
            said = [_("{name} has X and starts.", name=names[x])]
            said += [_("Their ratings call for no head start.")] * tournament.options.even_it_out
        if draws == MOST_DRAWS - 1:
            said.append(_("After another draw, {name} goes through.", name=names[o]))
        self.text.show_text(" ".join(said))
        start = Game(given.handicap.position) if given else Game()
        self._picture.show_game(begun.record.game if begun else start)
        self.even.setVisible(not begun)
        self.even.setChecked(tournament.options.even_it_out)
        self.play_button.setText(_("Continue") if begun else _("Play"))

    def _show_winners(self, tournament: StoredTournament, names: list[str]) -> None:
        winners = tournament.winners
        self.caption.setText(_("The tournament is over"))
        listed = ", ".join(names[each] for each in winners)
        self.title.setText(
            _("{name} wins!", name=listed)
            if len(winners) == 1
            else _("Shared by {names}", names=listed)
        )
        level = [n for n in tournament.standings[:2] if n not in tournament.left]
        is_parted = len(level) > len(winners) and len({*map(tournament.points, level)}) == 1
        why = _("With equal points, the games between them decide, and then the most wins.")
        self.text.show_text(why if is_parted and not tournament.is_knockout else "")

    def _even_out(self, is_on: bool) -> None:
        assert self._tournament
        options = replace(self._tournament.options, even_it_out=is_on)
        self._store.change(self._tournament.id, lambda stored: replace(stored, options=options))

    def _pass_over(self) -> None:
        assert self._tournament and self._pair  # noqa: PT018
        due = self._due(self._tournament)
        self._pair = due[(due.index(self._pair) + 1) % len(due)]
        self.show_tournament(self._tournament)

    def _play(self) -> None:
        assert self._tournament and self._pair  # noqa: PT018
        if begun := self._director.begun_game(self._tournament, self._pair):
            self.continue_requested.emit(begun.path)
        else:
            self.new_game_requested.emit(self._director.new_record(self._tournament, self._pair))
