"""Fits the chances of a win, a draw and a loss to games that the engine plays out."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from uttt_qt.engine.calibration import CELLS, POINTS, ChanceTable, read_tables
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import POINTS_PER_LOGIT, Score
from uttt_qt.lab.match import random_openings
from uttt_qt.rules import Rules
from uttt_qt.rules.game import CLEARINGS_BEFORE_DRAW_OFFER
from uttt_qt.rules.house_rules import rules_name
from uttt_qt.rules.terms import points_for
from uttt_qt.system.folders import write_atomically

# The nodes of each move. Under the standard rules, deeper play holds far more leads to a draw.
STANDARD_NODES, OTHER_NODES = 30_000, 5000
# Random moves first make the uneven positions that people's games are full of.
MOST_RANDOM_MOVES = 20
# How strongly the fit keeps a row straight, and the rows alike, where games are few.
_STRAIGHTNESS, _LIKENESS = 3, 1
_NEWTON_STEPS = 30


class Forecast(NamedTuple):
    """An unproven position, and the points that its mover went on to take."""

    game: int
    cells: int
    searched: int
    stated: Score
    result: float


def forecasts(rules: Rules, games: int, seed: int) -> Iterator[Forecast]:
    engine, rng = Engine(), random.Random(seed)
    effort = Limits(nodes=OTHER_NODES if rules.draw_rules else STANDARD_NODES)
    for number in trange(games, unit="game", disable=None):
        opening = random_openings(rules, rng.randint(1, MOST_RANDOM_MOVES), rng.getrandbits(64))
        game, said = next(opening), []
        while not game.outcome:
            position = game.position
            best = choose_move(engine, position, Level.MASTER, rng, limits=effort).best
            if not best.score.proven:
                cells, searched = engine.state["empty_cells"][0], engine.state["root_scores"][0]
                said.append((position.turn, int(cells), int(searched), best.score))
            game = game.play(best.move)
            # Clearing all boards offers a draw too, but such a game is played on.
            if game.steps[-1].idle_clearings > CLEARINGS_BEFORE_DRAW_OFFER:
                game = game.agree_draw()
        for mover, *view in said:
            yield Forecast._make((number, *view, points_for(mover, game.outcome)))


def _shares(values: ChanceTable, knots: tuple[int, ...]) -> ChanceTable:
    """How much of each value falls to each knot, when the table runs straight between them."""
    return np.column_stack([np.interp(values, knots, one) for one in np.eye(len(knots))])


def fit(seen: list[Forecast]) -> ChanceTable:
    """Logistic regression of winning. Each position counts from both sides."""
    sides = [(each.cells, each.searched, each.result == 1) for each in seen]
    sides += [(each.cells, -each.searched, each.result == 0) for each in seen]
    alike, counts = np.unique(sides, axis=0, return_counts=True)
    cells, points, won = alike.T
    shares = _shares(cells, CELLS)[:, :, None] * _shares(points, POINTS)[:, None, :]
    inputs = shares.reshape(len(won), -1)
    slopes = np.diff(np.eye(len(POINTS)), axis=0) / np.diff(POINTS)[:, None] * POINTS_PER_LOGIT
    bends = np.kron(np.eye(len(CELLS)), np.diff(slopes, axis=0))
    gaps = np.kron(np.diff(np.eye(len(CELLS)), axis=0), np.eye(len(POINTS)))
    penalty = _STRAIGHTNESS * bends.T @ bends + _LIKENESS * gaps.T @ gaps
    table = np.zeros(inputs.shape[1])
    for _step in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-inputs @ table))
        curvature = inputs.T * (counts * chance * (1 - chance)) @ inputs + penalty
        table -= np.linalg.solve(curvature, inputs.T @ (counts * (chance - won)) + penalty @ table)
    # A higher score must not state less. Exactly 0 stands apart: it is often a line to a draw.
    rows, is_uneven = table.reshape(len(CELLS), -1), np.array(POINTS) != 0
    rows[:, is_uneven] = np.sort(rows[:, is_uneven])
    return rows


def write_table(rules: Rules, table: ChanceTable, path: Path) -> None:
    """The other rules' rows stay as they are."""
    read_tables.cache_clear()
    tables = (read_tables(path) if path.exists() else {}) | {rules_name(rules): table}
    rows: list[tuple[object, ...]] = [("rules", "cells", *POINTS)]
    for name, each in sorted(tables.items()):
        rows += [(name, cells, *row.round(2)) for cells, row in zip(CELLS, each, strict=True)]
    write_atomically(path, "".join("\t".join(map(str, row)) + "\n" for row in rows).encode())
