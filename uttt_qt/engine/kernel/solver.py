"""Answers one question exactly, under the standard rules: can the attacker force a line?

Two noes prove a draw. It learns nothing as it goes, so an answer depends on the position alone.
"""

import numpy as np
from numba import int64

from uttt_qt.engine.features import FREE
from uttt_qt.engine.kernel.board import PLY_MASK, pattern_key, play, scramble
from uttt_qt.engine.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.engine.kernel.memory import load_flag, load_word, lowest_bit, prefetch, store_word
from uttt_qt.engine.kernel.ordering import clear_queue, enqueue, take_best
from uttt_qt.engine.kernel.solver_board import (
    AFTER,
    HOPEFUL,
    OPEN,
    boards_sent_to,
    boards_with,
    cells_of,
    count_cells,
    deciding_boards,
    traits_of,
)
from uttt_qt.engine.kernel.solver_order import LARGE, LOG2, queue_moves
from uttt_qt.engine.kernel.state import CLAIM_SLOTS, MOVER, NO_MOVE, NO_WIN, WAITER, Struct
from uttt_qt.engine.kernel.table import EXACTLY, MISSING, bucket_of, probe, store, stored_score
from uttt_qt.engine.patterns import EMPTY_CELLS, HAS_LINE
from uttt_qt.rules.grid import FULL

# With fewer empty cells, solving a position again is quicker than fetching its answer.
_WORTH_STORING = 15
_POSTPONED = -1 << 20


@inlined
def _question_key(key: int, attacks: int, boards: int) -> int:
    """Unlike any key of the search, so that answers and scores share the table."""
    return key + scramble(~(boards << 1 | attacks))


@inlined
def _list_moves(s: Struct, ply: int, attacks: int, traits: int, boards: int) -> int:
    """Fill `s.moves[ply]` with those that the opponent cannot refute at once."""
    count = 0
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        pattern = s.solver_patterns[board]
        others, empty = traits ^ traits_of(board, pattern), np.int64(EMPTY_CELLS[pattern])
        while empty:
            cell = lowest_bit(empty)
            empty &= empty - 1
            now = others | traits_of(board, AFTER[attacks, pattern, cell & 15])
            is_safe = deciding_boards(now, 1 - attacks) & boards_sent_to(now, cell) == 0
            s.moves[ply, count & 127] = board << 4 | cell
            count += is_safe & HAS_LINE[boards_with(now, HOPEFUL)]
    return count


@compiled(int64(STATE, NETWORK, int64, int64, int64, int64, int64, int64))
def _answer(
    s: Struct, net: Struct, ply: int, attacks: int, boards: int, traits: int, cells: int, key: int
) -> int:
    """For a mover who may play in `boards`, and cannot settle the question with one move."""
    ply, attacks, first_node = ply & PLY_MASK, attacks & 1, s.nodes
    empty, question = count_cells(cells, FULL), _question_key(key, attacks, boards)
    if empty >= _WORTH_STORING:
        prefetch(bucket_of(s, question))
    count = _list_moves(s, ply, attacks, traits, boards)
    # A defender with no safe move loses to the next one.
    answer = NO_WIN if attacks else 2
    if not count and s.nodes < s.node_limit:
        return answer
    word = probe(s, question) if empty >= _WORTH_STORING else MISSING
    if word != MISSING:
        return stored_score(word, 0)
    if s.nodes >= s.node_limit or load_flag(s.stop_address):
        s.stopped = True
        return NO_WIN
    s.nodes += 2  # With the positions that end above, it costs about as much as two estimates.

    if count > 1:
        clear_queue(s, ply, count)
        queue_moves(s, net, ply, attacks, traits, cells, count)
    shares_work, left = empty >= LARGE and s.claims_address != 0, count
    while left:
        index, priority = take_best(s, ply, count) if count > 1 else (0, 0)
        move = s.moves[ply, index]
        board, cell = move >> 4 & 15, move & 15
        before = s.solver_patterns[board]
        after = AFTER[attacks, before, cell]
        claimed = question + move
        claim = s.claims_address + 8 * (claimed & CLAIM_SLOTS - 1)
        if shares_work:
            # While another thread is on this move, try the others. All help with the first.
            if left < count and priority != _POSTPONED and load_word(claim) == claimed:
                enqueue(s, ply, index, _POSTPONED)
                continue
            store_word(claim, claimed)
        if empty > LARGE:
            play(s, net, ply, move)  # Only estimates need the search's view of the board.
        s.solver_patterns[board] = after
        now = traits ^ traits_of(board, before) ^ traits_of(board, after)
        found = _answer(
            s,
            net,
            ply + 1,
            1 - attacks,
            boards_sent_to(now, cell),
            now,
            cells - cells_of(before) + cells_of(after),
            key ^ pattern_key(board, before) ^ pattern_key(board, after),
        )
        s.solver_patterns[board] = before
        if shares_work:
            store_word(claim, 0)
        if s.stopped:
            return NO_WIN
        found += found != NO_WIN
        if (found != NO_WIN) == attacks:
            answer = found
            break
        answer, left = max(answer, found), left - 1

    if empty >= _WORTH_STORING:
        # The table keeps what was costly, so the work done stands in for a depth.
        work = s.nodes - first_node
        effort = LOG2[min(work, 8191)] + LOG2[min(work >> 13, 8191)] >> 2
        store(s, question, 0, NO_MOVE, effort, EXACTLY, answer)
    return answer


@compiled(int64(STATE, NETWORK, int64, int64))
def solve(s: Struct, net: Struct, ply: int, attacks: int) -> int:
    """The answer for an unfinished position, where `attacks` says if the mover is the attacker.

    It is meaningless once `s.stopped` is set, but what was solved by then stays in the table.
    With no nodes left, it finds no win but those in the table.
    """
    attacker, traits, cells = MOVER if attacks else WAITER, 0, 0
    for board in range(9):
        pattern = s.solver_patterns[board] = s.patterns[ply, attacker, board]
        traits, cells = traits | traits_of(board, pattern), cells + cells_of(pattern)
    boards = boards_with(traits, OPEN) if s.required[ply] == FREE else 1 << s.required[ply]
    if not HAS_LINE[boards_with(traits, HOPEFUL)]:
        return NO_WIN
    if deciding_boards(traits, attacks) & boards:
        return 1 if attacks else NO_WIN
    answer: int = _answer(s, net, ply, attacks, boards, traits, cells, s.keys[ply, attacker])
    return answer
