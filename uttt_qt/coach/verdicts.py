"""Grades one move beside the best one, by the winning chance that it gave away."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from uttt_qt.coach.blame import Blame
from uttt_qt.coach.explain import explain_lost, explain_mistake, explain_move, gives_up
from uttt_qt.coach.lines import moves_of, plies_to_end
from uttt_qt.coach.reasons import Reason
from uttt_qt.engine.analysis import turned_line
from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.rules.symmetry import Symmetry

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# Two searches of one move differ by about this much, so a smaller loss is no evidence of one.
_TOO_CLOSE_TO_CALL = 0.015
_MOST_LOST_BY_AN_ANSWER = 0.2


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"


ERRORS = (Grade.MISTAKE, Grade.BLUNDER)
SOUND = (Grade.BEST, Grade.GOOD, Grade.FORCED)
LEAST_ERROR = 0.05
_LEAST_LOSS = {Grade.BLUNDER: 0.25, Grade.MISTAKE: 0.10, Grade.INACCURACY: LEAST_ERROR}


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move beside the best one. A move is graded best exactly when the two are the same."""

    mover: Mark
    played: Line
    best: Line
    grade: Grade
    reason: Reason
    # What speaks for the best move.
    best_reason: Reason

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves after the played one."""
        return self.played.continuation

    @property
    def best_line(self) -> tuple[Move, ...]:
        return moves_of(self.best)

    @property
    def loss(self) -> float:
        return self.best.score.chance - self.played.score.chance

    @property
    def is_an_answer(self) -> bool:
        """Whether it will do as a second try. Far behind, even a poor move loses little."""
        return self.grade in SOUND and self.loss <= _MOST_LOST_BY_AN_ANSWER * self.best.score.chance

    @property
    def is_lost(self) -> bool:
        """Whether the game was lost before this move, or so nearly that no move could cost much."""
        return _is_lost(self.best)

    def turned(self, symmetry: Symmetry) -> "Verdict":
        played, best = (turned_line(line, symmetry) for line in (self.played, self.best))
        reasons = (reason.turned(symmetry) for reason in (self.reason, self.best_reason))
        return Verdict(self.mover, played, best, self.grade, *reasons)


def _is_lost(best: Line) -> bool:
    return best.score.chance < LEAST_ERROR


def compare(
    engine: "Engine",
    position: Position,
    played: Line,
    best: Line,
    is_at_fault: bool,
    stop: StopFlag | None,
) -> Verdict:
    """Both lines are played out. Without evidence that it `is_at_fault`, a move is good."""
    graded = grade(played, best)
    if not is_better(best, played):
        best, graded = played, Grade.FORCED if len(position.legal_moves) == 1 else Grade.BEST
    elif not (is_at_fault or gives_up(played, best)):
        graded = Grade.GOOD
    if _is_lost(best):
        reason, best_reason = explain_lost(position, played, best), explain_move(position, best)
    elif best == played:
        reason = best_reason = explain_move(position, best)
    # A slower win loses nothing, but a player wants to hear of the one at once.
    elif graded in SOUND and plies_to_end(best.score) != 1:
        reason, best_reason = explain_move(position, played), explain_move(position, best, played)
    else:
        blame = Blame(engine, position, played, best, stop)
        reason, best_reason = explain_mistake(position, played, best, blame.of_sending, blame.of)
    return Verdict(position.turn, played, best, graded, reason, best_reason)


def is_better(rival: Line, played: Line) -> bool:
    if rival.move == played.move or rival.score.value <= played.score.value:
        return False
    is_decided = any(line.score.proven and line.score.value for line in (rival, played))
    return is_decided or rival.score.chance - played.score.chance >= _TOO_CLOSE_TO_CALL


def grade(played: Line, best: Line) -> Grade:
    loss = best.score.chance - played.score.chance
    least_bad = Grade.INACCURACY if gives_up(played, best) else Grade.GOOD
    return next((each for each, least in _LEAST_LOSS.items() if loss >= least), least_bad)
