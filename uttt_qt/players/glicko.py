"""A player's rating by Glickman's Glicko, one game at a time, on the scale of the levels."""

import math
from typing import NamedTuple

_Q = math.log(10) / 400
# At the most, a win is worth about one level. At the least, a rating still follows a learner.
MOST_DEVIATION, LEAST_DEVIATION = 300.0, 80.0
# Below the weakest level there is nothing left to measure, and a falling number only discourages.
LOWEST_RATING = 100.0
_DRIFT_IN_A_DAY = 12


class Rating(NamedTuple):
    """`run` counts the latest wins in a row, or is negative for losses."""

    value: float
    deviation: float = MOST_DEVIATION
    run: int = 0


def expected_points(rating: float, opponent: float) -> float:
    return 1 / (1 + math.exp(_Q * (opponent - rating)))


def after_game(
    before: Rating, opponent: float, points: float, idle_days: int = 0, doubt: float = 0
) -> Rating:
    """`doubt` is the deviation of the opponent's rating. A level's has none."""
    weight = 1 / math.sqrt(1 + 3 * (_Q * doubt / math.pi) ** 2)
    drift = _DRIFT_IN_A_DAY * math.sqrt(max(0, idle_days))
    deviation = min(MOST_DEVIATION, math.hypot(before.deviation, drift))
    expected = expected_points(weight * before.value, weight * opponent)
    variance = 1 / (1 / deviation**2 + (_Q * weight) ** 2 * expected * (1 - expected))
    value = max(LOWEST_RATING, before.value + _Q * weight * variance * (points - expected))
    sign = round(2 * points - 1)
    run = before.run + sign if before.run * sign > 0 else sign
    # Plain Glicko grows sure during a run, which is just when the rating is likely to be wrong.
    # A strong newcomer would then need dozens of games to reach a level worth playing.
    is_unsettled = abs(run) > 1 or before == Rating(before.value)
    return Rating(value, deviation if is_unsettled else max(LEAST_DEVIATION, variance**0.5), run)
