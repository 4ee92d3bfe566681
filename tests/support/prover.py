"""Proves or refutes a stated forced win, by the plain rules alone.

The engine only suggests which move to try first. Every reply is played out, so a wrong suggestion
can make the check slower, or fail it, but never pass it.
"""

import functools

from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits

_SUGGESTIONS = 3


@functools.cache
def _adviser():
    return Engine(4)


def _promising(start, moves):
    """The moves that the engine, with growing effort, thinks will win in time."""
    tried = set()
    for nodes in (300, 5_000, 200_000):
        lines = _adviser().search(start, Limits(nodes=nodes), rank_all=True).lines
        for line in lines[:_SUGGESTIONS]:
            if line.move not in tried and 0 < (line.score.wins_in or 0) <= moves:
                tried.add(line.move)
                yield line.move
    # The engine's length is only an upper bound, so a win that it thinks slower may be in time.
    yield from (line.move for line in lines if line.score.wins_in and line.move not in tried)


@functools.cache
def wins_within(start, moves):
    """Whether the side to move can force a win with at most this many moves of its own."""
    if moves < 1:
        return False
    candidates = start.legal_moves if moves == 1 else _promising(start, moves)
    return any(loses_within(start.play(move), moves - 1) for move in candidates)


def loses_within(start, moves):
    """Whether the side to move loses to at most this many more moves by the other side."""
    if start.outcome:
        return start.outcome.winner is start.turn.other
    return all(
        after.outcome.winner is after.turn if after.outcome else wins_within(after, moves)
        for after in map(start.play, start.legal_moves)
    )
