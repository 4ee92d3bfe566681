"""The hint, and the reason for a move that is known to be right."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import Score
from uttt_qt.coach.lines import played_out
from uttt_qt.coach.reasons import Reason, explain_move
from uttt_qt.rules import Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

BUDGET = Limits(nodes=1_500_000)


@dataclass(frozen=True, slots=True)
class Hint:
    """A right move and why. `best_line` starts with it."""

    move: Move
    reason: Reason
    score: Score
    best_line: tuple[Move, ...]


def find_hint(engine: "Engine", position: Position, stop: StopFlag | None = None) -> Hint:
    return explain_right(engine, position, None, stop)


def explain_right(
    engine: "Engine", position: Position, move: Move | None, stop: StopFlag | None = None
) -> Hint:
    """Why this move is right, or with None the best one."""
    found = engine.search(position, BUDGET, stop=stop, moves=[move] if move else None).best
    line = played_out(engine, position, found, stop)
    reason = explain_move(position, line)
    return Hint(line.move, reason, line.score, (line.move, *line.continuation))
