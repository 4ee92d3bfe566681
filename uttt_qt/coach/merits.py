"""What speaks for a move, as its line bears it out."""

from collections.abc import Iterator

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.variation import Variation, can_take_a_board, is_dead, is_inviting, safe_cells
from uttt_qt.rules import Position


def merits(own: Variation) -> Iterator[Reason]:
    """The weightiest first."""
    keeps_board = own.taking(own.move.board, own.other) is None
    # Beside a board that could be taken now, one more threat in it is no reason.
    builds = keeps_board and not own.start.winning_cells(own.move.board, own.mover)
    if own.takes(0):
        yield own.event(Why.WINS_BOARD, 0)
    elif own.takes(1) and own.gain:
        yield own.event(Why.SACRIFICE, own.gain)
    if own.threats(0) > 1 and builds:
        yield own.event(Why.DOUBLE_THREAT, 0)
    if own.blocks(0) and keeps_board:
        yield own.event(Why.BLOCKS_LINE, 0)
    if safe_cells(own.start) == [own.move] != own.start.legal_moves:
        yield own.claim(Why.ONLY_SAFE_CELL, 0, own.after.required)
    if own.squeezes(0):
        yield own.claim(Why.LEAVES_NO_SAFE_CELL, 0, own.after.required)
    if own.gain and own.balance >= 0 and not own.takes(1):
        yield own.event(Why.GAINS_BOARD, own.gain)
    if own.threats(0) == 1 and builds:
        yield own.event(Why.MAKES_THREAT, 0)
    yield from _for_sending(own)
    if own.ground > 0:
        for ply in own.later_threats(own.mover)[:1]:
            yield own.event(Why.PREPARES_THREAT, ply)


def _for_sending(own: Variation) -> Iterator[Reason]:
    after, board = own.after, own.after.required
    if board is None or len(own.moves) < 2:
        return
    if is_dead(after, board):
        yield own.claim(Why.SENDS_TO_DEAD_BOARD, 0, board)
    if own.takes(1):
        return
    if can_take_a_board(after) and _is_poisoned(after, board):
        yield own.claim(Why.OFFERS_POISON, 1, board)
    if own.sends_to_closed(1):
        yield own.claim(Why.GAINS_FREE_CHOICE, 1)
    if is_quiet(after):
        yield own.claim(Why.SENDS_QUIETLY, 0, board)
    if own.is_kept(1):
        yield own.claim(Why.KEEPS_IN_BOARD, 0, board)
    if not can_take_a_board(after):
        yield own.claim(Why.SENDS_SAFELY, 0, board)
    if not (own.threats(1) or own.blocks(1)):
        yield own.claim(Why.QUIET_REPLY, 1, board)


def is_quiet(position: Position) -> bool:
    """Whether the side to move is held to a board where it can make no new two in a row."""
    return not is_inviting(position) and not any(
        Variation(position, [move]).threats(0) for move in position.legal_moves
    )


def _is_poisoned(position: Position, board: int) -> bool:
    cells = position.winning_cells(board, position.turn)
    taking = (move for move in position.legal_moves if cells >> move.cell & 1)
    return all(is_inviting(position.play(move)) for move in taking)
