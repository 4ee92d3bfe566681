"""Chooses what to say of a move: something true of it and not of its rival."""

from collections.abc import Iterator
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
_ONLY_AVOIDS = (Why.KEEPS_THREAT, Why.SAVES_BOARD, Why.GIVES_LESS)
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
    return _praise(own, line, other, next(_own_merits(own, other), None))


def _praise(own: Variation, line: Line, rival: Variation | None, merit: Reason | None) -> Reason:
    score, outcome = line.score, own.after.outcome
    if outcome and outcome.winner is own.mover:
        return own.claim(Why.WINS_GAME)
    if score.loses_in is not None:
        return own.claim(Why.HOLDS_OUT)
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
    position: Position, played: Line, better: Line, blame: float
) -> tuple[Reason, Reason]:
    """The reason against the played move, and the reason for the better one."""
    own, best = Variation(position, moves_of(played)), Variation(position, moves_of(better))
    allows_win = played.score.loses_in is not None and better.score.loses_in is None
    misses_win = better.score.wins_in is not None and played.score.wins_in is None
    found = [*faults(own, best, blame, allows_win or misses_win)]
    cause = _poisoned(own, best, found[0].against) if found else None
    if plies_to_end(better.score) == 1:
        against = own.claim(Why.MISSED_WIN)
    elif allows_win and plies_to_end(played.score) == 1:
        against = own.claim(Why.LOST_GAME)
    elif allows_win and plies_to_end(played.score) == 2:
        against = own.claim(Why.ALLOWED_WIN, 1)
    elif allows_win:
        means = _means(own, played, cause)
        against = own.proof(Why.ALLOWED_FORCED_WIN, played.score.loses_in or 0, 1, *means)
    elif misses_win:
        means = (cause,) if cause else ()
        against = own.proof(Why.MISSED_FORCED_WIN, better.score.wins_in or 0, 0, *means)
    elif cause:
        against = cause
    else:
        return own.claim(Why.WORSE_CHANCES, _SPELLED_OUT), _praise(best, better, own, None)
    return against, _praise(best, better, own, _counterpart(best, own, found))


def _poisoned(played: Variation, best: Variation, cause: Reason) -> Reason:
    if played.takes(0) and not best.takes(0) and cause.why is not Why.TOOK_TOO_SOON:
        return played.claim(Why.POISONED_BOARD, 0, played.move.board, cause)
    return cause


def _counterpart(best: Variation, played: Variation, found: list[Fault]) -> Reason | None:
    """What speaks for the better move: above all, that it does what the played one missed."""
    first, *others = [fault.instead for fault in found] or [None]
    merits_found = [*_own_merits(best, played)]
    if first and first.why in _ONLY_AVOIDS:
        return next((merit for merit in merits_found if merit.why not in _SLIGHT), first)
    return next(filter(None, [first, *merits_found, *others]), None)


def explain_lost(position: Position, played: Line, best: Line) -> Reason:
    """For a move that had nothing left to save."""
    own = Variation(position, moves_of(played))
    why = Why.NEARLY_LOST if best.score.loses_in is None else Why.ALREADY_LOST
    if gives_up(played, best):
        return own.claim(why, 0, None, own.claim(Why.ALLOWED_WIN, 1))
    return own.claim(why)


def gives_up(played: Line, best: Line) -> bool:
    """Whether a move loses to the very next one, when the game could have gone on."""
    return played.score.value == 2 - WIN < best.score.value
