"""What the cards beside the board say about a game."""

from typing import NamedTuple

from uttt_qt import wording
from uttt_qt.i18n import _, join_facts
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import PlayerAction
from uttt_qt.players.handicaps import HEAD_START_TAG
from uttt_qt.players.helped import HELPED_TAG, RATING_TAG
from uttt_qt.rules import Mark, Rules
from uttt_qt.rules.game import leaves_only_a_draw
from uttt_qt.rules.time_control import time_controls
from uttt_qt.ui.kit.banner import Choice


class BannerText(NamedTuple):
    text: str = ""
    kind: str = "notice"
    title: str = ""
    choices: tuple[Choice, ...] = ()
    leads: bool = True


def heading(live: LiveGame) -> str:
    model, lineup, position = live.model, live.lineup, live.game.position
    if live.pause:
        return _("Paused")
    if model.is_looking_back:
        return wording.place_in_game(model.cursor.node.step, model.tip.step)
    if outcome := live.game.outcome:
        return wording.result_heading(
            lineup.shown_names[outcome.winner] if outcome.winner else None
        )
    is_mine = position.turn is lineup.first_mark and not lineup.second.is_local_human
    name = None if is_mine else lineup.shown_names[position.turn]
    return wording.turn_heading(name, position.required)


def question(live: LiveGame) -> BannerText:
    """Whatever is waiting for the player's answer."""
    model = live.model
    if prompt := live.prompt:
        return BannerText(prompt.text, choices=tuple(prompt.choices), leads=prompt.is_question)
    if model.is_looking_back:
        back: Choice = (_("Back to the game"), model.look_at_tip, "last")
        if model.has_unseen_move:
            return BannerText(_("A new move has been played."), "hint", choices=(back,))
        return BannerText("", "card", choices=(back,))
    if live.notices.suggests_draw and PlayerAction.DRAW in live.allowed and not live.pause:
        choices = (
            (_("Play on"), live.notices.play_on, "start"),
            (_("End as a draw"), lambda: live.request(PlayerAction.DRAW), "draw"),
        )
        if leaves_only_a_draw(live.game.position):
            return BannerText(_("Nobody can win this game any more."), choices=choices)
        said = (live.notices.text, _("Clearing could go on for ever."))
        return BannerText(" ".join(filter(None, said)), choices=choices)
    return BannerText()


def remark(live: LiveGame, asked: BannerText) -> BannerText:
    """The one thing most worth knowing, beside the question."""
    hints, model, game = live.hints, live.model, live.game
    before = BannerText() if asked.text else _before_the_first_move(live)
    if (text := live.notices.text) and text not in asked.text:
        return BannerText("\n".join(filter(None, [text, before.title, before.text])))
    if hints.is_searching:
        return BannerText(_("Looking for a good move…"), "hint")
    if hints.hint or live.look_again.held:
        return BannerText()
    if before.text:
        return before
    if model.is_reopened:
        text = _("The finished game is kept. Another move starts a new game, which is not scored.")
        return BannerText(text, "card")
    if not (game.outcome or asked.text or any(map(game.position.can_make_line, Mark))):
        return BannerText(_("Nobody can get three boards in a row any more."), "card")
    return BannerText()


def rules(live: LiveGame) -> str:
    clocks = time_controls(live.model.tags)
    return wording.rules_summary(live.game.rules, clocks, live.lineup.shown_names)


def _before_the_first_move(live: LiveGame) -> BannerText:
    """Whatever is not as in the standard game, until somebody here has moved."""
    game, tags, lineup = live.game, live.model.tags, live.lineup
    if game.outcome or any(lineup.seat(step.mover).is_local_human for step in game.steps):
        return BannerText()
    said = [rules(live)] if game.rules != Rules() or time_controls(tags) else []
    title = _("House rules") if said else ""
    if HEAD_START_TAG in tags:
        said.append(wording.head_start(lineup.shown_names[Mark.X], game.start))
    return BannerText("\n".join(said), title=title)


def last_move(live: LiveGame) -> str:
    step = live.model.cursor.node.step
    if live.pause:
        return ""
    if step is None:
        return (
            _("No move yet. The first may go anywhere.") if live.game.start.required is None else ""
        )
    return wording.last_move_told(step, live.lineup.shown_names[step.mover])


def rated_or_not(live: LiveGame) -> list[str]:
    """Nothing with a friend elsewhere, whose rating is not known here."""
    tags = live.model.record.tags if live.model.is_reopened else live.model.tags
    if live.lineup.second.is_remote:
        return []
    if not tags.get(RATING_TAG):
        return [_("Not rated")]
    return [_("Helped") if HELPED_TAG in tags else _("Rated")]


def facts(live: LiveGame) -> str:
    """The line under the players: the score of games, and whatever is unusual about this one."""
    tally, tags, said = live.score.tally, live.model.tags, []
    if not live.game.outcome:
        said += wording.occasion(tags, live.lineup.shown_names[Mark.X])
    said += wording.score_of_games(tally)
    if not live.game.outcome:
        said += [each for each in rated_or_not(live) if each != _("Rated")]
    return join_facts(said)
