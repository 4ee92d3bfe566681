"""What a player's history adds up to."""

import statistics
from collections import Counter
from typing import NamedTuple

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.play.services import Services
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.players.ratings import GameResult
from uttt_qt.players.scores import Tally

RECENT_GAMES = 10


class WinDrawLoss(NamedTuple):
    won: int
    drawn: int
    lost: int


class PlayerProgress(NamedTuple):
    """Oldest first. `ratings` starts before the first rated game. Scores count helped games too."""

    rated: list[GameResult]
    ratings: list[float]
    helped: int
    total: WinDrawLoss
    by_level: dict[Level, WinDrawLoss]
    accuracies: list[float]

    @property
    def games(self) -> int:
        return sum(self.total)

    @property
    def recent_accuracy(self) -> float | None:
        return statistics.fmean(self.accuracies[-RECENT_GAMES:]) if self.accuracies else None

    @property
    def accuracy_trend(self) -> list[float]:
        """For each reviewed game, the mean of the ten up to it."""
        ends = range(1, len(self.accuracies) + 1)
        return [statistics.fmean(self.accuracies[max(0, n - RECENT_GAMES) : n]) for n in ends]


def _score(results: list[GameResult], unrated: Tally) -> WinDrawLoss:
    counts, (won, lost) = Counter(result.points for result in results), unrated.wins
    return WinDrawLoss(counts[1] + won, counts[0.5] + unrated.draws, counts[0] + lost)


def progress_of(services: Services, player: str) -> PlayerProgress:
    history = services.history
    unrated = services.library.index.unrated_tallies(services.players.ids_of(player))
    results, accuracies = history.results(player), history.accuracies(player)
    rated = [result for result in results if result.change is not None]
    start = level_rating(LADDER[0])
    if rated:
        start = round(rated[0].rating.value) - (rated[0].change or 0)
    scores = {
        level: _score(
            [r for r in results if r.level == level.value], unrated.get(level.value, Tally())
        )
        for level in LADDER
    }
    return PlayerProgress(
        rated,
        [start, *(result.rating.value for result in rated)],
        len(results) - len(rated),
        _score(results, sum(unrated.values(), Tally())),
        {level: score for level, score in scores.items() if any(score)},
        [known for result in results if (known := accuracies.get(result.game)) is not None],
    )
