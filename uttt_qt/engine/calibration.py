"""Turns the search's own points into chances of a win, a draw and a loss.

`uttt lab calibrate` fits the table: for each set of rules, the log-odds that the mover goes on to
win, by the empty cells and the score. A loss is a win for the other side, and the rest is a draw.
"""

import functools
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from uttt_qt.engine.scores import DECIDED, ESTIMATE_LIMIT, POINTS_PER_LOGIT, Score
from uttt_qt.rules import Rules
from uttt_qt.rules.house_rules import rules_name
from uttt_qt.system.assets import RESOURCES

ChanceTable = NDArray[np.float64]

SHIPPED = RESOURCES / "chances.tsv"
# The table's rows and columns. Between them it runs straight.
CELLS = (20, 35, 50, 70)
_AHEAD = (40, 100, 170, 260, 380, 600, 1000, ESTIMATE_LIMIT)
POINTS = (*(-points for points in reversed(_AHEAD)), 0, *_AHEAD)


@functools.cache
def read_tables(path: Path = SHIPPED) -> dict[str, ChanceTable]:
    rows = np.loadtxt(path, str, delimiter="\t", skiprows=1)
    return {str(name): rows[rows[:, 0] == name, 2:].astype(float) for name in rows[:, 0]}


@functools.cache
def _log_odds(rules: str, cells: int) -> ChanceTable:
    return np.array([np.interp(cells, CELLS, column) for column in read_tables()[rules].T])


def stated_score(points: int, proven: bool, rules: Rules, cells: int) -> Score:
    if proven or abs(points) > DECIDED:
        return Score(points, proven=True)
    log_odds = np.interp((points, -points), POINTS, _log_odds(rules_name(rules), cells))
    win, loss = (1 / (1 + math.exp(-each)) for each in log_odds)
    draw = max(0, 1 - win - loss)
    value = round(POINTS_PER_LOGIT * math.log((win + draw / 2) / (loss + draw / 2)))
    return Score(max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, value)), draw=round(draw, 4))
