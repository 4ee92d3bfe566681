"""Reviews a game from its last move to its first, and sums the review up."""

import statistics
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from uttt_qt.coach.evaluations import Evaluation, Evaluations
from uttt_qt.coach.judge import Judge
from uttt_qt.coach.verdicts import LEAST_ERROR, SOUND, Verdict
from uttt_qt.engine.analysis import analyse, turned_line
from uttt_qt.engine.book import book_ranking
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import WIN, Score
from uttt_qt.rules import Game, Mark, Move, Position
from uttt_qt.rules.symmetry import Symmetry, standard_form_of_game, twins

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# The allowance for long looks, which bounds the time that a game full of close cases takes.
_NODES_FOR_A_MOVE, _USUAL_LENGTH = 160_000, 50
# Only the mean over all moves matters, so this search can be short.
STAKE_BUDGET = Limits(nodes=15_000)
# The accuracy of a side that loses as much as random moves would. Twice as much gives its square.
_RANDOM_ACCURACY = 0.2


@dataclass(frozen=True, slots=True)
class Finding:
    """The review of one event.

    `evaluation` is of the position before it, unless that ends the game. A time-out has no verdict.
    `stake` is what a move picked at random would have lost there by an error.
    """

    index: int
    evaluation: Evaluation | None
    verdict: Verdict | None = None
    stake: float = 0

    def score_for_x(self, game: Game) -> Score:
        position = game.position_after(self.index)
        if self.evaluation:
            score = self.evaluation.best.score
            return score if position.turn is Mark.X else replace(score, value=-score.value)
        assert position.outcome
        return Score({Mark.X: WIN, Mark.O: -WIN, None: 0}[position.outcome.winner], proven=True)


def review_game(
    engine: "Engine",
    game: Game,
    stop: StopFlag | None = None,
    known: Mapping[Position, Evaluation] | None = None,
    done: Container[int] = (),
) -> Iterator[Finding]:
    """Yield a finding for each event, last first, so that a proof holds for the moves before it.

    The very first is for the final position, and its index is the number of events. The findings
    that are `done` are left out, unless they rest on an evaluation that this review improves on.
    """
    # In a symmetric position only the rest of the game says which of two twin moves to name.
    symmetry = standard_form_of_game(game)
    form, count = symmetry.game(game), len(game.steps)
    given = {symmetry.position(at): _turned(each, symmetry) for at, each in (known or {}).items()}
    judge = Judge(engine, Evaluations(given), stop, _NODES_FOR_A_MOVE * max(count, _USUAL_LENGTH))

    def move_at(index: int) -> Move | None:
        event = form.steps[index].event if 0 <= index < count else None
        return event if isinstance(event, Move) else None

    for index in range(count, -1, -1):
        position, after = form.position_after(index), form.position_after(min(index + 1, count))
        # The looks at one move can throw suspicion on the next, and so improve this evaluation.
        for each in (index - 1, index - 2, index - 1):
            if each not in done and (move := move_at(each)):
                judge.evidence.examine(form.position_after(each), move)
        found = judge.evidence.known
        if index in done and all(found.get(at) == given.get(at) for at in (position, after)):
            continue
        verdict, stake = None, 0.0
        if move := move_at(index):
            verdict = judge.verdict(position, move)
            verdict, stake = (
                verdict.turned(symmetry.inverse),
                _stake(engine, position, verdict, stop),
            )
        evaluation = None if position.outcome else judge.evidence.evaluation(position)
        if stop and stop.is_set:
            return
        yield Finding(index, evaluation and _turned(evaluation, symmetry.inverse), verdict, stake)


def _turned(evaluation: Evaluation, symmetry: Symmetry) -> Evaluation:
    return evaluation._replace(best=turned_line(evaluation.best, symmetry))


def _stake(engine: "Engine", position: Position, verdict: Verdict, stop: StopFlag | None) -> float:
    """A short ranking, set right by what is known of the played move and of the best one."""
    if verdict.is_lost:
        return 0
    groups = {move: group for group in twins(position).values() for move in group}
    losses, least = [], 0.0
    ranking = book_ranking(position) or analyse(
        engine, position, STAKE_BUDGET, stop=stop, rank_all=True
    )
    for line in ranking.lines:
        group, loss = groups[line.move], max(least, verdict.best.score.chance - line.score.chance)
        if verdict.played.move in group:
            loss = least = verdict.loss
        losses += [0 if verdict.best.move in group else loss] * len(group)
    return statistics.fmean(loss * (loss >= LEAST_ERROR) for loss in losses)


def accuracy(findings: Iterable[Finding], mark: Mark) -> float | None:
    """From 0 to 1, by what a side's errors lost of all that was at stake. None if nothing was."""
    own = [(f.verdict, f.stake) for f in findings if f.verdict and f.verdict.mover is mark]
    at_stake = sum(stake for _verdict, stake in own)
    lost = sum(verdict.loss for verdict, stake in own if stake and verdict.grade not in SOUND)
    return _RANDOM_ACCURACY ** (lost / at_stake) if at_stake else None


def turning_point(findings: Iterable[Finding], winner: Mark | None) -> int | None:
    """The index of the costliest error; in a decided game, the loser's costliest."""
    errors = [
        (finding.verdict.loss, finding.index)
        for finding in findings
        if finding.verdict and finding.verdict.grade not in SOUND
        if finding.verdict.mover is not winner and not finding.verdict.is_lost
    ]
    return max(errors)[1] if errors else None
