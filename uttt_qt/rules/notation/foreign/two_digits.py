"""`4 4`, `4,4`, `(4, 4)` or `r4c4`: row and column of the whole grid, or board and cell."""

import re
from collections.abc import Callable
from functools import partial

from uttt_qt.i18n import _
from uttt_qt.rules.notation.form import MoveForm, Spelling
from uttt_qt.rules.notation.titles import ANY_NUMBER
from uttt_qt.rules.terms import Move, move_at

_COLUMN_FIRST = re.compile(r"\b(?:col(?:umn)?s?\W++(?:and )?rows?|x\W++y)\b", re.IGNORECASE)
_NAMES = [re.compile(rf"\b{pair}\b", re.IGNORECASE) for pair in ("row col", "board cell")]


def _parse(place: Callable[[int, int], Move], first: int, text: str) -> Move:
    """What lies off the grid stays off it, for the rules to refuse."""
    major, minor = (int(digit) - first for digit in re.findall("[0-9]", text))
    return place(major, minor) if 0 <= major < 9 and 0 <= minor < 9 else Move(major, minor)


def _rows(first: int) -> str:
    return _("row and column of the whole grid, counting from {first}", first=first)


def _columns(first: int) -> str:
    return _("column and row of the whole grid, counting from {first}", first=first)


def _boards(first: int) -> str:
    return _("board and cell, counting from {first}", first=first)


def _spellings(titles: str) -> list[Spelling]:
    """Columns before rows would always be as legal as rows before columns, so a heading decides."""
    swapped = (lambda column, row: move_at(row, column), _columns)
    ways = [swapped if _COLUMN_FIRST.search(titles) else (move_at, _rows), (Move, _boards)]
    named = [way for way, name in zip(ways, _NAMES, strict=True) if name.search(titles)]
    return [
        Spelling(partial(_parse, place, first), partial(label, first))
        for place, label in named or ways
        for first in (0, 1)
    ]


FORM = MoveForm(
    move=r'r[0-9]c[0-9]|\( ?[0-9](?:, ?| )[0-9] ?\)|[0-9](?:[ ,;|"]{0,4}|[./:])[0-9]',
    doubtful=ANY_NUMBER,
    spellings=_spellings,
)
