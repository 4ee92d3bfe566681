"""Where one side's errors lie, in one game or in many: in which phase, and of what kind."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from uttt_qt.coach.review import Finding, accuracy
from uttt_qt.coach.verdicts import ERRORS, SOUND
from uttt_qt.rules import Game, Mark, Position
from uttt_qt.rules.position import count_empty


class Phase(Enum):
    """Each with the fewest cells that can still be played in it."""

    OPENING = 65
    MIDDLE_GAME = 41
    ENDGAME = 0


def phase_of(position: Position) -> Phase:
    return next(phase for phase in Phase if count_empty(position) >= phase.value)


class Losses(Struct, array_like=True):
    """The expected score that was given away in each phase, and the errors by their codes."""

    by_phase: list[float]
    by_code: dict[str, int]
    accuracy: float | None


def losses_in(game: Game, mark: Mark, findings: Sequence[Finding]) -> Losses:
    phases, codes = dict.fromkeys(Phase, 0.0), Counter[str]()
    for finding in findings:
        if (verdict := finding.verdict) and verdict.mover is mark and verdict.grade not in SOUND:
            phases[phase_of(game.position_after(finding.index))] += verdict.loss
            if verdict.grade in ERRORS:
                codes[verdict.reason.cause.why.value] += 1
    return Losses(
        [round(loss, 3) for loss in phases.values()], dict(codes), accuracy(findings, mark)
    )
