"""The rules inside the kernel. A move's code is `board << 4 | cell`."""

import numpy as np
from numba import int64, void

from uttt_qt.engine.features import CLEAR_ALL, CLEAR_BOARD, FREE, RULE
from uttt_qt.engine.kernel.evaluate import evaluate, finish_score, sum_inputs
from uttt_qt.engine.kernel.jit import NETWORK, STATE, compiled, inlined
from uttt_qt.engine.kernel.memory import address_of, load_flag, lowest_bit, store_bytes
from uttt_qt.engine.kernel.state import MAX_PLY, MOVER, WAITER, Struct
from uttt_qt.engine.kernel.vectors import replace_row
from uttt_qt.engine.patterns import (
    AFTER_REPLY,
    BIT_COUNT,
    BLANK,
    COMPLETING,
    DRAWN,
    EMPTY_CELLS,
    FIRST_OPEN,
    FLIPPED,
    HAS_LINE,
    LOST,
    WINNABLE,
    WINNING_CELLS,
    WON,
)
from uttt_qt.engine.scores import WIN
from uttt_qt.rules.grid import FULL

# What a move does to the game, for the side that makes it.
GOES_ON, WINS, LOSES, DRAWS, CLEARS_ALL = range(5)

_FIRST_MULTIPLIER, _SECOND_MULTIPLIER = -0x61C8864680B583EB, 0x2545F4914F6CDD1D
# Masking an index shows the compiler that it is not negative, which spares a check at each use.
PLY_MASK = 127
# Each mask's first eight cells, a byte each, and what puts a board's number into all eight bytes.
_CELL_LISTS = np.array(
    [
        int.from_bytes(bytes(cell for cell in range(9) if mask >> cell & 1)[:8], "little")
        for mask in range(FULL + 1)
    ]
)
_EVERY_BOARD = 0x1010101010101010


@inlined
def scramble(number: int) -> int:
    """A hash key computed on the spot: a table of them would crowd the processor's cache."""
    mixed = np.uint64((number + 1) * _FIRST_MULTIPLIER)
    mixed = np.uint64(np.int64(mixed ^ mixed >> np.uint64(29)) * _SECOND_MULTIPLIER)
    return np.int64(mixed ^ mixed >> np.uint64(32))  # type: ignore[return-value]


@inlined
def pattern_key(board: int, pattern: int) -> int:
    return scramble(pattern << 4 | board)


@inlined
def room(pattern: int) -> int:
    return np.int64(BIT_COUNT[EMPTY_CELLS[pattern]])  # type: ignore[return-value]


@inlined
def key_if_sent(s: Struct, ply: int, board: int) -> int:
    """The position's key, had the mover been sent to this board."""
    key: int = s.keys[ply, MOVER] + board * _SECOND_MULTIPLIER
    return key


@inlined
def key_after(s: Struct, ply: int, board: int, after: int, sent: int) -> int:
    """The next position's key, given one board's new pattern as the next mover will see it."""
    change = pattern_key(board, s.patterns[ply, WAITER, board]) ^ pattern_key(board, after)
    key: int = (s.keys[ply, WAITER] ^ change) + sent * _SECOND_MULTIPLIER
    return key


@inlined
def position_key(s: Struct, ply: int) -> int:
    return key_if_sent(s, ply, s.required[ply])


@compiled(void(STATE, NETWORK, int64))
def refresh(s: Struct, net: Struct, ply: int) -> None:
    """Work out everything about a ply from the mover's patterns."""
    s.open[ply] = s.empty_cells[ply] = 0
    for board in range(9):
        s.empty_cells[ply] += room(s.patterns[ply, MOVER, board])
        s.patterns[ply, WAITER, board] = FLIPPED[s.patterns[ply, MOVER, board]]
        s.open[ply] |= (s.patterns[ply, MOVER, board] >= FIRST_OPEN) << board
    for side in range(2):
        sums = s.sums[ply, side]
        replace_row(sums, net.zero_row, net.zero_row, net.rule_rows[s.most_boards])
        for rule, applies in ((CLEAR_BOARD, s.clear_board), (CLEAR_ALL, s.clear_all)):
            if applies:
                replace_row(sums, sums, net.zero_row, net.rule_rows[rule - RULE])
        s.summed[ply, side] = True
        s.keys[ply, side] = pattern_key(9, s.most_boards + 2 * s.clear_board + 4 * s.clear_all)
        s.won[ply, side] = s.threats[ply, side] = s.winnable[ply, side] = 0
        for board in range(9):
            pattern = s.patterns[ply, side, board]
            replace_row(sums, sums, net.zero_row, net.board_rows[board, pattern])
            s.keys[ply, side] ^= pattern_key(board, pattern)
            s.won[ply, side] |= (pattern == WON) << board
            s.threats[ply, side] |= (WINNING_CELLS[pattern] != 0) << board
            s.winnable[ply, side] |= WINNABLE[pattern] << board


@compiled(void(STATE, NETWORK, int64))
def set_blank(s: Struct, net: Struct, ply: int) -> None:
    for board in range(9):
        s.patterns[ply, MOVER, board] = BLANK
    s.required[ply] = FREE
    refresh(s, net, ply)


@compiled(void(STATE, NETWORK))
def prepare_root(s: Struct, net: Struct) -> None:
    """Call once the rules, and ply 0's patterns and required board, are in place."""
    refresh(s, net, 0)
    set_blank(s, net, 1)
    s.opening_score = evaluate(s, net, 1)


@inlined
def list_moves(s: Struct, ply: int) -> int:
    """Fill `s.moves[ply]`: board wins, then moves that give nothing away, then the rest."""
    boards = np.int64(s.open[ply]) if s.required[ply] == FREE else 1 << s.required[ply]
    harmless = np.int64(s.open[ply] & ~s.threats[ply, WAITER])
    count, first = 0, address_of(s.moves[ply])
    for tier in range(3):
        remaining = boards
        while remaining:
            board = lowest_bit(remaining)
            remaining &= remaining - 1
            pattern = s.patterns[ply, MOVER, board]
            cells = np.int64(WINNING_CELLS[pattern])
            if tier:
                cells = (EMPTY_CELLS[pattern] ^ cells) & (harmless if tier == 1 else ~harmless)
            # Always nine moves, to be overwritten in part: a loop's end would be mispredicted.
            store_bytes(first + count, _CELL_LISTS[cells & FULL] | board * _EVERY_BOARD)
            s.moves[ply, count + 8 & 127] = board << 4 | 8
            count += BIT_COUNT[cells & FULL]
    return count


@inlined
def pattern_after(s: Struct, ply: int, move: int) -> int:
    """The board that a move is played in, as the next mover will see it."""
    pattern: int = AFTER_REPLY[s.patterns[ply, WAITER, move >> 4], move & 15]
    return BLANK if pattern == DRAWN and s.clear_board else pattern


@inlined
def sent_after(s: Struct, ply: int, move: int, after: int) -> int:
    """The next mover's required board, given the move's `pattern_after`."""
    cell = move & 15
    return cell if with_bit(s.open[ply], move >> 4, after >= FIRST_OPEN) >> cell & 1 else FREE


@inlined
def verdict(s: Struct, ply: int, move: int) -> int:
    pattern = pattern_after(s, ply, move)
    if pattern >= FIRST_OPEN:
        return GOES_ON
    board = move >> 4
    won = s.won[ply, MOVER] | (pattern == LOST) << board
    if HAS_LINE[won]:
        return WINS
    if s.open[ply] != 1 << board:
        return GOES_ON
    own, other = BIT_COUNT[won], BIT_COUNT[s.won[ply, WAITER]]
    if s.most_boards and own != other:
        return WINS if own > other else LOSES
    return CLEARS_ALL if s.clear_all else DRAWS


@inlined
def with_bit(mask: int, board: int, value: bool) -> int:
    return mask & ~(1 << board) | value << board


@compiled(void(STATE, NETWORK, int64, int64))
def play(s: Struct, net: Struct, ply: int, move: int) -> None:
    """Write the position after a move that does not end the game into the next ply."""
    ply, board, cell = ply & PLY_MASK, move >> 4 & 15, move & 15
    child = ply + 1
    after = pattern_after(s, ply, move)
    for side in range(2):
        was = 1 - side
        old, new = s.patterns[ply, was, board], after if side == MOVER else FLIPPED[after]
        for index in range(16):
            s.patterns[child, side, index] = s.patterns[ply, was, index]
        s.patterns[child, side, board] = new
        s.keys[child, side] = s.keys[ply, was] ^ pattern_key(board, old) ^ pattern_key(board, new)
        s.won[child, side] = s.won[ply, was] | (new == WON) << board
        s.threats[child, side] = with_bit(s.threats[ply, was], board, WINNING_CELLS[new] != 0)
        s.winnable[child, side] = with_bit(s.winnable[ply, was], board, WINNABLE[new])
        s.summed[child, side] = False
    s.changed[child] = board
    s.empty_cells[child] = s.empty_cells[ply] + room(after) - room(s.patterns[ply, MOVER, board])
    s.open[child] = with_bit(s.open[ply], board, after >= FIRST_OPEN)
    s.required[child] = cell if s.open[child] >> cell & 1 else FREE


@inlined
def catch_up_sums(s: Struct, net: Struct, ply: int, side: int) -> None:
    """Sums wait until they are needed, as most positions find their estimates in the memo."""
    known = ply
    while not s.summed[known & PLY_MASK, side]:
        known, side = known - 1, side ^ 1
    while known < ply:
        known &= PLY_MASK
        child, board = known + 1, s.changed[known + 1]
        old, new = s.patterns[known, side, board], s.patterns[child, side ^ 1, board]
        rows = net.board_rows[board]
        replace_row(s.sums[child, side ^ 1], s.sums[known, side], rows[old], rows[new])
        known, side = child, side ^ 1
        s.summed[known, side] = True


@compiled(int64(STATE, NETWORK, int64, int64))
def estimate(s: Struct, net: Struct, ply: int, move: int) -> int:
    """Score a move for its maker without playing it."""
    ply, board, cell = ply & PLY_MASK, move >> 4 & 15, move & 15
    result = verdict(s, ply, move)
    if result == WINS:
        return WIN - ply - 1
    if result == LOSES:
        return ply + 1 - WIN
    if result == DRAWS:
        return 0
    if result == CLEARS_ALL:
        return -s.opening_score

    after = pattern_after(s, ply, move)
    target = after if cell == board else s.patterns[ply, WAITER, cell]
    threats = with_bit(s.threats[ply, WAITER], board, WINNING_CELLS[after] != 0)
    if target >= FIRST_OPEN:
        threats &= 1 << cell
    else:
        cell, target = 0, DRAWN
    if threats & COMPLETING[s.won[ply, WAITER]]:
        return ply + 2 - WIN
    catch_up_sums(s, net, ply, WAITER)
    rows = net.board_rows[board]
    before = s.patterns[ply, WAITER, board]
    sum_inputs(s, net, s.sums[ply, WAITER], rows[before], rows[after], cell, target)
    return -finish_score(s, net, s.empty_cells[ply] + room(after) - room(before))


@compiled(int64(STATE, NETWORK, int64, int64))
def perft(s: Struct, net: Struct, ply: int, depth: int) -> int:
    """The number of move sequences of this length."""
    count = list_moves(s, ply)
    if depth <= 1 or ply + 2 >= MAX_PLY:
        return count
    if load_flag(s.stop_address):
        s.stopped = True
        return 0
    total = 0
    for index in range(count):
        move = s.moves[ply, index]
        result = verdict(s, ply, move)
        if result == GOES_ON:
            play(s, net, ply, move)
        elif result == CLEARS_ALL:
            set_blank(s, net, ply + 1)
        else:
            continue
        total += perft(s, net, ply + 1, depth - 1)
    return total
