"""The ways in which bare numbers can name a cell."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from uttt_qt.i18n import Words, _
from uttt_qt.rules.notation.positions import parse_event
from uttt_qt.rules.terms import Event, Move


class System(NamedTuple):
    label: Words
    parse: Callable[[str], Event]


def systems_for(numbers: Iterable[str], is_column_first: bool) -> list[System]:
    """Every system that could have written these, each a number or two digits with a space.

    Columns before rows would always be as legal as rows before columns, so a heading decides.
    """
    numbers = list(numbers)
    systems = []
    if all(len(number) > 1 for number in numbers):
        label, on_grid = (_columns, _at_column) if is_column_first else (_rows, _at_row)
        systems = [
            System(partial(name, first), partial(_parse_pair, place, first))
            for name, place in ((label, on_grid), (_boards, Move))
            for first in (0, 1)
        ]
    if not any(" " in number for number in numbers):
        systems.append(System(_board_index, partial(_parse_index, Move)))
        systems.append(System(_row_index, partial(_parse_index, _at_row)))
    return systems


def _at_row(row: int, column: int) -> Move:
    return Move(row // 3 * 3 + column // 3, row % 3 * 3 + column % 3)


def _at_column(column: int, row: int) -> Move:
    return _at_row(row, column)


def _parse_pair(place: Callable[[int, int], Move], first: int, text: str) -> Event:
    digits = text.replace(" ", "")
    if len(digits) != 2 or not digits.isdecimal():
        return parse_event(text)
    return _checked(place, int(digits[0]) - first, int(digits[1]) - first)


def _parse_index(place: Callable[[int, int], Move], text: str) -> Event:
    if len(text) > 2 or not text.isdecimal():
        return parse_event(text)
    return _checked(place, *divmod(int(text), 9))


def _checked(place: Callable[[int, int], Move], major: int, minor: int) -> Move:
    """What lies off the grid stays off it, for the rules to refuse."""
    return place(major, minor) if 0 <= major < 9 and 0 <= minor < 9 else Move(major, minor)


def _rows(first: int) -> str:
    return _("row and column of the whole grid, counting from {first}", first=first)


def _columns(first: int) -> str:
    return _("column and row of the whole grid, counting from {first}", first=first)


def _boards(first: int) -> str:
    return _("board and cell, counting from {first}", first=first)


def _board_index() -> str:
    return _("cells numbered from 0 to 80, board by board")


def _row_index() -> str:
    return _("cells numbered from 0 to 80, row by row")
