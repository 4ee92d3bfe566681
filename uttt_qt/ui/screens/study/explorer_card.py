"""The moves of a position, as the engine, the book or the player's own games have them."""

import textwrap

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy

from uttt_qt.coach import words as coach_words
from uttt_qt.engine.book import book_ranking
from uttt_qt.i18n import _, format_number, ngettext
from uttt_qt.options import ExplorerPage
from uttt_qt.players.people import Player
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.session.study import Study
from uttt_qt.storage.explorer import Results, Sides
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button, Segments
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.widgets import Label, LineLabel, column, em, holder, row, set_kind
from uttt_qt.ui.screens.study.best_lines import BestLines, note_of
from uttt_qt.ui.screens.study.move_table import MoveRow, MoveTable, MoveTableHeader

_SIDES = (tuple(Mark), (Mark.X,), (Mark.O,))


def _row_of(move: Move, results: Results) -> MoveRow:
    games, *counts = results
    percents = tuple(round(100 * count / max(1, results.finished)) for count in counts)
    x, draws, o = counts
    said = _("X wins: {x}. Draw: {draw}. O wins: {o}.", x=x, draw=draws, o=o)
    counted = ngettext("{count} game", "{count} games", games)
    return MoveRow(move, format_number(games), percents, f"{counted}. {said}")


class ExplorerCard(QFrame):
    move_chosen = Signal(object)  # Move
    games_requested = Signal(object, object)  # Position, Sides

    def __init__(self, study: Study) -> None:
        super().__init__()
        set_kind(self, "card")
        self._study, self._services = study, study.services
        self._people: list[Player] = []
        self._whose: Player | None = None
        self._listed: object = None
        self.pages = Segments(
            lambda: _("Explorer"),
            {
                ExplorerPage.LINES: lambda: _("Engine"),
                ExplorerPage.BOOK: lambda: _("Book"),
                ExplorerPage.GAMES: lambda: _("Games"),
            },
        )
        self.best, self.moves = BestLines(study), MoveTable()
        self._header = MoveTableHeader(self.moves)
        self.player, self.side = Choices(lambda: _("Player")), Choices(lambda: _("Side"))
        self.player.setMinimumWidth(em(4))
        self._filters = holder(row(self.player, self.side, spacing=4, grow=self.player))
        self.caption = LineLabel("muted", scale=0.86, centred=True)
        self.empty = Label(kind="muted", centred=True)
        self.empty.setContentsMargins(4, 4, 4, 6)
        for part in (self.pages, self.best, self._filters):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.games_button = Button(None, self._ask_for_games, "link", "games")
        parts = (
            self.pages,
            self.caption,
            self.best,
            self._filters,
            self._header,
            self.moves,
            self.empty,
            self.games_button,
        )
        layout = column(*parts, spacing=2, margin=(5, 5, 5, 2))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetMaximumSize)
        self.setLayout(layout)
        self.pages.chosen.connect(lambda page: self._services.settings.update(explorer=page))
        self.moves.chosen.connect(self.move_chosen)
        self.player.activated.connect(self._choose_player)
        self.side.activated.connect(self.refresh)
        self._services.library.changed.connect(self._list_again)
        self._services.players.changed.connect(self._list_again)
        follow_appearance(self, self._list_again)
        follow_appearance(
            self, lambda: self.caption.setToolTip(textwrap.fill(coach_words.key_to_scores()))
        )

    @property
    def sides(self) -> Sides:
        if self._whose is None:
            return Sides()
        return Sides(
            self._services.players.ids_of(self._whose.id), _SIDES[self.side.currentIndex()]
        )

    def set_roomy(self, is_roomy: bool) -> None:
        self.best.set_roomy(is_roomy)

    def show_games_of(self, player: Player, mark: Mark) -> None:
        self._whose = player
        self.side.setCurrentIndex(_SIDES.index((mark,)))
        self._services.settings.update(explorer=ExplorerPage.GAMES)
        self.refresh()

    def refresh(self) -> None:
        page, model = self._services.settings.values.explorer, self._study.model
        self.pages.select(page)
        self.best.refresh()
        position = model.cursor.node.position
        if (wanted := (page, model, position, self.sides)) != self._listed:
            self._listed = wanted
            self._list_moves(page, position)
        self._show_caption(page)

    def _list_moves(self, page: ExplorerPage, position: Position) -> None:
        rows, games, nothing = [], 0, ""
        if page is ExplorerPage.BOOK:
            rows, nothing = self._book_rows(position), _("This position is not in the book.")
        elif page is ExplorerPage.GAMES:
            games, moves = self._services.library.index.explorer.explore(position, self.sides)
            rows = [_row_of(*each) for each in moves.items()]
            nothing = "" if games else _("None of your games reached this position.")
            self._show_people()
        self.best.setVisible(page is ExplorerPage.LINES)
        self._filters.setVisible(page is ExplorerPage.GAMES)
        self.moves.show_rows(rows)
        self._header.show_title(_("Games") if page is ExplorerPage.GAMES else "")
        for part in (self._header, self.moves):
            part.setVisible(bool(rows))
        # Only a list has any use for spare room.
        grows = QSizePolicy.Policy.Preferred if rows else QSizePolicy.Policy.Maximum
        self.setSizePolicy(QSizePolicy.Policy.Preferred, grows)
        self.empty.show_text("" if rows else nothing)
        self.games_button.setText(ngettext("Show {count} game", "Show {count} games", games))
        self.games_button.setVisible(games > 0)

    def _show_caption(self, page: ExplorerPage) -> None:
        """It names the figures of the list, which are those on the board."""
        study, node = self._study, self._study.model.cursor.node
        is_own_engine = self._services.settings.values.engine_is_on and not study.uses_outside
        lines, mark = study.analysis.lines, node.position.turn.name
        self.caption.setText(
            _("For {mark}: + wins, − loses, = draws", mark=mark)
            if page is ExplorerPage.LINES and lines and lines[0].score.proven
            else _("Expected score for {mark}", mark=mark)
        )
        self.caption.setVisible(
            bool(self.moves.rows)
            if page is ExplorerPage.BOOK
            else page is ExplorerPage.LINES and is_own_engine and not node.outcome
        )

    def _book_rows(self, position: Position) -> list[MoveRow]:
        ranking, mover = book_ranking(position), position.turn
        notes = ((line, note_of(line.score, mover)) for line in (ranking.lines if ranking else ()))
        return [
            MoveRow(line.move, note.text, coach_words.percents(line.score, mover), note.spoken)
            for line, note in notes
        ]

    def _show_people(self) -> None:
        people, whose = self._services.roster.with_games(), self._whose
        self._people = people if whose is None or whose in people else [*people, whose]
        names = [_("Everyone"), *(each.shown_name for each in self._people)]
        self.player.show_choices(names, self._people.index(whose) + 1 if whose else 0)
        self.side.setVisible(whose is not None)

    def _choose_player(self, place: int) -> None:
        self._whose = self._people[place - 1] if place else None
        self.refresh()

    def _ask_for_games(self) -> None:
        self.games_requested.emit(self._study.model.cursor.node.position, self.sides)

    def _list_again(self) -> None:
        sides = [_("X or O"), *(_("as {mark}", mark=mark.name) for mark in Mark)]
        self.side.show_choices(sides, max(0, self.side.currentIndex()))
        self._listed = None
        if self.isVisible():
            self.refresh()
