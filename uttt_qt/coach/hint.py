"""The hint: a deep search whatever the level, and what sets its move apart from a worse one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt_qt.coach.explain import explain_move
from uttt_qt.coach.lines import moves_of, played_out
from uttt_qt.coach.looks import Comparison
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.verdicts import SOUND, Verdict, compare, grade
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Score
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import count_empty

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

BUDGET = Limits(nodes=1_500_000)
_RANKING_BUDGET, _RIVAL_BUDGET = Limits(nodes=300_000), Limits(nodes=100_000)
_RIVALS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Hint:
    """`best_line` starts with the move."""

    move: Move
    reason: Reason
    score: Score
    best_line: tuple[Move, ...]
    # The best of the moves that are clearly worse for a cause.
    rival: Verdict | None = None
    # Whether some other move is about as good.
    is_close: bool = False


def find_hint(engine: "Engine", position: Position, stop: StopFlag | None = None) -> Hint:
    line = played_out(engine, position, analyse(engine, position, BUDGET, stop=stop).best, stop)
    budget = _RANKING_BUDGET.within(BUDGET)
    ranked = analyse(engine, position, budget, stop=stop, rank_all=True).lines
    others = [other for other in ranked if other.move != line.move]
    worse = [other.move for other in others if grade(other, line) not in SOUND]
    for move in worse[:_RIVALS_TRIED]:
        # The ranking was one look at this move, and this is a second.
        budget = _RIVAL_BUDGET.within(BUDGET)
        found = analyse(engine, position, budget, view=1, stop=stop, moves=[move]).best
        played = played_out(engine, position, found, stop)
        is_at_fault = Comparison(count_empty(position), line.score, played.score).shows_a_fault
        rival = compare(engine, position, played, line, is_at_fault, stop)
        if not (rival.grade in SOUND or rival.is_lost or rival.reason.why is Why.WORSE_CHANCES):
            return Hint(line.move, rival.best_reason, rival.best.score, rival.best_line, rival)
    reason, is_close = explain_move(position, line), len(worse) < len(others)
    return Hint(line.move, reason, line.score, moves_of(line), is_close=is_close)
