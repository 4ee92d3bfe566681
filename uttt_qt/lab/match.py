"""A match between two contestants: each opening twice, with the sides swapped."""

import math
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

from tqdm import tqdm

from uttt_qt.lab.contestants import Contestant
from uttt_qt.lab.sprt import Sprt
from uttt_qt.rules import Game, Mark, Position, Record, Rules, format_record
from uttt_qt.rules.terms import points_for

_Z_95 = 1.96


@dataclass
class Entrant:
    """A contestant, what it is allowed for each move, and what it has used."""

    name: str
    contestant: Contestant
    limit: str
    moves: int = 0
    seconds: float = 0
    longest: float = 0

    def play(self, game: Game) -> Game:
        started = time.perf_counter()
        move = self.contestant.choose(game, self.limit)
        spent = time.perf_counter() - started
        self.moves, self.seconds = self.moves + 1, self.seconds + spent
        self.longest = max(self.longest, spent)
        return game.play(move)

    def describe(self) -> str:
        mean = self.seconds / max(1, self.moves) * 1000
        return f"{self.name}: {mean:.1f} ms a move, longest {self.longest * 1000:.0f} ms"


@dataclass
class MatchScore:
    """The first contestant's points in each game, in the order played."""

    points: list[float] = field(default_factory=list)
    different_games: set[tuple[object, ...]] = field(default_factory=set)

    @property
    def score(self) -> float:
        return statistics.fmean(self.points)

    @property
    def pairs(self) -> list[float]:
        """The two games of an opening are not independent, so statistics take their mean."""
        return [(a + b) / 2 for a, b in zip(self.points[::2], self.points[1::2], strict=False)]

    @property
    def interval(self) -> tuple[float, float]:
        """95% confidence."""
        pairs = self.pairs
        if len(pairs) < 2:
            return 0, 1
        # Where every pair ended alike, the rule of three bounds what has not been seen.
        margin = _Z_95 * statistics.stdev(pairs) / math.sqrt(len(pairs)) or 3 / len(self.points)
        return max(0, self.score - margin), min(1, self.score + margin)

    def describe(self) -> str:
        wins, draws, losses = (self.points.count(points) for points in (1, 0.5, 0))
        low, high = self.interval
        return (
            f"+{wins} ={draws} -{losses}  score {self.score:.1%} ({low:.1%} to {high:.1%})  "
            f"Elo {elo(self.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
        )


def elo(score: float) -> float:
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))


def random_openings(rules: Rules, length: int, seed: int) -> Iterator[Game]:
    rng = random.Random(seed)
    while True:
        game = Game(Position(rules=rules))
        while len(game.steps) < length and not game.outcome:
            game = game.play(rng.choice(game.position.legal_moves))
        if not game.outcome:
            yield game


def play_game(opening: Game, x: Entrant, o: Entrant) -> Game:
    game = opening
    for entry in (x, o):
        entry.contestant.new_game()
    while not game.outcome:
        entry = x if game.position.turn is Mark.X else o
        game = game.agree_draw() if game.offers_draw else entry.play(game)
    return game


def play_match(
    first: Entrant,
    second: Entrant,
    openings: Iterator[Game],
    games: int,
    sprt: Sprt | None = None,
    saved: TextIO | None = None,
) -> MatchScore:
    """Each game is `saved` as it ends."""
    standing = MatchScore()
    with tqdm(total=games, unit="game", disable=None) as progress:
        for _pair in range(games // 2):
            opening = next(openings)
            for mark, x, o in ((Mark.X, first, second), (Mark.O, second, first)):
                game = play_game(opening, x, o)
                assert game.outcome
                standing.points.append(points_for(mark, game.outcome))
                standing.different_games.add(tuple(game.events))
                if saved:
                    tags = {"X": x.name, "O": o.name, "Round": str(len(standing.points))}
                    tags["Date"] = time.strftime("%Y.%m.%d")
                    print(format_record(Record(game, tags)), file=saved, flush=True)
                progress.set_postfix_str(f"score {standing.score:.1%}", refresh=False)
                progress.update()
            if sprt and sprt.is_settled(standing.pairs):
                break
    return standing
