"""What the cards beside the board say about a game."""

from typing import NamedTuple

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.i18n import _
from uttt_qt.play.engine_jobs import EngineState
from uttt_qt.play.live_game import Table
from uttt_qt.play.referee import Act
from uttt_qt.players.helped import HELPED_TAG, is_rated
from uttt_qt.rules import Mark
from uttt_qt.rules.game import leaves_only_a_draw
from uttt_qt.ui.kit.banner import Choice


class BannerText(NamedTuple):
    text: str = ""
    kind: str = "notice"
    title: str = ""
    choices: tuple[Choice, ...] = ()


def heading(table: Table) -> str:
    model, lineup, position = table.model, table.lineup, table.game.position
    if table.pause:
        return _("Paused")
    if model.is_looking_back:
        return wording.place_in_game(model.cursor.node.step, model.tip.step)
    if outcome := table.game.outcome:
        return wording.result_heading(
            lineup.shown_names[outcome.winner] if outcome.winner else None
        )
    is_mine = position.turn is lineup.first_mark and not lineup.second.is_local_human
    name = None if is_mine else lineup.shown_names[position.turn]
    return wording.turn_heading(name, position.required)


def question(table: Table) -> BannerText:
    """Whatever is waiting for the player's answer."""
    model = table.model
    if prompt := table.prompt:
        return BannerText(prompt.text, choices=tuple(prompt.choices))
    if model.is_looking_back:
        back: Choice = (_("Back to the game"), model.look_at_tip, "last")
        if model.has_unseen_move:
            return BannerText(_("A new move has been played."), "hint", choices=(back,))
        return BannerText("", "card", choices=(back,))
    if table.notices.suggests_draw and Act.DRAW in table.allowed and not table.pause:
        choices = (
            (_("Play on"), table.notices.play_on, "start"),
            (_("End as a draw"), lambda: table.request(Act.DRAW), "draw"),
        )
        if leaves_only_a_draw(table.game.position):
            return BannerText(_("Nobody can win this game any more."), choices=choices)
        said = (table.notices.text, _("Clearing could go on for ever."))
        return BannerText(" ".join(filter(None, said)), choices=choices)
    return BannerText()


def remark(table: Table, asked: BannerText) -> BannerText:
    """The one thing most worth knowing, beside the question."""
    hints, model, game = table.hints, table.model, table.game
    needs_engine = table.lineup.second.level is not None or hints.is_searching
    if (text := table.notices.text) and text not in asked.text:
        return BannerText(text)
    if needs_engine and table.services.engine.state is EngineState.COMPILING:
        return BannerText(wording.compiling_note(), "card")
    if hints.is_searching:
        return BannerText(_("Looking for a good move…"), "hint")
    if hints.hint and not table.pause and not model.is_looking_back:
        move = hints.hint.move
        named = _("{words} ({notation})", words=wording.move_name(move), notation=move)
        reason = coach_words.hint(hints.hint)
        return BannerText(_("Hint: {move}. {reason}", move=named, reason=reason), "hint")
    if model.is_reopened:
        text = _("The finished game is kept. Another move starts a new, unscored game.")
        return BannerText(text, "card")
    if not (game.outcome or asked.text or any(map(game.position.can_make_line, Mark))):
        return BannerText(_("Nobody can get three boards in a row any more."), "card")
    return BannerText()


def last_move(table: Table) -> str:
    step = table.model.cursor.node.step
    if table.pause:
        return ""
    if step is None:
        return (
            _("No move yet. The first may go anywhere.")
            if table.game.start.required is None
            else ""
        )
    return wording.last_move_told(step, table.lineup.shown_names[step.mover])


def rated_or_not(table: Table) -> list[str]:
    """Nothing between people, who have no rating to win."""
    tags = table.model.record.tags if table.model.is_reopened else table.model.tags
    if not table.lineup.second.opponent:
        return []
    if HELPED_TAG in tags:
        return [_("Helped, so not rated")]
    return [_("Rated") if is_rated(tags) else _("Not rated")]


def score_label(table: Table) -> str:
    lineup = table.lineup
    first, second = (
        wording.seat_name(s.shown_name, s.level) for s in (lineup.first, lineup.second)
    )
    return _(
        "Score of {first} and {second} · Draws: {count}",
        first=first,
        second=second,
        count=table.score.tally.draws,
    )
