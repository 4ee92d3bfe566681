"""The few moves that decided a game, for a player who does not want the whole review."""

from collections.abc import Collection, Mapping

from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import Finding
from uttt_qt.coach.verdicts import ERRORS, LEAST_ERROR, SOUND, Verdict
from uttt_qt.rules import Mark

MOST_MOMENTS = 3
# What a player can see for themselves that they did well.
_PRAISEWORTHY = (
    Why.WINS_GAME,
    Why.EVERY_REPLY_LOSES,
    Why.STOPS_WIN,
    Why.WINS_BOARD,
    Why.SACRIFICE,
    Why.DOUBLE_THREAT,
    Why.BLOCKS_LINE,
    Why.ONLY_SAFE_CELL,
    Why.LEAVES_NO_SAFE_CELL,
    Why.MAKES_THREAT,
    Why.SENDS_SAFELY,
)


def moments(
    findings: Mapping[int, Finding], marks: Collection[Mark], winner: Mark | None
) -> list[int]:
    """The indices of these sides' moves, in the order of the game. One may be a good move."""
    verdicts = {index: each.verdict for index, each in findings.items() if each.verdict}
    own = {i: each for i, each in verdicts.items() if each.mover in marks and not each.is_lost}

    def cost(index: int) -> float:
        """An error counts for less if the reply gave it back, or if its side won all the same."""
        verdict, reply = own[index], verdicts.get(index + 1)
        kept = max(verdict.loss / 4, verdict.loss - (reply.loss if reply else 0))
        return kept * (1 if _has_a_cause(verdict) else 0.6) / (2 if verdict.mover is winner else 1)

    def credit(index: int) -> float:
        return findings[index].stake

    praised = [
        index
        for index, verdict in own.items()
        if verdict.grade in SOUND and verdict.reason.cause.why in _PRAISEWORTHY
        if credit(index) >= LEAST_ERROR / 2
    ]
    errors = sorted((index for index in own if own[index].grade in ERRORS), key=cost, reverse=True)
    # The loser's last error is the one from which there was no way back.
    last = [index for index in sorted(errors) if winner is own[index].mover.other][-1:]
    chosen = dict.fromkeys([*sorted(praised, key=credit)[-1:], *errors[:1], *last, *errors])
    return sorted([*chosen][:MOST_MOMENTS])


def _has_a_cause(verdict: Verdict) -> bool:
    return verdict.reason.cause.why is not Why.WORSE_CHANCES
