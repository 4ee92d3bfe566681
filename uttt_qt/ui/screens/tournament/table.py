"""A tournament's table: everybody's score against everybody, or the rounds of a knockout."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from uttt_qt import wording
from uttt_qt.i18n import _, format_number, join_facts, left_to_right
from uttt_qt.players.lineup import Seat
from uttt_qt.players.tournament import Pairing, Tournament
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.faces import face_icon
from uttt_qt.ui.kit.widgets import CENTRE, em, name_for_readers, scaled_font

_Mode = QHeaderView.ResizeMode


def _points(points: float) -> str:
    whole, half = divmod(round(2 * points), 2)
    return left_to_right((format_number(whole) if whole or not half else "") + "½" * half)


def _item(
    text: str, said: str = "", seat: Seat | None = None, bold: bool = False
) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setData(Qt.ItemDataRole.AccessibleTextRole, said or text)
    item.setFont(scaled_font(bold=bold))
    if seat:
        item.setIcon(face_icon(seat))
    else:
        item.setTextAlignment(CENTRE)
    return item


def _quiet(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setForeground(QColor(theme().muted))
    return item


def _round_name(rounds_after: int) -> str:
    return (_("Final"), _("Semi-final"), _("Quarter-final"), _("First round"))[rounds_after]


class _Heads(QHeaderView):
    """Qt's own puts an icon small and to one side."""

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        icon = self.model().headerData(place, self.orientation(), Qt.ItemDataRole.DecorationRole)
        if icon is None:
            super().paintSection(painter, rect, place)
        else:
            icon.paint(painter, rect.adjusted(2, 3, -2, -3))


class TournamentTable(QTableWidget):
    """It is as tall as its rows, and the page scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(em(1.3), em(1.3)))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(em(1.8))
        self.setHorizontalHeader(header := _Heads(Qt.Orientation.Horizontal, self))
        header.setFixedHeight(em(1.7))
        header.setMinimumSectionSize(em(1.6))
        name_for_readers(self, lambda: _("Results"))

    def show_tournament(self, tournament: Tournament, seats: Sequence[Seat]) -> None:
        names = [seat.shown_name for seat in seats]
        names = [
            _("{name} (left)", name=name) if number in tournament.left else name
            for number, name in enumerate(names)
        ]
        self.setRowCount(0)
        self.horizontalHeader().setVisible(not tournament.is_knockout)
        (self._show_rounds if tournament.is_knockout else self._show_scores)(
            tournament, seats, names
        )
        header = em(1.7) * (not tournament.is_knockout)
        self.setFixedHeight(header + self.verticalHeader().length() + 2 * self.frameWidth() + 2)

    def _add_row(self, items: Sequence[QTableWidgetItem]) -> None:
        self.insertRow(line := self.rowCount())
        for place, item in enumerate(items):
            self.setItem(line, place, item)

    def _show_scores(self, tournament: Tournament, seats: Sequence[Seat], names: list[str]) -> None:
        order, header = tournament.standings, self.horizontalHeader()
        self.setColumnCount(len(order) + 2)
        heads = [_item("", _("Player")), *(_item("", names[n], seats[n]) for n in order)]
        for place, item in enumerate([*heads, _item(_("Points"))]):
            self.setHorizontalHeaderItem(place, item)
            header.setSectionResizeMode(place, _Mode.Fixed if place else _Mode.Stretch)
            header.resizeSection(place, em(min(4, 20.5 / len(order))))
        header.setSectionResizeMode(len(order) + 1, _Mode.ResizeToContents)
        for entrant in order:
            cells = []
            for other in order:
                score = None if other == entrant else tournament.score(entrant, other)
                shown = "" if other == entrant else "·" if score is None else _points(score)
                title = wording.lineup_title(names[entrant], names[other])
                cells.append(_item(shown, "" if score is None else join_facts([title, shown])))
                if other == entrant:
                    cells[-1].setBackground(theme().tint(theme().muted, 0.12))
            total = _item(_points(tournament.points(entrant)), bold=True)
            self._add_row([_item(names[entrant], seat=seats[entrant], bold=True), *cells, total])

    def _show_rounds(self, tournament: Tournament, seats: Sequence[Seat], names: list[str]) -> None:
        pairings = tournament.pairings
        self.setColumnCount(4)
        for place in range(4):
            mode = _Mode.Stretch if place == 3 else _Mode.Fixed
            self.horizontalHeader().setSectionResizeMode(place, mode)

        def side(entrant: int | None, pairing: Pairing) -> QTableWidgetItem:
            if entrant is None:
                return _quiet(_("Not known yet"))
            if entrant != pairing.winner:
                return _item(names[entrant], seat=seats[entrant])
            said = _("{name} wins", name=names[entrant])
            return _item(f"{names[entrant]} ✓", said, seats[entrant], bold=True)

        for pairing in pairings:
            x, o = pairing.x, pairing.o
            if not pairing.is_waiting and None in (x, o):
                continue
            games = tournament.between(x, o)
            points = sum(game.points if game.x == x else 1 - game.points for game in games)
            score = (
                _("{first} to {second}", first=_points(points), second=_points(len(games) - points))
                if games
                else _("Walkover")
                if pairing.is_decided
                else "·"
            )
            stage = _quiet(_round_name(pairings[-1].round - pairing.round))
            self._add_row([stage, side(x, pairing), _item(score), side(o, pairing)])
        for place in range(3):
            self.setColumnWidth(place, min(em(11), self.sizeHintForColumn(place) + em(1.2)))
