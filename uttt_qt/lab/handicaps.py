"""Measures what each head start is worth: how much stronger an opponent it makes even."""

import statistics
from pathlib import Path

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.lab.ladder import LevelPlayer, write_table
from uttt_qt.lab.match import Entrant, play_game
from uttt_qt.players.glicko import expected_points
from uttt_qt.players.level_ratings import even_match, level_rating
from uttt_qt.rules import Game, Mark, Position, format_position, parse_position
from uttt_qt.rules.terms import points_for

# The levels that get each head start. `points` is the mean of the weakest five.
_WEAKEST = LADDER[:5]
TAKERS = (*_WEAKEST, Level.MEDIUM, Level.LEVEL_11)
# The boards in which X has a corner cell, those in which it has the centre, and those it has won.
_STARTS = (
    ("2", "", ""),
    ("", "1", ""),
    ("7", "1", ""),
    ("", "19", ""),
    ("7", "19", ""),
    ("", "137", ""),
    ("9", "137", ""),
    ("", "1379", ""),
    ("5", "1379", ""),
    ("", "13579", ""),
    ("", "123579", ""),
    ("", "1235789", ""),
    ("", "123456789", ""),
    ("", "1379", "5"),
    ("", "12379", "5"),
    ("4", "12379", "5"),
    ("", "123789", "5"),
    ("4", "123789", "5"),
    ("46", "123789", "5"),
    ("", "1234789", "5"),
    ("", "23789", "15"),
)
Worths = dict[Level, int]


def _position(corners: str, centres: str, won: str) -> Position:
    cells = {"x........": corners, "....x....": centres, "x...x...x": won}
    boards = (
        next((marks for marks, where in cells.items() if board in where), "." * 9)
        for board in "123456789"
    )
    return parse_position(f"{'/'.join(boards)} x -")


def even_rating(start: Position, taker: Level, guess: float, games: int, seed: int) -> float:
    """By Robbins and Monro's search, each game against the level nearest to the estimate.

    Only even games tell: far apart, the levels score more than their ratings say.
    """
    x, rating = Entrant(taker.value, LevelPlayer(taker, seed), ""), guess
    opponents: dict[Level, Entrant] = {}
    for number in range(games):
        # Master thinks for a second a move, and so would take hours.
        level = even_match(min(rating, level_rating(LADDER[-2])))
        if level not in opponents:
            opponents[level] = Entrant(level.value, LevelPlayer(level, seed + level.number), "")
        outcome = play_game(Game(start), x, opponents[level]).outcome
        assert outcome
        surprise = points_for(Mark.X, outcome) - expected_points(rating, level_rating(level))
        rating += surprise * 1100 / (number + 6)
    return rating


def _worths(starts: list[Position], games: int, seed: int, taker: Level) -> list[int]:
    """A level that has passed Master gets no larger start, since nobody is left to play it."""
    rating, worths = float(level_rating(taker)), []
    for place, start in enumerate(starts):
        if rating >= level_rating(Level.MASTER) and taker is not TAKERS[0]:
            break
        own_seed = 100_000 * seed + 2000 * place + 20 * taker.number
        rating = even_rating(start, taker, rating + 50, games, own_seed)
        worths.append(round(rating - level_rating(taker)))
        print(f"{taker.value}, head start {place + 1}: {worths[-1]}", flush=True)
    return worths


def measure(games: int, seed: int) -> list[tuple[Position, Worths]]:
    starts = [_position(*each) for each in _STARTS]
    columns = {level: _worths(starts, games, seed, level) for level in TAKERS}
    return [
        (start, {level: worths[place] for level, worths in columns.items() if place < len(worths)})
        for place, start in enumerate(starts)
    ]


def write_handicaps(measured: list[tuple[Position, Worths]], path: Path) -> None:
    def points(worths: Worths) -> int:
        return round(statistics.fmean(worths[at] for at in _WEAKEST if at in worths))

    rows: list[tuple[object, ...]] = [("position", "points", *(level.value for level in TAKERS))]
    for start, worths in sorted(measured, key=lambda each: points(each[1])):
        rows.append(
            (format_position(start), points(worths), *(worths.get(at, "") for at in TAKERS))
        )
    write_table(rows, path)
