"""A table whose header names its columns. Those that hold no moves are left out."""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence

from uttt_qt.rules.notation.scanner import Scanner, TextLine
from uttt_qt.rules.notation.splitter import Draft
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.tokens import Located

_OF_MOVES = {"move", "row", "col", "x", "y", "o", "board", "cell", "white", "black"}
_OF_NO_MOVES = re.compile(
    r"(?:ms|seconds|time|clock|date|eval|score|nodes|depth|comment|note|remark)s?(?![a-z])"
)
_COUNTING = {"no", "no.", "nr", "nr.", "number", "#", "ply"}
_SAME_NAMES = {"column": "col", "subboard": "board", "subsquare": "cell", "square": "cell"}
_SAME_NAMES |= dict.fromkeys(("game_id", "game id", "gameid"), "game")
_SAME_NAMES |= dict.fromkeys(("side", "mark", "mover"), "player")
_FIRST_LINE = re.compile(r"\s*+([^\n0-9]{1,1000})\n")


def _cells(line: str) -> list[str]:
    if len(line) >= csv.field_size_limit():
        return []
    separator = next((each for each in "\t;|," if each in line), " ")
    (cells,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def _header(line: str) -> list[str]:
    """Empty unless this line is one."""
    names = [_SAME_NAMES.get(cell.lower(), cell.lower()) for cell in _cells(line)]
    return names if _OF_MOVES.intersection(names) and not re.search("[0-9]", line) else []


def _kept(header: list[str], cells: list[str]) -> list[str]:
    named = dict(zip(header, cells, strict=True))
    # Beside a board, a row and a column may be those of that board.
    pair = ("board", "cell") if "board" in named else ("row", "col")
    if named.keys() >= set(pair):
        side = named.get("player", "")
        return [*[side] * (side.upper() in ("X", "O")), *(named[name] for name in pair)]
    columns = sorted(zip(header, cells, strict=True), key=lambda c: c[0] not in _COUNTING)
    return [cell for name, cell in columns if not (_OF_NO_MOVES.match(name) or name == "game")]


def without_other_columns(text: Sequence[Located]) -> Iterator[Located]:
    header: list[str] = []
    for piece in text:
        if isinstance(piece, TextLine):
            cells = [] if header else _header(piece.text)
            header = header or cells
            if header and len(cells := cells or _cells(piece.text)) == len(header):
                # Spreadsheets may give whole numbers a point.
                kept = re.sub(r"(?<=[0-9])\.0+\b", "", " ".join(_kept(header, cells)))
                piece = TextLine(piece.line, plain(kept))
        yield piece


def is_table_of_games(text: str) -> bool:
    return bool((first := _FIRST_LINE.match(text)) and "game" in _header(first[1].strip()))


def split_table(scanner: Scanner) -> Iterator[Draft]:
    """A game goes on for as long as the column `game` stays the same."""

    def lines() -> Iterator[TextLine]:
        for found in re.finditer(r"(?m)^.*\w.*", scanner.text):
            scanner.move_to(found.end())
            yield TextLine(scanner.line, found[0])

    header = next(rows := lines())
    place, has_games = _header(header.text.strip()).index("game"), False
    for _game, own in itertools.groupby(rows, lambda row: _cells(row.text)[place : place + 1]):
        has_games = True
        yield Draft(text=[header, *own])
    if not has_games:
        yield Draft()
