"""Alpha-beta below the root.

The network scores every move before it is searched. That orders the moves, and sets their depth:
the later a move comes and the further its estimate falls short, the less depth it is given.
No move is ever dropped, and an estimate never passes for a result, so a won score is a proof.
"""

import numpy as np
from numba import int64

from uttt_qt.engine.features import FREE
from uttt_qt.engine.kernel.board import (
    DRAWS,
    GOES_ON,
    PLY_MASK,
    catch_up_sums,
    key_after,
    key_if_sent,
    list_moves,
    pattern_after,
    play,
    position_key,
    sent_after,
    verdict,
)
from uttt_qt.engine.kernel.corrections import best_guess, learn
from uttt_qt.engine.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.engine.kernel.memo import line_of, prefetch_row
from uttt_qt.engine.kernel.memory import load_flag, lowest_bit, prefetch
from uttt_qt.engine.kernel.ordering import clear_queue, enqueue, take_best
from uttt_qt.engine.kernel.reductions import PLY, reduction
from uttt_qt.engine.kernel.state import MAX_PLY, MOVER, NO_MOVE, WAITER, Struct
from uttt_qt.engine.kernel.table import (
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    PROVEN_DEPTH,
    bucket_of,
    probe,
    store,
    stored_bound,
    stored_depth,
    stored_move,
    stored_score,
)
from uttt_qt.engine.patterns import HAS_LINE
from uttt_qt.engine.scores import DECIDED, WIN

INFINITY = WIN + 1
# These are depths. With no more than the first left, a move is estimated but not searched.
_TOO_SHALLOW = 4
_COST_OF_AN_ONLY_MOVE, _COST_OF_A_FREE_CHOICE = 12, 4
_AS_GOOD_AS_FULL = 11
_WORTH_A_MIDDLE_STEP = 108
# With no more than this left, a position is seldom in the memo, and will need its sums.
_LIKELY_NEW = 3 * PLY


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
def _prefetch_after(s: Struct, ply: int, move: int) -> None:
    after = pattern_after(s, ply, move)
    key = key_after(s, ply, move >> 4, after, sent_after(s, ply, move, after))
    prefetch(bucket_of(s, key))
    prefetch(line_of(s, key))


@inlined
def _work_ahead(s: Struct, net: Struct, ply: int, depth: int) -> None:
    """Use the time for which the table's entry is on its way from memory."""
    boards = np.int64(s.open[ply]) if s.required[ply] == FREE else 0
    while boards:
        prefetch(line_of(s, key_if_sent(s, ply, lowest_bit(boards))))
        boards &= boards - 1
    if depth <= _LIKELY_NEW:
        catch_up_sums(s, net, ply, WAITER)


@inlined
def _put_first(s: Struct, ply: int, count: int, move: int) -> bool:
    for index in range(count):
        if s.moves[ply, index] == move:
            s.moves[ply, index] = s.moves[ply, 0]
            s.moves[ply, 0] = move
            return True
    return False


@compiled(int64(STATE, NETWORK, int64, int64, int64, int64))
def search(s: Struct, net: Struct, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The fail-soft score of an unfinished position. Meaningless once `s.stopped` is set."""
    ply &= PLY_MASK
    if s.stopped or s.nodes >= s.node_limit or load_flag(s.stop_address):
        s.stopped = True
        return 0
    s.proven = True
    if _is_held_to_a_draw(s, ply, alpha, beta):
        return 0
    if alpha >= WIN - ply - 1:
        return WIN - ply - 1

    depth, key = max(depth, PLY), position_key(s, ply)
    count = list_moves(s, ply)
    _work_ahead(s, net, ply, depth)
    word = probe(s, key)
    score = stored_score(word, ply)
    if _table_settles(word, score, depth, alpha, beta):
        # "Wins within n" is a proof at any depth; "wins no sooner" is only what the search saw.
        shows_a_win = score > DECIDED if score >= beta else score < -DECIDED
        s.proven = stored_depth(word) == PROVEN_DEPTH or shows_a_win
        return score

    best, best_move, floor, all_proven = -INFINITY, stored_move(word), alpha, True
    # The table's move often refutes the position before any other has to be estimated.
    unsorted = int(best_move != NO_MOVE and _put_first(s, ply, count, best_move))
    full_depth = depth - (PLY if count > 1 else _COST_OF_AN_ONLY_MOVE)
    full_depth -= (s.required[ply] == FREE) * _COST_OF_A_FREE_CHOICE
    is_leaf = full_depth <= _TOO_SHALLOW or ply + 3 >= MAX_PLY
    if is_leaf:
        unsorted = count
    best_estimate = -INFINITY
    for order in range(count):
        if order == unsorted:
            clear_queue(s, ply, count)
            for index in range(order, count):
                prefetch_row(s, net, ply, s.moves[ply, index])
            for index in range(order, count):
                enqueue(s, ply, index, best_guess(s, net, ply, s.moves[ply, index]))
        if order < unsorted:
            index, guess = order, best_guess(s, net, ply, s.moves[ply, order])
        else:
            index, guess = take_best(s, ply, count)
        move, score, best_estimate = s.moves[ply, index], guess, max(best_estimate, guess)

        if not is_final(s, ply, move, guess) and not is_leaf:
            trial_depth = full_depth
            if order:
                trial_depth -= reduction(s, ply, depth, order, alpha, guess, best_estimate)
            if trial_depth <= _TOO_SHALLOW and guess <= alpha:
                # Its estimate stands, and so do those of the moves behind it, which are no higher.
                best, all_proven = max(best, guess), False
                break
            _prefetch_after(s, ply, move)
            play(s, net, ply, move)
            needs_search = True
            if order and trial_depth > _TOO_SHALLOW:
                # A cheap test first. Only a surprise earns a later move the full search.
                score = -search(s, net, ply + 1, trial_depth, -alpha - 1, -alpha)
                is_sure = s.proven or trial_depth >= full_depth - _AS_GOOD_AS_FULL
                needs_search = score > alpha and not (is_sure and score >= beta)
                if needs_search and full_depth - trial_depth > _WORTH_A_MIDDLE_STEP:
                    middle = (trial_depth + full_depth) >> 1
                    score = -search(s, net, ply + 1, middle, -alpha - 1, -alpha)
                    needs_search = score > alpha
            if needs_search:
                score = -search(s, net, ply + 1, full_depth, -beta, -alpha)
            if s.stopped:
                return 0
            # A bound shows an error only if the guess lies on its wrong side.
            if score > max(guess, alpha) or score < min(guess, beta):
                learn(s, ply, move, score - guess, trial_depth)

        if score >= beta:
            if not s.proven and score < DECIDED and beta > -DECIDED:
                score -= (
                    score - beta
                ) >> 2  # The first move to pass the bar tends to be flattered.
            store(s, key, ply, move, depth, AT_LEAST, score)
            return score
        all_proven &= s.proven != 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move

    s.proven = all_proven
    store(s, key, ply, best_move, depth, EXACTLY if best > floor else AT_MOST, best)
    return best
