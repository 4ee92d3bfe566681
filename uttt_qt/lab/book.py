"""Makes the opening book: it searches the positions at its edge, and passes their scores back."""

import functools
import gzip
import queue
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tqdm import tqdm

from uttt_qt.coach.lines import leading_to
from uttt_qt.engine.analysis import analyse, turned_line
from uttt_qt.engine.book import ALL_PLIES, SOUND_PLIES, Book, format_row
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Move, Position, Rules
from uttt_qt.rules.position import count_marks
from uttt_qt.rules.symmetry import Symmetry, standard_form, twins, twins_of

Rankings = dict[Position, Sequence[Line]]


class Scope(NamedTuple):
    """Every position to `all_plies`, and the sound lines to `sound_plies`.

    A line is sound while all its moves together give away no more than `slack`. After any first
    move, so is best play.
    """

    all_plies: int = ALL_PLIES
    sound_plies: int = SOUND_PLIES
    slack: float = 0.03


@functools.cache
def _successors(position: Position) -> dict[Move, tuple[Position, Symmetry]]:
    """Each in its standard form, with the way back from that."""
    reached = {move: position.play(move) for move in twins(position)}
    forms = {move: standard_form(after) for move, after in reached.items()}
    return {move: (form.position(reached[move]), form.inverse) for move, form in forms.items()}


def _layers(rules: Rules, plies: int) -> list[set[Position]]:
    layers = [{Position(rules=rules)}]
    for _ply in range(plies):
        layers.append({after for each in layers[-1] for after, _back in _successors(each).values()})
    return layers


def _passed_back(searched: Rankings, inner: Iterable[Position]) -> Rankings:
    """A move that leads to a position of the book is worth what that position is."""
    book: Rankings = {}
    for position in sorted({*searched, *inner}, key=count_marks, reverse=True):
        lines = {line.move: line for line in searched.get(position, ())}
        for move, (after, back) in _successors(position).items():
            if replies := book.get(after):
                lines[move] = leading_to(move, turned_line(replies[0], back))
        book[position] = sorted(lines.values(), key=lambda line: (-line.score.value, line.move))
    return book


def sound_positions(
    lines_of: Callable[[Position], Sequence[Line] | None], rules: Rules, scope: Scope
) -> set[Position]:
    """As far as the book shows them, which is one ply past its edge."""
    spare = {Position(rules=rules): scope.slack}
    reached = set(spare)
    for ply in range(scope.sound_plies):
        before, spare = spare, {}
        for position, allowed in before.items():
            for line in (lines := lines_of(position) or ()):
                left = allowed - (lines[0].score.chance - line.score.chance)
                if left >= 0 or not ply:
                    after = _successors(position)[line.move][0]
                    spare[after] = max(left, spare.get(after, 0))
        reached |= spare.keys()
    return reached


class Searches:
    """Each search is added to the `journal` as it ends, so that a run can be resumed.

    The `nodes` of a position are shared among so many of its mirror images.
    """

    def __init__(self, journal: Path, nodes: int, views: int, threads: int) -> None:
        self._journal, self._views, self._threads = journal, views, threads
        self._limits = Limits(nodes=max(1, nodes // views))
        self._engines: queue.SimpleQueue[Engine] = queue.SimpleQueue()
        for _thread in range(threads):
            self._engines.put(Engine(megabytes=64))

    def rank(self, positions: set[Position]) -> Rankings:
        with self._journal.open("a+", encoding="utf-8") as journal:
            journal.seek(0)
            done = Book(journal.read())
            found: Rankings = {position: done.lines(position) for position in positions}
            wanted = [position for position, lines in found.items() if not lines]
            with ThreadPoolExecutor(self._threads) as pool:
                rows = tqdm(pool.map(self._search, wanted), total=len(wanted), disable=None)
                for position, row in zip(wanted, rows, strict=True):
                    print(row, end="", file=journal, flush=True)
                    found[position] = Book(row).lines(position)
        return found

    def _search(self, position: Position) -> str:
        engine = self._engines.get()
        opinions: dict[Move, list[Line]] = defaultdict(list)
        for view in range(self._views):
            for line in analyse(engine, position, self._limits, view=view, rank_all=True).lines:
                opinions[min(twins_of(position, line.move))].append(line)
        self._engines.put(engine)
        lines = sorted(map(_mean, opinions.values()), key=lambda line: -line.score.value)
        return format_row(position, lines)


def _mean(lines: Sequence[Line]) -> Line:
    value, draw = fmean(it.score.value for it in lines), fmean(it.score.draw for it in lines)
    return replace(lines[0], score=Score(round(value), draw=draw))


def make_book(rules: Rules, scope: Scope, searches: Searches) -> Rankings:
    """Each new search can change which lines are sound, so this goes on until none is missing."""
    *inner, wanted = _layers(rules, scope.all_plies)
    searched: Rankings = {}
    while True:
        searched |= searches.rank(wanted)
        book = _passed_back(searched, set[Position]().union(*inner))
        if not (wanted := sound_positions(book.get, rules, scope) - book.keys()):
            return book


def write_book(book: Rankings, path: Path) -> None:
    text = "".join(sorted(format_row(position, lines) for position, lines in book.items()))
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
