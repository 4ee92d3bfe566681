"""The engine's speed, and a node count that changes only when its behaviour does."""

import time
from collections.abc import Iterator
from contextlib import closing

from uttt_qt.engine.limits import Limits
from uttt_qt.lab.contestants import open_contestant
from uttt_qt.lab.match import random_openings
from uttt_qt.rules import Game, Rules

_RULES = Rules(most_boards=True)
_OPENING_LENGTHS = (4, 8, 12, 16, 20, 24, 28, 32)
_RACE = "movetime 500"


def _games() -> list[Game]:
    return [next(random_openings(_RULES, length, seed=length)) for length in _OPENING_LENGTHS]


def fingerprint(depth: int) -> tuple[int, float]:
    """The nodes that the bench positions take to search to this depth, and the seconds."""
    from uttt_qt.engine.engine import Engine

    engine, reports = Engine(), []
    for game in _games():
        engine.forget()
        reports.append(engine.search(game.position, Limits(depth=depth)))
    return sum(report.nodes for report in reports), sum(report.seconds for report in reports)


def race(names: list[str]) -> Iterator[tuple[str, float]]:
    """Each contestant's nodes a second on the bench positions, all timed from outside."""
    for name in names:
        nodes, seconds = 0, 0.0
        with closing(open_contestant(name, _RULES, seed=0)) as contestant:
            for game in _games():
                contestant.new_game()
                started = time.perf_counter()
                contestant.choose(game, _RACE)
                nodes, seconds = nodes + contestant.nodes, seconds + time.perf_counter() - started
        yield name, nodes / seconds
