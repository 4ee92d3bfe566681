"""Makes a search's line fit to be shown: short if it is an estimate, whole if it is a win."""

from dataclasses import replace
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import DECIDED, WIN, Line, Score
from uttt_qt.rules import Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

# The plies of an estimate's line, its first move included. Further on, it is mostly guesswork.
SHOWN_PLIES = 8
# The table still holds most of a proof, so the first of these nearly always finds the next move.
_EFFORTS = tuple(Limits(nodes=nodes) for nodes in (2_000, 20_000, 200_000, 2_000_000, 20_000_000))


def plies_to_end(score: Score) -> int | None:
    """For a proven win or loss."""
    return WIN - abs(score.value) if abs(score.value) > DECIDED else None


def played_out(
    engine: "Engine", position: Position, line: Line, stop: StopFlag | None = None
) -> Line:
    left = plies_to_end(line.score)
    if left is None:
        return replace(line, continuation=line.continuation[: SHOWN_PLIES - 1])
    moves: list[Move] = []
    position = position.play(line.move)
    while not position.outcome and (step := _next_step(engine, position, left - 1, stop)):
        moves.append(step.move)
        position, left = position.play(step.move), plies_to_end(step.score) or 0
    return replace(line, continuation=tuple(moves))


def _next_step(
    engine: "Engine", position: Position, plies: int, stop: StopFlag | None
) -> Line | None:
    """The quickest win or the longest defence, where the game is known to end within `plies`."""
    for effort in _EFFORTS:
        best = engine.search(position, effort, stop=stop).best
        if (plies_to_end(best.score) or WIN) <= plies:
            return best
    return None
