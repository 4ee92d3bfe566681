"""The hint: a deep search whatever the level, and a reason that is true of the position."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.coach.reasons import Reason, explain_move
from uttt_qt.rules import Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

BUDGET = Limits(nodes=1_500_000)


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason


def find_hint(engine: "Engine", position: Position, stop: StopFlag | None = None) -> Hint:
    best = engine.search(position, BUDGET, stop=stop).best
    return Hint(best.move, explain_move(position, best))
