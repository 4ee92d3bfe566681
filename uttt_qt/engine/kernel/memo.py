"""Remembers estimates, since each deeper search meets the positions of the one before.

A line holds one position's estimates for the nine cells of a board, then a key. Threads share it
without locks: a line that they mix up gives a poor estimate, and it never holds a proof.
"""

from uttt_qt.engine.kernel.board import estimate, key_if_sent, pattern_after
from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.memory import (
    address_of,
    load_short,
    load_word,
    prefetch,
    store_short,
    store_word,
)
from uttt_qt.engine.kernel.state import CACHE_LINE, LINE_BYTES, Struct
from uttt_qt.engine.kernel.table import place_among
from uttt_qt.engine.network import WIDTH
from uttt_qt.engine.scores import DECIDED, ESTIMATE_LIMIT

_KEY_OFFSET = 24
_UNKNOWN, _FOUR_UNKNOWN = -0x7F80, -0x7F7F7F7F7F7F7F80


@inlined
def line_of(s: Struct, key: int) -> int:
    address: int = s.memo_address + place_among(key, s.memo_lines) * LINE_BYTES
    return address


@inlined
def recall(s: Struct, net: Struct, ply: int, move: int) -> int:
    """A move's estimate, worked out only if need be. It is not for moves on the last open board."""
    key = key_if_sent(s, ply, move >> 4)
    line = line_of(s, key)
    if load_word(line + _KEY_OFFSET) != key ^ s.salt:
        store_word(line + _KEY_OFFSET, key ^ s.salt)
        for offset in range(0, _KEY_OFFSET, 8):
            store_word(line + offset, _FOUR_UNKNOWN)
    slot = line + 2 * (move & 15)
    guess: int = load_short(slot)
    if guess == _UNKNOWN:
        guess = estimate(s, net, ply, move)
        if abs(guess) < DECIDED:
            store_short(slot, guess)
    return guess


@inlined
def prefetch_row(s: Struct, net: Struct, ply: int, move: int) -> None:
    """Start fetching the network's row for a move whose estimate is not remembered."""
    key = key_if_sent(s, ply, move >> 4)
    line = line_of(s, key)
    if (
        load_word(line + _KEY_OFFSET) != key ^ s.salt
        or load_short(line + 2 * (move & 15)) == _UNKNOWN
    ):
        row = address_of(net.board_rows[move >> 4 & 15, pattern_after(s, ply, move)])
        for offset in range(0, 2 * WIDTH, CACHE_LINE):
            prefetch(row + offset)


@inlined
def amend(s: Struct, ply: int, move: int, change: int) -> None:
    """Move an estimate, if it is still remembered."""
    key = key_if_sent(s, ply, move >> 4)
    line = line_of(s, key)
    slot = line + 2 * (move & 15)
    guess = load_short(slot)
    if load_word(line + _KEY_OFFSET) == key ^ s.salt and guess != _UNKNOWN:
        store_short(slot, max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, guess + change)))
