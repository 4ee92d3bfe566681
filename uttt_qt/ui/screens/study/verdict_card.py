"""The review's card for one move: its grade, the reason, what was better, and what to do next."""

from collections.abc import Callable, Mapping
from functools import partial

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.pictures import Picture
from uttt_qt.coach.plain import plain
from uttt_qt.coach.verdicts import ERRORS, SOUND, Grade, Verdict
from uttt_qt.engine.scores import Score
from uttt_qt.i18n import _, format_percent
from uttt_qt.rules import Event, Mark
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.coach_card import CoachCard
from uttt_qt.ui.kit.banner import Choice


def _summary(score: Score) -> str:
    if score.wins_in:
        return _("winning")
    if score.loses_in:
        return _("lost")
    # Only a proof is certain.
    return _("Draw") if score.proven else format_percent(min(0.99, max(0.01, score.chance)))


class VerdictCard(CoachCard):
    """`show_line` is told whether it is the better move's line that is wanted."""

    def __init__(
        self,
        settings: SettingsStore,
        show_line: Callable[[bool], object],
        retry: Callable[[], object],
    ) -> None:
        super().__init__(settings)
        self._show_line, self._retry = show_line, retry

    def show_verdict(
        self,
        verdict: Verdict,
        picture: Picture,
        names: Mapping[Mark, str],
        *,
        is_turning_point: bool,
        can_retry: bool,
        on_show: Event | None,
    ) -> None:
        """`on_show` is the first move of the line that is on the board, if one is."""
        is_error, title = verdict.grade not in SOUND, coach_words.verdict_name(verdict)
        choices = self._lines(verdict, on_show)
        if is_error and can_retry:
            choices.append((coach_words.retry_label(picture), self._retry))
        before, after = _summary(verdict.best.score), _summary(verdict.played.score)
        is_best = verdict.grade is Grade.BEST and not verdict.is_lost
        self.explain(
            plain(verdict.reason, names),
            picture,
            coach_words.against(verdict),
            title=_("{grade}: the turning point", grade=title) if is_turning_point else title,
            tone="error" if verdict.grade in ERRORS else "good" if is_best else "",
            choices=choices,
            better=coach_words.better(verdict),
            aside=_("{before} → {after}", before=before, after=after) if is_error else after,
        )

    def _lines(self, verdict: Verdict, on_show: Event | None) -> list[Choice]:
        played, best = verdict.played, verdict.best
        if best.move == played.move:
            return [(_("Show me"), partial(self._show_line, False))] if verdict.line else []
        if on_show:
            return [(_("The other move"), partial(self._show_line, on_show == played.move))]
        # Where a win was missed, and nothing worse came of it, the win is the thing to see.
        is_missed = bool(best.score.wins_in) and not played.score.loses_in
        return [(_("Show me"), partial(self._show_line, is_missed))]
