"""How a guest checks what the host claims. Nothing is taken on trust but time-outs."""

from uttt_qt.errors import NetworkError
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.ticket import LanTicket
from uttt_qt.rules import Event, Game, Mark, Move, Penalty, Position, Rules, parse_event
from uttt_qt.rules.house_rules import DRAW_RULES, TURN_SECONDS


def empty_game(state: messages.GameState) -> Game:
    penalties = {penalty.value: penalty for penalty in Penalty}
    is_known = set(state.rules) <= set(DRAW_RULES) and state.timer in (0, *TURN_SECONDS)
    if not is_known or state.penalty not in penalties:
        raise NetworkError("unknown rules")
    return Game(Position(rules=Rules.named(state.rules, state.timer, penalties[state.penalty])))


def extended(game: Game, events: list[Event], guest: Mark, ticket: LanTicket) -> Game:
    """The game with more events, each legal, and no move of the guest's that it did not make."""
    longer = game.play_all(events)
    for index in range(len(game.steps), len(longer.steps)):
        step = longer.steps[index]
        if not isinstance(step.event, Move):
            if not game.rules.turn_seconds:
                raise NetworkError("a time-out without a timer")
        elif step.mover is guest and (index + 1, str(step.event)) != (
            ticket.pending_number,
            ticket.pending_move,
        ):
            raise NetworkError("a move that the guest did not make")
    return longer


def agreed_game(mine: Game, state: messages.GameState, guest: Mark, ticket: LanTicket) -> Game:
    """The host's log, if it follows from the guest's own by what the guest did or agreed to."""
    if empty_game(state).start != mine.start or state.host_mark == guest.value:
        raise NetworkError("the rules or the sides changed")
    theirs, own = [parse_event(token) for token in state.events], mine.events
    kept = len(own)
    fewest = max(0, kept - ticket.consent_back) if ticket.consent == "undo" else kept
    while kept > fewest and theirs[:kept] != own[:kept]:
        kept -= 1
    if theirs[:kept] != own[:kept]:
        raise NetworkError("the logs differ")
    game = extended(mine.truncated(kept), theirs[kept:], guest, ticket)

    has_resigned = mine.declared is not None and mine.declared.winner is guest.other
    if not state.declared:
        if mine.declared and not has_resigned:
            raise NetworkError("a result was withdrawn")
        return game
    if state.declared == "1/2-1/2":
        was_agreed = ticket.consent == "draw" or (mine.declared and not mine.declared.winner)
        if not was_agreed:
            raise NetworkError("a draw that the guest did not agree to")
        return game.agree_draw()
    loser = Mark.O if state.declared == "1-0" else Mark.X
    if loser is guest and not has_resigned:
        raise NetworkError("a resignation that the guest did not make")
    return game.resign(loser)
