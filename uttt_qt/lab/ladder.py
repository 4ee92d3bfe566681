"""Plays each level against the one below, and turns the scores into ratings."""

import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from uttt_qt.engine import network
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import LADDER, STYLES, Level, choose_move
from uttt_qt.errors import UtttError
from uttt_qt.lab.contestants import Contestant
from uttt_qt.lab.match import Entrant, MatchScore, elo, play_match, random_openings
from uttt_qt.rules import Game, Move, Rules
from uttt_qt.system.folders import write_atomically

LOWEST_RATING = 200
# A step up must be felt, and must not be a wall.
LEAST_SCORE, MOST_SCORE = 0.58, 0.80
_COLUMNS = ("level", "rating", "won", "drawn", "lost", "fingerprint")


class Rung(NamedTuple):
    """A level, and how it did against the one below."""

    level: Level
    standing: MatchScore
    entry: Entrant


class LevelPlayer(Contestant):
    def __init__(self, level: Level, seed: int) -> None:
        super().__init__(seed)
        self.level = level
        self._engine = Engine()

    def new_game(self) -> None:
        self._engine.forget()

    def choose(self, game: Game, limit: str) -> Move:
        return choose_move(self._engine, game.position, self.level, self._rng).best.move


def fingerprint(level: Level) -> str:
    """Changes with the network, and with the level's style."""
    return (
        f"{zlib.crc32(repr(STYLES[level]).encode(), zlib.crc32(network.SHIPPED.read_bytes())):08x}"
    )


def climb(games: int, master_games: int, seed: int) -> Iterator[Rung]:
    """From the empty board under the standard rules, as a player meets them."""
    for below, level in pairwise(LADDER):
        upper, lower = (
            Entrant(each.value, LevelPlayer(each, 100 * seed + 2 * level.number + place), "")
            for place, each in enumerate((level, below))
        )
        count = master_games if level is Level.MASTER else games
        yield Rung(level, play_match(upper, lower, random_openings(Rules(), 0, seed), count), upper)


def write_ratings(rungs: list[Rung], path: Path) -> None:
    if broken := [
        r.level.value for r in rungs if not LEAST_SCORE <= r.standing.score <= MOST_SCORE
    ]:
        raise UtttError(
            f"The step to {', '.join(broken)} is not between {LEAST_SCORE:.0%} and "
            f"{MOST_SCORE:.0%}, so no ratings were written. Change STYLES in engine/levels.py."
        )
    rating = float(LOWEST_RATING)
    rows: list[tuple[object, ...]] = [_COLUMNS]
    rows.append((LADDER[0].value, LOWEST_RATING, "", "", "", fingerprint(LADDER[0])))
    for level, standing, _entry in rungs:
        rating += elo(standing.score)
        results = (standing.points.count(points) for points in (1, 0.5, 0))
        rows.append((level.value, round(rating / 10) * 10, *results, fingerprint(level)))
    write_table(rows, path)


def write_table(rows: list[tuple[object, ...]], path: Path) -> None:
    write_atomically(path, "".join("\t".join(map(str, row)) + "\n" for row in rows).encode())
