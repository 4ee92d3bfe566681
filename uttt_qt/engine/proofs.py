"""Puts the solver's questions to the root's moves, and decides when they are worth asking."""

import numpy as np

from uttt_qt.engine.kernel.state import NO_WIN, Struct
from uttt_qt.engine.native import calls
from uttt_qt.engine.scores import DECIDED, WIN

# A proof usually costs _GROWTH_PER_CELL ** cells * _BASE_COST nodes. A lead makes it as much
# cheaper as one empty cell fewer, for each so many points.
_GROWTH_PER_CELL, _BASE_COST = 1.45, 0.2
_POINTS_PER_CELL, _MOST_CELLS_SAVED = 200, 8
# The solver joins in once the search has spent this share of that cost, and enough to choose well
# among moves that all draw. It stays out if the whole budget is less than the second share.
_HEAD_START, _LEAST_BUDGET = 1 / 40, 1 / 4
_LEAST_NODES = 30_000
# No search is long enough to solve more empty cells than this.
_MOST_CELLS = 60


class _UnfinishedError(Exception):
    """The solver ran out of nodes, or was stopped."""


def can_solve(state: Struct) -> bool:
    is_standard = not (state["most_boards"] or state["clear_board"] or state["clear_all"])
    return is_standard and int(state["empty_cells"][0]) <= _MOST_CELLS


def is_within_reach(state: Struct, nodes_searched: int, budget: int) -> bool:
    saved = min(_MOST_CELLS_SAVED, abs(int(state["root_scores"][0])) // _POINTS_PER_CELL)
    cost = _BASE_COST * _GROWTH_PER_CELL ** (int(state["empty_cells"][0]) - saved)
    is_due = nodes_searched >= max(_LEAST_NODES, cost * _HEAD_START)
    return can_solve(state) and is_due and budget >= cost * _LEAST_BUDGET


def _win_length(state: Struct, net: Struct, index: int, for_mover: bool) -> int:
    """The plies within which one side wins after a root move, that move included, or NO_WIN."""
    calls.play(state, net, 0, int(state["root_moves"][index]))
    answer = calls.solve(state, net, 1, int(not for_mover))
    if state["stopped"]:
        state["stopped"] = False
        raise _UnfinishedError
    return NO_WIN if answer == NO_WIN else answer + 1


def _exact_score(state: Struct, net: Struct, index: int, only_a_win_matters: bool) -> int:
    """A root move's result. If only a win matters, a loss may be given as a draw."""
    score = int(state["root_scores"][index])
    if state["root_proven"][index]:
        return score
    for for_mover in (True,) if only_a_win_matters else (score > 0, score <= 0):
        if (length := _win_length(state, net, index, for_mover)) != NO_WIN:
            return WIN - length if for_mover else length - WIN
    return 0


def _note(state: Struct, index: int, score: int) -> None:
    state["root_scores"][index], state["root_proven"][index] = score, True


def _reorder(state: Struct, keys: Struct) -> None:
    """Sort the root's moves by these keys, highest first."""
    order = np.argsort(-keys.astype(int), kind="stable")
    for field in ("root_moves", "root_scores", "root_proven"):
        state[field][: len(order)] = state[field][order]


def recall_wins(state: Struct, net: Struct) -> None:
    """Take up wins that earlier searches solved, so that a promised win keeps getting nearer."""
    scores = state["root_scores"][: state["root_count"]]
    state["node_limit"] = 0
    for index in np.flatnonzero(state["root_proven"][: len(scores)] == 0).tolist():
        try:
            _note_if_decided(state, index, _exact_score(state, net, index, True))
        except _UnfinishedError:
            continue
    _reorder(state, scores * (scores > DECIDED))


def _note_if_decided(state: Struct, index: int, score: int) -> None:
    if score:
        _note(state, index, score)


def prove_best(state: Struct, net: Struct) -> None:
    """Solve the position, as far as the node limit allows. Of equal moves, the first is kept."""
    scores = state["root_scores"][: state["root_count"]]
    drawing = None
    try:
        for index in range(len(scores)):
            score = _exact_score(state, net, index, only_a_win_matters=drawing is not None)
            _note_if_decided(state, index, score)
            if score > 0:
                break
            if score == 0 and drawing is None:
                drawing = index
        else:
            if drawing is not None:
                _note(state, drawing, 0)
                state["solved"] = True
    except _UnfinishedError:
        pass
    # Wins go first, then the move known to hold a draw, and losses last.
    keys = scores * (abs(scores) > DECIDED)
    if drawing is not None:
        keys[drawing] = 1
    _reorder(state, keys)


def prove_all(state: Struct, net: Struct) -> None:
    """Solve each move in turn, as far as the node limit allows."""
    scores = state["root_scores"][: state["root_count"]]
    try:
        for index in range(len(scores)):
            _note(state, index, _exact_score(state, net, index, only_a_win_matters=False))
        state["solved"] = True
    except _UnfinishedError:
        pass
    _reorder(state, scores)
