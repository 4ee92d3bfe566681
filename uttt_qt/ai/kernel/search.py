"""Alpha-beta below the root.

The network scores every move before it is searched. That orders the moves, and sets their depth:
the later a move comes and the further its estimate falls short, the less depth it is given.
No move is ever dropped, and an estimate never passes for a result, so a won score is a proof.
"""

import numpy as np
from numba import int64

from uttt_qt.ai.kernel.board import (
    DRAWS,
    GOES_ON,
    PLY_MASK,
    estimate,
    list_moves,
    play,
    position_key,
    verdict,
)
from uttt_qt.ai.kernel.jit import compiled, inlined
from uttt_qt.ai.kernel.memory import load_flag
from uttt_qt.ai.kernel.state import MAX_PLY, MOVER, NETWORK, STATE, WAITER, Struct
from uttt_qt.ai.kernel.table import (
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    NO_MOVE,
    PROVEN_DEPTH,
    probe,
    store,
    stored_bound,
    stored_depth,
    stored_move,
    stored_score,
)
from uttt_qt.ai.patterns import HAS_LINE
from uttt_qt.ai.scores import DECIDED, ESTIMATE_LIMIT, WIN

INFINITY = WIN + 1
# Reductions are reckoned in 256ths of a ply. The figures were tuned by matches.
BASE_REDUCTION = 110
PER_LATENESS = 230
MOST_REDUCED, MOST_REDUCED_PER_PLY = 480, 240
# Estimates lie close together early in a game, so there a point counts for more.
PER_POINT = 5
CALM_CELLS, CELLS_TO_DOUBLE = 25, 8
_LOGS = np.log(np.arange(MAX_PLY).clip(1))
_BY_ORDER_AND_DEPTH = np.rint(BASE_REDUCTION + PER_LATENESS * np.outer(_LOGS, _LOGS)).astype(
    np.int16
)


@inlined
def reduction(s: Struct, ply: int, depth: int, order: int, shortfall: int) -> int:
    """The plies to leave out for the `order`th move, estimated this far below the best."""
    if depth > 2 * s.empty_cells[ply] and not s.clear_board:
        return 0  # With depth to spare, play every line out: only that can prove a draw.
    if shortfall > 2 * ESTIMATE_LIMIT:
        shortfall = 0  # Measured against a win it says nothing, and would hide a faster one.
    weight = CELLS_TO_DOUBLE + max(0, s.empty_cells[ply] - CALM_CELLS)
    amount = _BY_ORDER_AND_DEPTH[order, depth] + shortfall * PER_POINT * weight // CELLS_TO_DOUBLE
    return max(0, min(amount, MOST_REDUCED + depth * MOST_REDUCED_PER_PLY)) >> 8


@inlined
def is_final(s: Struct, ply: int, move: int, guess: int) -> bool:
    """Whether a move's estimate is all there is to know. If so, `s.proven` is set for it."""
    if abs(guess) > DECIDED:
        s.proven = True
        return True
    result = verdict(s, ply, move)
    s.proven = result == DRAWS
    return result != GOES_ON


@inlined
def _is_held_to_a_draw(s: Struct, ply: int, alpha: int, beta: int) -> bool:
    """A side that can no longer make a line draws at best, which may already settle the window."""
    if s.most_boards or s.clear_board or s.clear_all:
        return False
    mover_cannot = not HAS_LINE[s.winnable[ply, MOVER]]
    waiter_cannot = not HAS_LINE[s.winnable[ply, WAITER]]
    return (mover_cannot and (waiter_cannot or alpha >= 0)) or (waiter_cannot and beta <= 0)


@inlined
def _table_settles(word: int, score: int, depth: int, alpha: int, beta: int) -> bool:
    bound, deep_enough = stored_bound(word), stored_depth(word) >= depth
    if bound & AT_LEAST and score >= beta:
        return deep_enough or score > DECIDED
    if bound & AT_MOST and score <= alpha:
        return deep_enough or score < -DECIDED
    return bound == EXACTLY and stored_depth(word) == PROVEN_DEPTH


@inlined
def _put_first(s: Struct, ply: int, count: int, move: int) -> bool:
    for index in range(count):
        if s.moves[ply, index] == move:
            s.moves[ply, index] = s.moves[ply, 0]
            s.moves[ply, 0] = move
            return True
    return False


@inlined
def _sort_by_estimate(s: Struct, net: Struct, ply: int, first: int, count: int) -> None:
    for index in range(first, count):
        move = s.moves[ply, index]
        guess = estimate(s, net, ply, move)
        place = index
        while place > first and s.estimates[ply, place - 1] < guess:
            s.estimates[ply, place] = s.estimates[ply, place - 1]
            s.moves[ply, place] = s.moves[ply, place - 1]
            place -= 1
        s.estimates[ply, place] = guess
        s.moves[ply, place] = move


@compiled(int64(STATE, NETWORK, int64, int64, int64, int64))
def search(s: Struct, net: Struct, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The fail-soft score of an unfinished position. Meaningless once `s.stopped` is set."""
    ply &= PLY_MASK
    if s.nodes >= s.node_limit or load_flag(s.stop_address):
        s.stopped = True
        return 0
    s.proven = True
    if _is_held_to_a_draw(s, ply, alpha, beta):
        return 0
    if alpha >= WIN - ply - 1:
        return WIN - ply - 1

    key = position_key(s, ply)
    word = probe(s, key)
    score = stored_score(word, ply)
    if _table_settles(word, score, depth, alpha, beta):
        # "Wins within n" is a proof at any depth; "wins no sooner" is only what the search saw.
        shows_a_win = score > DECIDED if score >= beta else score < -DECIDED
        s.proven = stored_depth(word) == PROVEN_DEPTH or shows_a_win
        return score

    count = list_moves(s, ply)
    best, best_move, floor, all_proven = -INFINITY, stored_move(word), alpha, True
    # The table's move often refutes the position before any other has to be estimated.
    unsorted = int(best_move != NO_MOVE and _put_first(s, ply, count, best_move))
    full_depth = 0 if ply + 3 >= MAX_PLY else depth - (count > 1)
    if not full_depth:
        unsorted = count
    for order in range(count):
        if order == unsorted:
            _sort_by_estimate(s, net, ply, order, count)
        move = s.moves[ply, order]
        score = estimate(s, net, ply, move) if order < unsorted else s.estimates[ply, order]

        if not is_final(s, ply, move, score) and full_depth:
            trial_depth = full_depth
            if order:
                trial_depth -= reduction(s, ply, depth, order, alpha - score)
            needs_search = not order or score > alpha
            if trial_depth > 0 or needs_search:
                play(s, net, ply, move)
            if order and trial_depth > 0:
                # A cheap test first. Only a surprise earns a later move the full search.
                score = -search(s, net, ply + 1, trial_depth, -alpha - 1, -alpha)
                is_sure = s.proven or trial_depth == full_depth
                needs_search = score > alpha and not (is_sure and score >= beta)
            if needs_search and not s.stopped:
                score = -search(s, net, ply + 1, full_depth, -beta, -alpha)
            if s.stopped:
                return 0

        if score >= beta:
            store(s, key, ply, move, depth, AT_LEAST, score)
            return score
        all_proven &= s.proven != 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move

    s.proven = all_proven
    store(s, key, ply, best_move, depth, EXACTLY if best > floor else AT_MOST, best)
    return best
