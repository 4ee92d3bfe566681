"""Between a pair's options, as the player here chooses them, and the terms that a friend sees."""

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.net.protocol.encryption import Role
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.services import Services
from uttt_qt.players.handicaps import HEAD_START_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Mark
from uttt_qt.rules.time_control import time_controls


def proposed_terms(services: Services, lineup: Lineup, role: Role, may_swap: bool = True) -> Terms:
    """Whoever gets a head start has X. If that takes a swap that is not allowed, nobody does."""
    options, mark = services.players.options_of(lineup), lineup.first_mark
    given = services.new_games.head_start(lineup, options)
    if given and may_swap:
        mark = Mark.X if given.place > 0 else Mark.O
    host_mark, clocks = mark if role == "host" else mark.other, options.clocks(mark)
    terms = Terms(host_mark, options.rules, clocks.get(host_mark), clocks.get(host_mark.other))
    if given and (given.place > 0) == (mark is Mark.X):
        return terms._replace(head_start=given.handicap.start(terms.rules), points=given.points)
    return terms


def describe_terms(terms: Terms, role: Role, own: str, friend: str) -> str:
    mark = terms.host_mark if role == "host" else terms.host_mark.other
    names = {mark: own, mark.other: friend}
    said = [wording.rules_summary(terms.rules, terms.clocks, names)]
    if terms.head_start:
        said.append(wording.head_start(names[Mark.X], terms.head_start))
    return "\n".join([*said, _("{name} moves first.", name=names[terms.start.turn])])


def rematch_terms(earlier: GameModel, role: Role) -> Terms:
    game, mark, clocks = earlier.game, earlier.lineup.first_mark, time_controls(earlier.tags)
    host_mark, points = mark if role == "host" else mark.other, earlier.tags.get(HEAD_START_TAG, "")
    terms = Terms(host_mark, game.rules, clocks.get(host_mark), clocks.get(host_mark.other))
    if points.isdecimal():
        terms = terms._replace(head_start=game.start, points=int(points))
    return terms.after(game.outcome) if game.outcome else terms
