"""Grades the moves of a game by the winning chance that each gave away."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.scores import Line
from uttt_qt.coach.lines import played_out
from uttt_qt.coach.reasons import Reason, explain_mistake, explain_move
from uttt_qt.rules import Game, Mark, Move, Position

if TYPE_CHECKING:
    from uttt_qt.ai.engine import Engine

BEST_MOVE_BUDGET = Limits(nodes=350_000)
PLAYED_MOVE_BUDGET = Limits(nodes=200_000)
# Two searches of one move differ by about this much, so a smaller loss is no evidence of one.
_TOO_CLOSE_TO_CALL = 0.015
# A move's accuracy halves with each such share of the winning chance that it loses.
_ACCURACY_HALF_LIFE = 0.1


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"


ERRORS = (Grade.MISTAKE, Grade.BLUNDER)
SOUND = (Grade.BEST, Grade.GOOD, Grade.FORCED)
_LEAST_LOSS = ((0.25, Grade.BLUNDER), (0.10, Grade.MISTAKE), (0.05, Grade.INACCURACY))


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move beside the best one. A move is graded best exactly when the two are the same."""

    mover: Mark
    played: Line
    best: Line
    grade: Grade
    reason: Reason
    # What speaks for the best move. It is `reason` itself if that move was played.
    best_reason: Reason

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves after the played one."""
        return self.played.continuation

    @property
    def best_line(self) -> tuple[Move, ...]:
        return (self.best.move, *self.best.continuation)

    @property
    def is_lost(self) -> bool:
        """Whether the game was provenly lost before this move."""
        return self.best.score.loses_in is not None

    @property
    def loss(self) -> float:
        return self.best.score.chance - self.played.score.chance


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
    return _compare(engine, position, move, best, stop)


def judge_attempt(
    engine: "Engine", position: Position, move: Move, mistake: Verdict, stop: StopFlag | None = None
) -> Verdict:
    """Judge a second try against what the review found, so that the two never disagree."""
    if move == mistake.played.move:
        return mistake
    return _compare(engine, position, move, mistake.best, stop)


def refute(
    engine: "Engine", position: Position, move: Move, right: Move, stop: StopFlag | None = None
) -> Verdict:
    """Judge a move against one that is known to be right, such as a puzzle's answer."""
    best = engine.search(position, BEST_MOVE_BUDGET, stop=stop, moves=[right]).best
    return _compare(engine, position, move, best, stop)


def _compare(
    engine: "Engine", position: Position, move: Move, best: Line, stop: StopFlag | None
) -> Verdict:
    played = best
    if move != best.move:
        played = engine.search(position, PLAYED_MOVE_BUDGET, stop=stop, moves=[move]).best
    loss = best.score.chance - played.score.chance
    are_estimates = not (played.score.proven or best.score.proven)
    if played.score.value >= best.score.value or (are_estimates and loss < _TOO_CLOSE_TO_CALL):
        best = played
        grade = Grade.FORCED if len(position.legal_moves) == 1 else Grade.BEST
    else:
        grade = next((grade for least, grade in _LEAST_LOSS if loss >= least), Grade.GOOD)
    is_same, played = best == played, played_out(engine, position, played, stop)
    best = played if is_same else played_out(engine, position, best, stop)
    # A slower win loses nothing, but a player wants to hear of the one at once.
    is_slow = best != played and best.score.wins_in == 1
    if grade in SOUND and not is_slow:
        reason = explain_move(position, played)
    else:
        reason = explain_mistake(position, played, best)
    return Verdict(position.turn, played, best, grade, reason, explain_move(position, best))


def review_game(
    engine: "Engine", game: Game, stop: StopFlag | None = None, skip: int = 0
) -> Iterator[Finding]:
    """Yield a finding for each event, last first: the table then knows what each move led to.

    The very first is for the final position, and its index is the number of events.
    `skip` leaves out that many findings, to go on with a review that was stopped.
    """
    engine.forget()
    count = len(game.steps)
    for index in range(count - skip, -1, -1):
        position = game.position_after(index)
        event = game.steps[index].event if index < count else None
        verdict = None
        if isinstance(event, Move):
            verdict = judge(engine, position, event, stop)
            chance = verdict.best.score.chance
        elif outcome := position.outcome:
            chance = 0.5 if outcome.winner is None else float(outcome.winner is position.turn)
        else:
            chance = engine.search(position, BEST_MOVE_BUDGET, stop=stop).best.score.chance
        if stop and stop.is_set:
            return
        yield Finding(index, chance if position.turn is Mark.X else 1 - chance, verdict)


def accuracy(findings: Iterable[Finding], mark: Mark) -> float | None:
    """From 0 to 1, over the moves where this side had a choice. None if there were none."""
    verdicts = (finding.verdict for finding in findings if finding.verdict)
    losses = [v.loss for v in verdicts if v.mover is mark and v.grade is not Grade.FORCED]
    if not losses:
        return None
    return sum(math.pow(0.5, loss / _ACCURACY_HALF_LIFE) for loss in losses) / len(losses)


def turning_point(findings: Iterable[Finding], winner: Mark | None) -> int | None:
    """The index of the costliest error; in a decided game, the loser's costliest."""
    errors = [
        (finding.verdict.loss, finding.index)
        for finding in findings
        if finding.verdict and finding.verdict.grade not in SOUND
        if finding.verdict.mover is not winner
    ]
    return max(errors)[1] if errors else None
