"""The review's card for one move: its grade, the reason, what was better, Show me and Try again."""

from collections.abc import Callable
from functools import partial

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.verdicts import ERRORS, SOUND, Grade, Verdict
from uttt_qt.engine.scores import Score
from uttt_qt.i18n import _, format_percent
from uttt_qt.rules import Event
from uttt_qt.ui.kit.banner import Choice
from uttt_qt.ui.screens.study.coach_card import CoachCard


def _summary(score: Score) -> str:
    if score.wins_in:
        return _("winning")
    if score.loses_in:
        return _("lost")
    # Only a proof is certain.
    return _("Draw") if score.proven else format_percent(min(0.99, max(0.01, score.chance)))


class VerdictCard(CoachCard):
    """`show_line` is told whether it is the better move's line that is wanted."""

    def __init__(self, show_line: Callable[[bool], object], retry: Callable[[], object]) -> None:
        super().__init__()
        self._show_line, self._retry = show_line, retry

    def show_verdict(
        self, verdict: Verdict, *, is_turning_point: bool, can_retry: bool, on_show: Event | None
    ) -> None:
        """`on_show` is the first move of the line that is on the board, if one is."""
        is_error = verdict.grade not in SOUND
        title = _(
            "{name}: {move}", name=coach_words.verdict_name(verdict), move=verdict.played.move
        )
        turn = [_("This was the turning point.")] * is_turning_point
        choices = self._lines(verdict, on_show)
        if is_error and can_retry:
            choices.append((_("Try again"), self._retry))
        self.show_message(" ".join((coach_words.against(verdict), *turn)), "card", title, choices)
        before, after = _summary(verdict.best.score), _summary(verdict.played.score)
        is_best = verdict.grade is Grade.BEST and not verdict.is_lost
        self.show_details(
            "error" if verdict.grade in ERRORS else "good" if is_best else "",
            coach_words.better(verdict),
            _("{before} → {after}", before=before, after=after) if is_error else after,
        )

    def _lines(self, verdict: Verdict, on_show: Event | None) -> list[Choice]:
        played, best = verdict.played, verdict.best
        if best.move == played.move:
            return [(_("Show me"), partial(self._show_line, False))] if verdict.line else []
        both: list[Choice] = [
            (_("Show {move}", move=line.move), partial(self._show_line, line is best))
            for line in (played, best)
        ]
        if on_show:
            return [both[on_show == played.move]]
        if verdict.reason.why is Why.WORSE_CHANCES:
            return both
        # Where a win was missed, and nothing worse came of it, the win is the thing to see.
        is_missed = bool(best.score.wins_in) and not played.score.loses_in
        return [(_("Show me"), partial(self._show_line, is_missed))]
