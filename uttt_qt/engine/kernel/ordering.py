"""A ply's queue of moves. Few are ever taken from it, so it is never sorted."""

from uttt_qt.engine.kernel.jit import inlined
from uttt_qt.engine.kernel.state import Struct
from uttt_qt.engine.kernel.vectors import highest

_EMPTY = -1 << 30


@inlined
def clear_queue(s: Struct, ply: int, count: int) -> None:
    for start in range(0, count, 16):
        for index in range(16):
            s.queue[ply, (start & 127) + index] = _EMPTY


@inlined
def enqueue(s: Struct, ply: int, index: int, priority: int) -> None:
    """Queue `s.moves[ply, index]`. Among equals, the first listed is the first taken."""
    s.queue[ply, index & 127] = priority << 8 | 127 - index


@inlined
def take_best(s: Struct, ply: int, count: int) -> tuple[int, int]:
    """Remove the best of a ply's `count` moves, and return its index and priority."""
    top: int = highest(s.queue[ply])
    for start in range(16, count, 16):
        top = max(top, highest(s.queue[ply, start:]))
    s.queue[ply, ~top & 127] = _EMPTY
    return ~top & 127, top >> 8
