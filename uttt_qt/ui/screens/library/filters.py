"""The search field and the drop-down lists that narrow and sort Games."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.i18n import Words, _
from uttt_qt.players.level_names import level_name
from uttt_qt.players.lineup import Seat, computer_seat, human_seat
from uttt_qt.players.people import People
from uttt_qt.rules import Position
from uttt_qt.storage.explorer import Sides
from uttt_qt.storage.index_row import ResultKind, searchable
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.query import ANY_LEVEL, PEOPLE, Category, Order, Query
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.widgets import name_for_readers

_LONGEST_SEARCH = 200
_YEAR, _EVER = 365, 10**6


def _opponents() -> dict[str | None, str]:
    levels: dict[str | None, str] = {level.value: wording.level_label(level) for level in Level}
    return {None: _("Any opponent"), PEOPLE: _("People"), ANY_LEVEL: _("Computer"), **levels}


def _results() -> dict[ResultKind | None, str]:
    # Translators: these are results of games, as a filter: for whoever is playing.
    return {
        None: _("Any result"),
        ResultKind.WON: _("Won"),
        ResultKind.DRAWN: _("Drawn"),
        ResultKind.LOST: _("Lost"),
        ResultKind.UNFINISHED: _("Unfinished"),
        ResultKind.ANALYSIS: _("Analysis"),
    }


def _periods() -> dict[tuple[int, int] | None, str]:
    """How many days ago each begins and ends."""
    return {
        None: _("Any date"),
        (0, 0): _("Today"),
        (6, 0): _("Past week"),
        (30, 0): _("Past month"),
        (_YEAR, 0): _("Past year"),
        (_EVER, _YEAR + 1): _("Older"),
    }


def _orders() -> dict[Order, str]:
    return {
        Order.CHANGED: _("Last changed"),
        Order.NEWEST: _("Newest first"),
        Order.OLDEST: _("Oldest first"),
        Order.NAME: _("By name"),
        Order.LONGEST: _("Longest first"),
    }


def _as_stored(text: str) -> str:
    """Files have the default names and the levels in English, whatever the window shows."""
    seats = (human_seat("", 1), human_seat("", 2), Seat(computer_seat(Level.EASY).name))
    words = {seat.shown_name: seat.name for seat in seats}
    words |= {level_name(level): level.value for level in Level}
    for shown, stored in words.items():
        typed = "".join(filter(str.isprintable, searchable(shown)))
        text = searchable(text).replace(typed, stored)
    return text


def _with_former_names(text: str, people: People) -> Iterator[str]:
    """A game's file has the name under which it was played."""
    for former in people.players:
        player = people.get(former.id)
        if player and player is not former and searchable(player.name) in searchable(text):
            yield searchable(text).replace(searchable(player.name), former.name)


class _Filter(Choices):
    def __init__(self, name: Words, choices: Callable[[], Mapping[Any, str]]) -> None:
        super().__init__(name)
        self._choices = choices
        follow_appearance(
            self, lambda: self.show_choices(list(choices().values()), max(0, self.currentIndex()))
        )

    @property
    def value(self) -> Any:
        return list(self._choices())[self.currentIndex()]


class Filters(QObject):
    changed = Signal()

    def __init__(self, players: PlayerStore, parent: QObject) -> None:
        super().__init__(parent)
        self._players = players
        self.reached: tuple[Position, Sides] | None = None
        self.search = QLineEdit(clearButtonEnabled=True, maxLength=_LONGEST_SEARCH)
        follow_appearance(self, lambda: self.search.setPlaceholderText(_("Name, title or note")))
        name_for_readers(self.search, lambda: _("Search"))
        self.opponent = _Filter(lambda: _("Opponent"), _opponents)
        self.result = _Filter(lambda: _("Result"), _results)
        self.period = _Filter(lambda: _("Date"), _periods)
        self.order = _Filter(lambda: _("Order"), _orders)
        self.lists = (self.opponent, self.result, self.period, self.order)
        self.search.textChanged.connect(self.changed)
        for each in self.lists:
            each.activated.connect(self.changed)

    def query(self, category: Category) -> Query:
        text, today, days = self.search.text().strip(), datetime.date.today().toordinal(), None
        if period := self.period.value:
            first, last = (datetime.date.fromordinal(max(1, today - ago)) for ago in period)
            days = (first, last)
        players = self._players
        texts = (text, _as_stored(text), *_with_former_names(text, players.people))
        return Query(
            category=category,
            texts=tuple(dict.fromkeys(map(searchable, texts))) if text else (),
            opponent=self.opponent.value,
            result=self.result.value,
            player_ids=players.ids_of(players.seated("player1").id) if self.result.value else (),
            days=days,
            reached=self.reached,
            order=self.order.value,
        )

    def clear(self, reached: tuple[Position, Sides] | None = None) -> None:
        self.reached = reached
        for each in self.lists[:-1]:
            each.setCurrentIndex(0)
        self.search.clear()
        self.changed.emit()
