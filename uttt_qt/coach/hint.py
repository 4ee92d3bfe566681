"""The hint: a deep search whatever the level, and what sets its move apart from the next best."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import Score
from uttt_qt.coach.explain import explain_move
from uttt_qt.coach.lines import moves_of, played_out
from uttt_qt.coach.reasons import Reason
from uttt_qt.coach.verdicts import SOUND, Verdict, compare
from uttt_qt.rules import Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

BUDGET = Limits(nodes=1_500_000)
_RUNNER_UP_BUDGET = Limits(nodes=300_000)


@dataclass(frozen=True, slots=True)
class Hint:
    """`best_line` starts with the move."""

    move: Move
    reason: Reason
    score: Score
    best_line: tuple[Move, ...]
    # The next best move, if it is clearly worse.
    runner_up: Verdict | None = None


def find_hint(engine: "Engine", position: Position, stop: StopFlag | None = None) -> Hint:
    found = engine.search(position, BUDGET, stop=stop).best
    if others := [other for other in position.legal_moves if other != found.move]:
        budget = _RUNNER_UP_BUDGET.within(BUDGET)
        second = engine.search(position, budget, stop=stop, moves=others).best
        verdict = compare(engine, position, played_out(engine, position, second, stop), found, stop)
        if verdict.grade not in SOUND and not verdict.is_lost:
            best = verdict.best
            return Hint(best.move, verdict.best_reason, best.score, verdict.best_line, verdict)
    line = played_out(engine, position, found, stop)
    return Hint(line.move, explain_move(position, line), line.score, moves_of(line))
