"""What happens after a move that does not happen after a better one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.variation import (
    Variation,
    can_take_a_board,
    is_dead,
    is_inviting,
    lines_through,
    lines_with_a_board,
    rows_through,
)
from uttt_qt.rules.position import takes_board

# The share of the blame that a mark or a sending must bear, for its faults to come first.
_SOME_BLAME = 0.25
# The plies that a player can be expected to foresee, the move itself among them.
_IN_SIGHT = 4
# What a plain fault usually costs, beside a two in a row.
_WEIGHTS = {
    Why.GAVE_BOARD: 2,
    Why.SENT_TO_THREAT: 2,
    Why.GAVE_FREE_CHOICE: 2,
    Why.MISSED_BOARD: 2,
    Why.ALLOWED_DOUBLE_THREAT: 1.5,
    Why.MISSED_DOUBLE_THREAT: 1.5,
}


class Fault(NamedTuple):
    against: Reason
    # The same thing said of the better move.
    instead: Reason | None = None

    @property
    def plies(self) -> int:
        return max(len(reason.line) for reason in self if reason)


def faults(played: Variation, best: Variation, blame: float) -> Iterator[Fault]:
    """The easiest to see first. `blame` is the share of the loss that the sending caused."""
    replies = [*_replies(played, best)]
    plain = [
        (share * _WEIGHTS.get(fault.against.why, 1), share, fault)
        for share, found in ((blame, replies), (1 - blame, _omissions(played, best)))
        for fault in found
    ]
    plain.sort(key=lambda each: -each[0])
    yield from (fault for _weight, share, fault in plain if share > _SOME_BLAME)
    later = [*_later_losses(played, best), *_later_gains(played, best), *_ground_lost(played, best)]
    # A board may be worth so much that a mark less there changes little, unlike another sending.
    for reply in replies:
        if reply.against.rows:
            yield Fault(replace(reply.against, is_of_sending=True), reply.instead)
    yield from (fault for fault in later if fault.plies <= _IN_SIGHT)
    board = played.move.board
    if played.takes(0) and not best.takes(0) and best.keeps_threat(board):
        yield Fault(
            played.claim(Why.TOOK_TOO_SOON, 0, board), best.claim(Why.KEEPS_THREAT, 0, board)
        )
    yield from (fault for _weight, share, fault in plain if share <= _SOME_BLAME)
    yield from _poor_sending(played, best)
    yield from _poor_mark(played, best)
    yield from _spoiling_reply(played, best)
    yield from (fault for fault in later if fault.plies > _IN_SIGHT)
    if len(played.moves) > 1 and played.after.required not in (None, best.after.required):
        yield Fault(played.claim(Why.POOR_SENDING, 1, played.after.required))


def _replies(played: Variation, best: Variation) -> Iterator[Fault]:
    """What the opponent does with the board that they are sent to."""
    if len(played.moves) < 2:
        return
    yield from _waiting_threat(played, best)
    reply = _reply(played, best)
    if played.frees(0) and not best.frees(0):
        use = [reply.against] if reply else []
        yield Fault(played.claim(Why.GAVE_FREE_CHOICE, 1, None, *use))
    elif reply and played.after.required is not None:
        yield reply


def _waiting_threat(played: Variation, best: Variation) -> Iterator[Fault]:
    """A board that the opponent could take at once, but does better to keep for later."""
    after = played.after
    if after.required is None or played.takes(1) or can_take_a_board(best.after):
        return
    for taking in [move for move in after.legal_moves if takes_board(after, move)][:1]:
        claim = played.claim(Why.SENT_TO_THREAT, 0, after.required)
        yield Fault(Variation(played.start, [played.move, taking]).with_rows(claim, 1))


def _spoiling_reply(played: Variation, best: Variation) -> Iterator[Fault]:
    """The reply cuts rows that the mover has begun."""
    if min(len(played.moves), len(best.moves)) < 2 or played.after.required is None:
        return
    reply, other = (Variation(each.after, each.moves[1:]) for each in (played, best))
    cut = rows_through(played.after, reply.move, played.mover, 1)
    if cut and reply.spoiled > other.spoiled and not (played.takes(1) or played.blocks(1)):
        claim = played.claim(Why.ALLOWED_SPOILING, 1, reply.move.board)
        marks = ((reply.move, played.other),)
        yield Fault(replace(claim, rows=cut, marks=marks, is_of_sending=True))


def _reply(played: Variation, best: Variation) -> Fault | None:
    board, instead = played.moves[1].board, None
    if played.takes(1):
        why, also = Why.GAVE_BOARD, best.takes(1)
        instead = best.claim(Why.GIVES_LESS, 1, best.moves[1].board) if also else None
    elif played.threats(1) > 1:
        why, also = Why.ALLOWED_DOUBLE_THREAT, best.threats(1) > 1
    elif played.blocks(1):
        if best.blocks(1):
            return None
        why, also = Why.ALLOWED_BLOCK, False
        instead = best.claim(Why.KEEPS_THREAT, 0, board) if best.keeps_threat(board) else None
    elif played.threats(1):
        why, also = Why.ALLOWED_THREAT, best.threats(1) > 0
    else:
        return None
    is_undone = played.taking(board, played.mover) is not None
    # Where both replies do the same, this one's board must mean more.
    if is_undone or (also and not _means_more(played, best, 1)):
        return None
    against = played.event(why, 1)
    return Fault(played.placed(against, played.other) if also else against, instead)


def _means_more(own: Variation, other: Variation, ply: int) -> bool:
    """Whether one ply's board lies on more open lines than the other's, or on a nearer one."""
    board, rival = own.moves[ply].board, other.moves[ply].board
    mark = own.positions[ply].turn
    more_lines = lines_through(own.start, board, mark) > lines_through(other.start, rival, mark)
    return board != rival and not other.meaning(ply) and (more_lines or bool(own.meaning(ply)))


def _omissions(played: Variation, best: Variation) -> Iterator[Fault]:
    """What the better mark does, and the played one does not."""
    board = best.move.board

    def missed(why: Why, done: Why) -> Fault:
        ply = played.taking(board, played.other)
        soon = played.plies_of(played.other)[1:]
        sequel = [played.event(Why.LOST_BOARD, each) for each in soon if each == ply]
        return Fault(best.with_rows(played.claim(why, 0, board, *sequel), 0), best.event(done, 0))

    if best.takes(0):
        if not played.takes(0) or _means_more(best, played, 0):
            yield missed(Why.MISSED_BOARD, Why.WINS_BOARD)
        return
    if best.taking(board, best.other) is not None:
        return
    if best.blocks(0) and played.after.winning_cells(board, played.other):
        yield missed(Why.MISSED_BLOCK, Why.BLOCKS_LINE)
    if played.takes(0):
        return
    if best.threats(0) > 1 >= played.threats(0):
        yield missed(Why.MISSED_DOUBLE_THREAT, Why.DOUBLE_THREAT)
    elif best.threats(0) and not played.threats(0):
        yield missed(Why.MISSED_THREAT, Why.MAKES_THREAT)


def _later_losses(played: Variation, best: Variation) -> Iterator[Fault]:
    if played.squeezes(1) and not best.squeezes(1):
        yield Fault(played.claim(Why.NO_SAFE_CELL, 1, played.moves[2].board))
    # Only the first board counts, or the story would pass over it.
    for ply in [each for each in played.plies_of(played.other) if played.takes(each)][:1]:
        is_new = ply > 1 and best.taking(played.moves[ply].board, played.other) is None
        if is_new and (played.balance < best.balance or played.meaning(ply)):
            saved = best.claim(Why.SAVES_BOARD, 0, played.moves[ply].board)
            yield Fault(played.event(Why.LOST_BOARD, ply), saved)


def _later_gains(played: Variation, best: Variation) -> Iterator[Fault]:
    if best.squeezes(0) and len(played.moves) > 2 and not is_inviting(played.positions[2]):
        squeeze = best.claim(Why.LEAVES_NO_SAFE_CELL, 0, best.after.required)
        yield Fault(played.claim(Why.MISSED_SQUEEZE, 1), squeeze)
    ply = best.gain
    if ply is None or played.taking(board := best.moves[ply].board, played.mover) is not None:
        return
    if best.takes(1) and not (best.takes(0) or played.takes(1)):
        missed = best.with_rows(played.claim(Why.MISSED_SACRIFICE, 0, board), ply)
        yield Fault(missed, best.event(Why.SACRIFICE, ply))
    elif best.balance > played.balance or best.meaning(ply):
        missed = best.with_rows(played.claim(Why.MISSED_GAIN, 0, board), ply)
        yield Fault(missed, best.event(Why.GAINS_BOARD, ply))


def _poor_sending(played: Variation, best: Variation) -> Iterator[Fault]:
    board, rival = played.after.required, best.after.required
    if board is None or rival is None:
        return
    begun, others = (
        lines_with_a_board(played.start, each, played.other) for each in (board, rival)
    )
    if len(begun) > len(others):
        yield Fault(played.claim(Why.SENT_BESIDE_BOARD, 0, board))
    lines, fewer = (lines_through(played.start, each, played.other) for each in (board, rival))
    if lines > max(1, fewer):
        instead = (
            Why.SENDS_TO_DEAD_BOARD if is_dead(best.after, rival) else Why.SENDS_TO_MINOR_BOARD
        )
        against = played.placed(played.claim(Why.SENT_TO_KEY_BOARD, 0, board), played.other)
        against = replace(against, boards=(rival,))
        yield Fault(against, best.claim(instead, 0, rival))


def _poor_mark(played: Variation, best: Variation) -> Iterator[Fault]:
    board, rival, mover = played.move.board, best.move.board, played.mover
    if lines_through(played.start, board, mover) < lines_through(best.start, rival, mover):
        why = Why.DEAD_BOARD if is_dead(played.start, board) else Why.MINOR_BOARD
        instead = best.placed(best.claim(Why.PLAYS_KEY_BOARD, 0, rival), mover)
        yield Fault(played.claim(why, 0, board), instead)
    if played.takes(0) or best.takes(0) or board != rival:
        return
    if best.spoiled > played.spoiled:
        spoiling = best.claim(Why.SPOILS_LINES, 0, board)
        yield Fault(played.claim(Why.LEFT_LINES_OPEN, 0, board), spoiling)
    if best.room > played.room:
        roomy = best.claim(Why.STRONG_CELL, 0, board)
        yield Fault(played.claim(Why.WEAK_CELL, 0, board), roomy)


def _ground_lost(played: Variation, best: Variation) -> Iterator[Fault]:
    """Two in a row that a side gets some moves later, in one line and not in the other."""
    if played.ground >= best.ground:
        return
    for ply in () if played.threats(1) or played.takes(1) else played.later_threats(played.other):
        if played.moves[ply].board not in best.footholds(played.other):
            yield Fault(played.event(Why.LED_TO_THREAT, ply))
    for ply in () if played.threats(0) or played.takes(0) else best.later_threats(best.mover):
        if (board := best.moves[ply].board) not in played.footholds(played.mover):
            prepared = best.event(Why.PREPARES_THREAT, ply)
            yield Fault(best.with_rows(played.claim(Why.MISSED_BUILD_UP, 0, board), ply), prepared)
