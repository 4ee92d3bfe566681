"""The opening book: every move of an early position, ranked by long searches made beforehand.

`uttt lab book` writes one file for each set of rules. A row is a position in its standard form and
then its lines, best first, with one line for each set of twin moves.
"""

import functools
import gzip
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from uttt_qt.engine.analysis import turned_line
from uttt_qt.engine.scores import Line, Report, Score
from uttt_qt.rules import Move, Position, Rules
from uttt_qt.rules.house_rules import rules_name
from uttt_qt.rules.notation.positions import format_position
from uttt_qt.rules.position import count_marks
from uttt_qt.rules.symmetry import SYMMETRIES, standard_form
from uttt_qt.system.assets import RESOURCES

SHIPPED = RESOURCES / "book"
RULES = (Rules(), Rules(most_boards=True))
# A line keeps as many moves as a search can be trusted for.
LINE_PLIES = 5
# Positions with this many marks or more were searched. Earlier ones take their scores from those.
ALL_PLIES, NODES = 4, 3_000_000
SOUND_PLIES = 10
# What an earlier position is taken to rest on: more than Analysis spends unless it is asked to.
_NODES_PASSED_BACK = 100_000_000


def book_path(rules: Rules) -> Path:
    return SHIPPED / f"{rules_name(rules)}.tsv.gz"


def format_row(position: Position, lines: Iterable[Line]) -> str:
    def field(line: Line) -> str:
        moves = (line.move, *line.continuation)[:LINE_PLIES]
        digits = "".join(f"{move.board + 1}{move.cell + 1}" for move in moves)
        return f"{digits} {line.score.value} {round(line.score.draw * 100)}"

    return "\t".join([format_position(position), *map(field, lines)]) + "\n"


def _parse_line(field: str) -> Line:
    digits, value, draw = field.split()
    places = [int(digit) - 1 for digit in digits]
    move, *continuation = map(Move, places[::2], places[1::2])
    return Line(move, Score(int(value), draw=int(draw) / 100), tuple(continuation))


class Book:
    """Rows are parsed only when they are asked for."""

    def __init__(self, text: str = "") -> None:
        self.rows: Mapping[str, str] = dict(row.split("\t", 1) for row in text.splitlines())

    def lines(self, position: Position) -> Sequence[Line]:
        """For the board as it lies. There are none for a position outside the book."""
        symmetry = standard_form(position)
        row = self.rows.get(format_position(symmetry.position(position)))
        fields = row.split("\t") if row else ()
        return [turned_line(_parse_line(field), symmetry.inverse) for field in fields]


@functools.cache
def read_book(path: Path) -> Book:
    return Book(gzip.decompress(path.read_bytes()).decode())


def book_ranking(position: Position) -> Report | None:
    """From the shipped book, with about the nodes that it rests on. A timer changes nothing."""
    rules, marks = Rules.named(position.rules.draw_rules), count_marks(position)
    if rules not in RULES or marks > SOUND_PLIES:
        return None
    lines = read_book(book_path(rules)).lines(replace(position, rules=rules))
    nodes = _NODES_PASSED_BACK if marks < ALL_PLIES else NODES
    return Report(tuple(lines), 0, nodes, 0) if lines else None


def book_line(position: Position, move: Move) -> Line | None:
    """That of this very move, which may be the twin of the one that the book lists."""
    ranking = book_ranking(position)
    own = [each for each in SYMMETRIES if ranking and each.position(position) == position]
    lines = ((line, each) for line in (ranking.lines if ranking else ()) for each in own)
    return next(
        (turned_line(line, each) for line, each in lines if each.move(line.move) == move), None
    )
