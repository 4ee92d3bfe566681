"""Reviews a game from its last move to its first, and judges single moves."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import Line, Score
from uttt_qt.coach.lines import leading_to, played_out
from uttt_qt.coach.verdicts import ERRORS, SOUND, Grade, Verdict, compare
from uttt_qt.rules import Game, Mark, Move, Position
from uttt_qt.rules.terms import points_for

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

__all__ = [
    "ERRORS",
    "SOUND",
    "Finding",
    "Grade",
    "Verdict",
    "accuracy",
    "judge",
    "judge_attempt",
    "refute",
    "review_game",
    "turning_point",
]

BEST_MOVE_BUDGET = Limits(nodes=250_000)
PLAYED_MOVE_BUDGET = Limits(nodes=200_000)
# Where a proof seems near, a search goes on for up to this many more budgets.
_BUDGETS_FOR_A_PROOF = 5
_NEARLY_DECIDED = 0.95
# A move's accuracy halves with each such share of the winning chance that it loses.
_ACCURACY_HALF_LIFE = 0.1


@dataclass(frozen=True, slots=True)
class Finding:
    """The review of one event: X's chance before it, and a verdict unless it was a time-out."""

    index: int
    x_chance: float
    verdict: Verdict | None


def judge(
    engine: "Engine", position: Position, move: Move, stop: StopFlag | None = None
) -> Verdict:
    best = engine.search(position, BEST_MOVE_BUDGET, stop=stop).best
    verdict = _judge_against(engine, position, move, best, stop)
    # As in a review, a proof is not blamed for falling short of a quick estimate.
    wants_proof = verdict.played.score.proven or _ends_in_a_draw(best.score)
    if wants_proof and not verdict.best.score.proven:
        best = engine.search(position, _for_a_proof(BEST_MOVE_BUDGET), stop=stop).best
        return _judge_against(engine, position, move, best, stop)
    return verdict


def judge_attempt(
    engine: "Engine", position: Position, move: Move, mistake: Verdict, stop: StopFlag | None = None
) -> Verdict:
    """Judge a second try against what the review found, so that the two never disagree."""
    if move == mistake.played.move:
        return mistake
    if move == mistake.best.move:
        best, reason = mistake.best, mistake.best_reason
        return Verdict(mistake.mover, best, best, Grade.BEST, reason, reason)
    return _judge_against(engine, position, move, mistake.best, stop)


def refute(
    engine: "Engine", position: Position, move: Move, right: Move, stop: StopFlag | None = None
) -> Verdict:
    """Judge a move against one that is known to be right, such as a puzzle's answer."""
    best = engine.search(position, _for_a_proof(BEST_MOVE_BUDGET), stop=stop, moves=[right]).best
    return _judge_against(engine, position, move, best, stop)


def _judge_against(
    engine: "Engine", position: Position, move: Move, best: Line, stop: StopFlag | None
) -> Verdict:
    played = best
    if move != best.move:
        budget = _for_a_proof(PLAYED_MOVE_BUDGET) if best.score.proven else PLAYED_MOVE_BUDGET
        played = engine.search(position, budget, stop=stop, moves=[move]).best
    return compare(engine, position, played_out(engine, position, played, stop), best, stop)


def _for_a_proof(budget: Limits) -> Limits:
    return Limits(nodes=budget.nodes and budget.nodes * _BUDGETS_FOR_A_PROOF)


def _ends_in_a_draw(score: Score) -> bool:
    """Exactly level mostly means a line played to its end, beside which a win may still hide."""
    return score.value == 0


class _Reviewer:
    """Spends the nodes that easy positions leave over on those where a proof seems near."""

    def __init__(self, engine: "Engine", stop: StopFlag | None) -> None:
        self._engine, self._stop = engine, stop
        self._spare_nodes = 0

    def best_line(self, position: Position) -> Line:
        line = self._search(position, position.legal_moves, wants_proof=False)
        return played_out(self._engine, position, line, self._stop)

    def verdict(self, position: Position, move: Move, reply: Line | None) -> Verdict:
        """A move is worth exactly what the position after it was found to be worth."""
        if reply:
            played = leading_to(move, reply)
        else:
            played = self._engine.search(position, Limits(depth=1), moves=[move]).best
        rival = played
        if others := [other for other in position.legal_moves if other != move]:
            rival = self._search(position, others, played.score.proven, bool(played.score.wins_in))
        return compare(self._engine, position, played, rival, self._stop)

    def _search(
        self, position: Position, moves: Sequence[Move], wants_proof: bool, is_won: bool = False
    ) -> Line:
        report = self._engine.search(position, BEST_MOVE_BUDGET, stop=self._stop, moves=moves)
        budget, score = BEST_MOVE_BUDGET.nodes or 0, report.best.score
        self._spare_nodes += budget - report.nodes
        is_lopsided = max(score.chance, 1 - score.chance) > _NEARLY_DECIDED
        is_near = wants_proof or is_lopsided or _ends_in_a_draw(score)
        if is_near and not (score.proven or is_won) and self._spare_nodes > budget:
            more = _for_a_proof(BEST_MOVE_BUDGET).within(Limits(nodes=self._spare_nodes))
            report = self._engine.search(position, more, stop=self._stop, moves=moves)
            self._spare_nodes -= report.nodes
        return report.best


def review_game(
    engine: "Engine",
    game: Game,
    stop: StopFlag | None = None,
    skip: int = 0,
    later: Finding | None = None,
) -> Iterator[Finding]:
    """Yield a finding for each event, last first, so that each rests on the one after it.

    The very first is for the final position, and its index is the number of events.
    To go on with a review that was stopped, `skip` the findings it has; `later` is the last.
    """
    engine.forget()
    reviewer, count = _Reviewer(engine, stop), len(game.steps)
    best = later.verdict.best if later and later.verdict else None
    if 0 < skip <= count and not best and not game.position_after(count - skip + 1).outcome:
        best = reviewer.best_line(game.position_after(count - skip + 1))
    for index in range(count - skip, -1, -1):
        position = game.position_after(index)
        event = game.steps[index].event if index < count else None
        verdict = None
        if isinstance(event, Move):
            verdict = reviewer.verdict(position, event, best)
            best = verdict.best
        elif not position.outcome and not (event and position == game.steps[index].position):
            best = reviewer.best_line(position)
        if stop and stop.is_set:
            return
        yield Finding(index, _x_chance(position, best), verdict)


def _x_chance(position: Position, best: Line | None) -> float:
    if best:
        return best.score.chance if position.turn is Mark.X else 1 - best.score.chance
    assert position.outcome
    return float(points_for(Mark.X, position.outcome))


def accuracy(findings: Iterable[Finding], mark: Mark) -> float | None:
    """From 0 to 1, over the moves where this side had a choice and something left to lose."""
    verdicts = (finding.verdict for finding in findings if finding.verdict)
    losses = [
        v.loss
        for v in verdicts
        if v.mover is mark and v.grade is not Grade.FORCED and not v.is_lost
    ]
    if not losses:
        return None
    return sum(math.pow(0.5, loss / _ACCURACY_HALF_LIFE) for loss in losses) / len(losses)


def turning_point(findings: Iterable[Finding], winner: Mark | None) -> int | None:
    """The index of the costliest error; in a decided game, the loser's costliest."""
    errors = [
        (finding.verdict.loss, finding.index)
        for finding in findings
        if finding.verdict and finding.verdict.grade not in SOUND
        if finding.verdict.mover is not winner and not finding.verdict.is_lost
    ]
    return max(errors)[1] if errors else None
