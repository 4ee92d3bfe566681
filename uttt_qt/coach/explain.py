"""Chooses what to say of a move: something true of it and not of its rival."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce

from uttt_qt.coach.faults import Fault, faults
from uttt_qt.coach.lines import moves_of, plies_to_end
from uttt_qt.coach.merits import is_quiet, merits
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.variation import Variation, can_win_now, is_inviting
from uttt_qt.engine.scores import WIN, Line
from uttt_qt.rules import Position

# Where there is no cause to name, a sentence spells out the line as far as this ply.
_SPELLED_OUT = 4
# Shares of the loss. The second leaves room for the difference between two searches.
_MOST, _CLEARLY_MOST = 0.5, 0.65
_ONLY_AVOIDS = (Why.KEEPS_THREAT, Why.SAVES_BOARD, Why.GIVES_LESS)
_FORCING = (Why.ONLY_SAFE_CELL, Why.LEAVES_NO_SAFE_CELL)
_SLIGHT = (
    *_ONLY_AVOIDS,
    Why.SENDS_QUIETLY,
    Why.SENDS_SAFELY,
    Why.QUIET_REPLY,
    Why.KEEPS_IN_BOARD,
    Why.PREPARES_THREAT,
)


def explain_move(position: Position, line: Line, rival: Line | None = None) -> Reason:
    """`rival` is a worse move. Without one, the reason sets the move apart from most others."""
    own = Variation(position, moves_of(line))
    other = Variation(position, moves_of(rival)) if rival else None
    # A merit that nothing has tested is no reason for a proven result.
    fitting = (
        each for each in _own_merits(own, other) if not line.score.proven or each.why in _FORCING
    )
    return _praise(own, line, other, next(fitting, None))


def _praise(own: Variation, line: Line, rival: Variation | None, merit: Reason | None) -> Reason:
    score, outcome = line.score, own.after.outcome
    if outcome and outcome.winner is own.mover:
        return own.with_rows(own.claim(Why.WINS_GAME), 0)
    if score.loses_in is not None:
        return own.claim(Why.HOLDS_OUT)
    if score.wins_in == 2 and len(own.moves) > 2:
        return own.proof(
            Why.FORCES_WIN, 2, 0, own.with_rows(own.claim(Why.EVERY_REPLY_LOSES, 2), 2)
        )
    if score.wins_in:
        means = _means(own, line, merit if merit and merit.why not in _SLIGHT else None)
        return own.proof(Why.FORCES_WIN, score.wins_in, 0, *means)
    if len(own.start.legal_moves) == 1:
        return own.claim(Why.ONLY_MOVE)
    if _stops_win(own, rival):
        return own.claim(Why.STOPS_WIN)
    if score.is_proven_draw or outcome:
        return own.claim(Why.HOLDS_DRAW, 0, None, *filter(None, [merit]))
    return _with_its_price(own, merit or own.claim(Why.BEST_FOUND, _SPELLED_OUT))


def _with_its_price(own: Variation, praise: Reason) -> Reason:
    """Praise that kept quiet about a board lost to the reply would teach the player to lose it."""
    if not own.takes(1) or praise.why in (Why.SACRIFICE, Why.GIVES_LESS):
        return praise
    return replace(praise, more=(*praise.more, own.claim(Why.PAYS_BOARD, 1, own.moves[1].board)))


def _means(own: Variation, line: Line, cause: Reason | None) -> tuple[Reason, ...]:
    """How a forced win comes about, or failing that where it ends."""
    if cause:
        return (cause,)
    end = reduce(Position.play, moves_of(line), own.start)
    if not (boards := end.winning_line):
        return ()
    return (Reason(Why.WINNING_LINE, end.turn.other, line=moves_of(line), boards=boards),)


def _own_merits(own: Variation, rival: Variation | None) -> Iterator[Reason]:
    return (merit for merit in merits(own) if _sets_apart(merit, own, rival))


def _stops_win(own: Variation, rival: Variation | None) -> bool:
    if can_win_now(own.after):
        return False
    if rival:
        return can_win_now(rival.after)
    moves = own.start.legal_moves
    return 2 * sum(can_win_now(own.start.play(move)) for move in moves) >= len(moves)


def _sets_apart(merit: Reason, own: Variation, rival: Variation | None) -> bool:
    if merit.why is Why.QUIET_REPLY:
        return rival is not None and bool(rival.takes(1) or rival.threats(1) or rival.blocks(1))
    if merit.why in (Why.SENDS_SAFELY, Why.SENDS_QUIETLY):
        holds = is_quiet if merit.why is Why.SENDS_QUIETLY else lambda after: not is_inviting(after)
        if rival:
            return not holds(rival.after)
        moves = own.start.legal_moves
        return 2 * sum(holds(own.start.play(move)) for move in moves) <= len(moves)
    if rival and merit.why in (Why.MAKES_THREAT, Why.DOUBLE_THREAT):
        return rival.threats(0) < min(2, own.threats(0))
    return not rival or all(merit.why is not shared.why for shared in merits(rival))


def explain_mistake(
    position: Position,
    played: Line,
    better: Line,
    blame: float,
    share_of: Callable[[Reason], float],
) -> tuple[Reason, Reason]:
    """The reason against the played move, and the reason for the better one.

    `blame` is the sending's share of the loss, and `share_of` gives that of any one feature.
    """
    own, best = Variation(position, moves_of(played)), Variation(position, moves_of(better))
    allows_win = played.score.loses_in is not None and better.score.loses_in is None
    misses_win = better.score.wins_in is not None and played.score.wins_in is None
    likeliest, share = _deciding(faults(own, best, blame), share_of)
    fault = likeliest if share > _MOST else None
    cause = _poisoned(own, best, fault.against) if fault else None
    if plies_to_end(better.score) == 1:
        against = best.with_rows(own.claim(Why.MISSED_WIN), 0)
    elif allows_win and plies_to_end(played.score) == 1:
        against = own.claim(Why.LOST_GAME)
    elif allows_win and plies_to_end(played.score) == 2:
        against = own.with_rows(own.claim(Why.ALLOWED_WIN, 1), 1)
    elif allows_win:
        means = _means(own, played, cause)
        against = own.proof(Why.ALLOWED_FORCED_WIN, played.score.loses_in or 0, 1, *means)
    elif misses_win:
        means = (cause,) if cause else ()
        against = own.proof(Why.MISSED_FORCED_WIN, better.score.wins_in or 0, 0, *means)
    elif cause:
        against = cause
    else:
        part = [likeliest.against] if likeliest else []
        against = own.claim(Why.WORSE_CHANCES, _SPELLED_OUT, None, *part)
    return against, _praise(best, better, own, _counterpart(best, own, fault))


def _deciding(
    suspects: Iterator[Fault], share_of: Callable[[Reason], float]
) -> tuple[Fault | None, float]:
    """The first with which the loss clearly goes, or else the one that takes most of it along."""
    likeliest, most = None, 0.0
    for fault in suspects:
        share = share_of(fault.against)
        if share >= _CLEARLY_MOST:
            return fault, share
        # As one cause among several, a sending with nothing to show is not worth naming.
        if share > max(most, _MOST * (fault.against.why is Why.POOR_SENDING)):
            likeliest, most = fault, share
    return likeliest, most


def _poisoned(played: Variation, best: Variation, cause: Reason) -> Reason:
    if played.takes(0) and not best.takes(0) and cause.why is not Why.TOOK_TOO_SOON:
        return played.claim(Why.POISONED_BOARD, 0, played.move.board, cause)
    return cause


def _counterpart(best: Variation, played: Variation, fault: Fault | None) -> Reason | None:
    """What speaks for the better move: above all, that it does what the played one missed."""
    found = [*_own_merits(best, played)]
    if fault is None:
        return next((merit for merit in found if merit.why in _FORCING), None)
    if played.takes(0) and not best.takes(0) and len(fault.against.line) > 1:
        return played.with_rows(best.claim(Why.REFUSES_BOARD, 0, played.move.board), 0)
    if fault.instead and fault.instead.why not in _ONLY_AVOIDS:
        return fault.instead
    # The fault lay in the sending, so what the better mark does is beside the point.
    sending = (merit for merit in found if not merit.rows)
    return next(sending, fault.instead or next(iter(found), None))


def explain_lost(position: Position, played: Line, best: Line) -> Reason:
    """For a move that had nothing left to save."""
    own = Variation(position, moves_of(played))
    why = Why.NEARLY_LOST if best.score.loses_in is None else Why.ALREADY_LOST
    if gives_up(played, best):
        return own.claim(why, 0, None, own.with_rows(own.claim(Why.ALLOWED_WIN, 1), 1))
    return own.claim(why)


def gives_up(played: Line, best: Line) -> bool:
    """Whether a move loses to the very next one, when the game could have gone on."""
    return played.score.value == 2 - WIN < best.score.value
