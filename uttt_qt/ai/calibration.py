"""Turns the search's estimates into points that are true to how its games end.

The network learns from quick games. Against better play a small lead is worth less, above all
under the standard rules, where it is mostly held to a draw; a large one is worth more.
"""

import numpy as np

from uttt_qt.ai.scores import DECIDED, ESTIMATE_LIMIT

# Fitted to self-play, and checked on other games by benchmarks/calibration.py.
_SEARCHED = (0, 100, 200, 350, 550, 900, ESTIMATE_LIMIT)
_STANDARD = (0, 58, 115, 347, 661, 1089, ESTIMATE_LIMIT)
_MOST_BOARDS = (0, 90, 150, 298, 520, 1000, ESTIMATE_LIMIT)


def stated_points(score: int, most_boards: bool) -> int:
    if abs(score) > DECIDED:
        return score
    size = round(
        float(np.interp(abs(score), _SEARCHED, _MOST_BOARDS if most_boards else _STANDARD))
    )
    return size if score > 0 else -size
