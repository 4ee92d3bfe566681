"""Answers one question exactly, under the standard rules: can the attacker force a line?

Two noes prove a draw. Where the search wants the best move, the solver wants the shortest proof:
a move that leaves few replies and spoils the attacker's lines. Estimates only order its moves.
"""

import numpy as np
from numba import int64

from uttt_qt.ai import patterns
from uttt_qt.ai.features import FREE
from uttt_qt.ai.kernel.board import (
    PLY_MASK,
    key_after,
    list_moves,
    pattern_after,
    play,
    position_key,
    room,
    with_bit,
)
from uttt_qt.ai.kernel.corrections import best_guess
from uttt_qt.ai.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.ai.kernel.memory import load_flag, load_word, prefetch, store_word
from uttt_qt.ai.kernel.ordering import clear_queue, enqueue, take_best
from uttt_qt.ai.kernel.state import CLAIM_SLOTS, MOVER, NO_MOVE, NO_WIN, WAITER, Struct
from uttt_qt.ai.kernel.table import (
    EXACTLY,
    MISSING,
    bucket_of,
    probe,
    store,
    stored_move,
    stored_score,
)
from uttt_qt.ai.patterns import (
    COMPLETING,
    FIRST_OPEN,
    FLIPPED,
    HAS_LINE,
    LOST,
    WINNABLE,
    WINNING_CELLS,
    WON,
)

_UNKNOWN = -1
# Below this many empty cells, neither an estimate nor sharing out the work repays its cost.
_LARGE = 21
_POSTPONED = -1 << 20
# Added to a key, by whether the mover attacks. It keeps the answers apart from the search's scores.
_QUESTION_KEYS = (0x3C6EF372FE94F82B, 0x510E527FADE682D1)
# By whether the position is large and whether the mover attacks, a move's points for halving the
# replies, for halving the attacker's hopes, and for winning a board. Tuned for the fewest nodes.
_POINTS = np.array([[(176, 168, 105), (112, -184, 92)], [(140, 250, 230), (76, -56, 0)]])
# The favourite is the move that the search left in the table.
_FOR_THE_FAVOURITE = 150
_LOG2 = np.rint(64 * np.log2(np.arange(8192).clip(1))).astype(np.int16)


def _board_hopes() -> Struct:
    """A rough chance, in ninths, that the own side wins each pattern: 0 only if it cannot."""
    ways = np.array([0, 1, 0.45, 0.25])[patterns.distances(patterns.cell_ways())].sum(axis=1)
    chances = 8 * (1 - np.exp(-0.25 - 0.4 * ways)) / (1 + 0.12 * ways[FLIPPED])
    hopes = np.where(WINNABLE, np.rint(chances).clip(1, 7), 0)
    hopes[WON] = 9
    return hopes.astype(np.int8)


_HOPE = _board_hopes()


@inlined
def _weigh_lines(s: Struct, ply: int, side: int) -> int:
    """The sum, over lines, of the product of their boards' hopes. Fills `s.board_worth`."""

    def hope(board: int) -> int:
        return np.int64(_HOPE[s.patterns[ply, side, board]])  # type: ignore[return-value]

    a, b, c, d, e, f = hope(0), hope(1), hope(2), hope(3), hope(4), hope(5)
    g, h, i, worth = hope(6), hope(7), hope(8), s.board_worth
    worth[0], worth[1], worth[2] = b * c + d * g + e * i, a * c + e * h, a * b + f * i + e * g
    worth[3], worth[4], worth[5] = e * f + a * g, d * f + b * h + a * i + c * g, d * e + c * i
    worth[6], worth[7], worth[8] = h * i + a * d + e * c, g * i + b * e, g * h + c * f + a * e
    return a * (b * c + d * g + e * i) + e * (d * f + b * h + c * g) + i * (c * f + g * h)


@inlined
def _answer_at_sight(s: Struct, ply: int, attacks: int, board: int, after: int, sent: int) -> int:
    if after == LOST and HAS_LINE[s.won[ply, MOVER] | 1 << board]:
        return 1 if attacks else NO_WIN
    threats = with_bit(s.threats[ply, WAITER], board, WINNING_CELLS[after] != 0)
    if threats & COMPLETING[s.won[ply, WAITER]] & (-1 if sent == FREE else 1 << sent):
        return NO_WIN if attacks else 2
    is_winnable = WINNABLE[FLIPPED[after] if attacks else after]
    winnable = with_bit(s.winnable[ply, MOVER if attacks else WAITER], board, is_winnable)
    return _UNKNOWN if HAS_LINE[winnable] else NO_WIN


@inlined
def _one_ply_earlier(answer: int) -> int:
    return answer + (answer != NO_WIN)


@inlined
def _suits(answer: int, attacks: int) -> bool:
    return (answer != NO_WIN) == attacks


@compiled(int64(STATE, NETWORK, int64, int64))
def solve(s: Struct, net: Struct, ply: int, attacks: int) -> int:
    """The answer for an unfinished position, where `attacks` says if the mover is the attacker.

    It is meaningless once `s.stopped` is set, but what was solved by then stays in the table.
    """
    ply, attacks, first_node = ply & PLY_MASK, attacks & 1, s.nodes
    key = position_key(s, ply) + _QUESTION_KEYS[attacks]
    word = probe(s, key)
    if word != MISSING:
        return stored_score(word, 0)
    if s.nodes >= s.node_limit or load_flag(s.stop_address):
        s.stopped = True
        return NO_WIN
    s.nodes += 2  # A position costs the solver about as much as two estimates.

    is_large, attacker = int(s.empty_cells[ply] >= _LARGE), MOVER if attacks else WAITER
    points, hopes = _POINTS[is_large, attacks], _weigh_lines(s, ply, attacker)
    answer, count, listed = NO_WIN, 0, list_moves(s, ply)
    clear_queue(s, ply, listed)
    for index in range(listed):
        move = s.moves[ply, index] & 255
        board, cell, after = move >> 4 & 15, move & 15, pattern_after(s, ply, move)
        target = after if cell == board else s.patterns[ply, WAITER, cell]
        sent = cell if target >= FIRST_OPEN else FREE
        seen = _answer_at_sight(s, ply, attacks, board, after, sent)
        if seen != _UNKNOWN:
            if _suits(seen, attacks):
                return seen
            answer = max(answer, seen)
            continue
        child_key = key_after(s, ply, board, after, sent) + _QUESTION_KEYS[1 - attacks]
        prefetch(bucket_of(s, child_key))
        before = s.patterns[ply, attacker, board]
        replies = s.empty_cells[ply] + room(after) - room(before) if sent == FREE else room(target)
        change = _HOPE[FLIPPED[after] if attacks else after] - _HOPE[before]
        size = _LOG2[replies & 127] * points[0]
        size += _LOG2[hopes + change * s.board_worth[board] & 8191] * points[1]
        s.moves[ply, count], s.child_keys[ply, count] = move, child_key
        s.priorities[count] = (after == LOST) * points[2] - (size >> 6)
        count += 1

    # A move whose answer is in the table may spare all the others.
    left = 0
    for index in range(count):
        word = probe(s, s.child_keys[ply, index])
        known = _one_ply_earlier(stored_score(word, 0))
        if word == MISSING:
            s.moves[ply, left], s.priorities[left] = s.moves[ply, index], s.priorities[index]
            s.child_keys[ply, left] = s.child_keys[ply, index]
            left += 1
        elif _suits(known, attacks):
            return known
        else:
            answer = max(answer, known)
    favourite = stored_move(probe(s, position_key(s, ply))) if is_large else NO_MOVE
    for index in range(left):
        move, priority = s.moves[ply, index], s.priorities[index]
        if is_large and left > 1:
            priority += best_guess(s, net, ply, move) + (move == favourite) * _FOR_THE_FAVOURITE
        enqueue(s, ply, index, priority)

    shares_work, is_first = is_large and s.claims_address != 0, True
    while left:
        index, priority = take_best(s, ply, count)
        child_key = s.child_keys[ply, index]
        claim = s.claims_address + 8 * (child_key & CLAIM_SLOTS - 1)
        if shares_work:
            # While another thread is on this move, try the others. All help with the first.
            if not is_first and priority != _POSTPONED and load_word(claim) == child_key:
                enqueue(s, ply, index, _POSTPONED)
                continue
            store_word(claim, child_key)
        play(s, net, ply, s.moves[ply, index])
        found = _one_ply_earlier(solve(s, net, ply + 1, 1 - attacks))
        if shares_work:
            store_word(claim, 0)
        if s.stopped:
            return NO_WIN
        if _suits(found, attacks):
            answer = found
            break
        answer, left, is_first = max(answer, found), left - 1, False

    # The table keeps what was costly, so the work done stands in for a depth.
    work = s.nodes - first_node
    effort = _LOG2[min(work, 8191)] + _LOG2[min(work >> 13, 8191)] >> 2
    store(s, key, 0, NO_MOVE, effort, EXACTLY, answer)
    return answer
