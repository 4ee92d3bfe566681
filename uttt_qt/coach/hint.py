"""The hint: a deep search whatever the level, and what sets its move apart from a worse one."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from uttt_qt.coach.explain import explain_move
from uttt_qt.coach.lines import moves_of, played_out, plies_to_end, with_whole_win
from uttt_qt.coach.looks import Comparison
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.verdicts import SOUND, Verdict, compare, grade
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import count_empty, takes_board
from uttt_qt.rules.symmetry import twins_of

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


def find_hint(
    engine: "Engine", position: Position, stop: StopFlag | None = None, move: Move | None = None
) -> Hint:
    """With a `move` that is known to be right, such as a puzzle's answer, it says why that is."""

    def search(budget: Limits, only: Move | None, view: int = 0) -> Line:
        moves, refine = [only] if only else None, partial(with_whole_win, engine, stop)
        best = analyse(
            engine, position, budget, view=view, stop=stop, moves=moves, refine=refine
        ).best
        return best if plies_to_end(best.score) else played_out(engine, position, best, stop)

    line = search(BUDGET, move)
    budget = _RANKING_BUDGET.within(BUDGET)
    ranked = analyse(engine, position, budget, stop=stop, rank_all=True).lines
    others = [other for other in ranked if other.move not in twins_of(position, line.move)]
    worse = [other.move for other in others if grade(other, line) not in SOUND]
    # Whoever could take a board wants to know why not to.
    worse.sort(key=lambda other: not takes_board(position, other))
    for other in worse[:_RIVALS_TRIED]:
        # The ranking was one look at this move, and this is a second.
        played = search(_RIVAL_BUDGET.within(BUDGET), other, view=1)
        is_at_fault = Comparison(count_empty(position), line.score, played.score).shows_a_fault
        rival = compare(engine, position, played, line, is_at_fault, stop)
        if not (rival.grade in SOUND or rival.is_lost or rival.reason.why is Why.WORSE_CHANCES):
            return Hint(line.move, rival.best_reason, rival.best.score, rival.best_line, rival)
    reason, is_close = explain_move(position, line), len(worse) < len(others)
    return Hint(line.move, reason, line.score, moves_of(line), is_close=is_close)
