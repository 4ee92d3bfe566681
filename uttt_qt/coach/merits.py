"""What speaks for a move, as its line bears it out."""

from collections.abc import Iterator

from uttt_qt.coach.course import Course, can_take_a_board, is_dead, is_inviting
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.rules import Position


def merits(course: Course) -> Iterator[Reason]:
    """The weightiest first."""
    keeps_board = course.taking(course.move.board, course.other) is None
    if course.takes(0):
        yield course.event(Why.WINS_BOARD, 0)
    elif course.takes(1) and course.gain:
        yield course.event(Why.SACRIFICE, course.gain)
    if course.threats(0) > 1 and keeps_board:
        yield course.event(Why.DOUBLE_THREAT, 0)
    if course.blocks(0) and keeps_board:
        yield course.event(Why.BLOCKS_LINE, 0)
    if course.squeezes(0):
        yield course.claim(Why.LEAVES_NO_SAFE_CELL, 0, course.after.required)
    if course.gain and course.balance >= 0 and not course.takes(1):
        yield course.event(Why.GAINS_BOARD, course.gain)
    if course.threats(0) == 1 and keeps_board:
        yield course.event(Why.MAKES_THREAT, 0)
    yield from _for_sending(course)
    if course.ground > 0:
        for ply in course.later_threats(course.mover)[:1]:
            yield course.event(Why.PREPARES_THREAT, ply)


def _for_sending(course: Course) -> Iterator[Reason]:
    after, board = course.after, course.after.required
    if board is None or len(course.moves) < 2:
        return
    if is_dead(after, board):
        yield course.claim(Why.SENDS_TO_DEAD_BOARD, 0, board)
    if course.takes(1):
        return
    if can_take_a_board(after) and _is_poisoned(after, board):
        yield course.claim(Why.OFFERS_POISON, 1, board)
    if course.sends_to_closed(1):
        yield course.claim(Why.GAINS_FREE_CHOICE, 1)
    if is_quiet(after):
        yield course.claim(Why.SENDS_QUIETLY, 0, board)
    if course.is_kept(1):
        yield course.claim(Why.KEEPS_IN_BOARD, 0, board)
    if not can_take_a_board(after):
        yield course.claim(Why.SENDS_SAFELY, 0, board)
    if not (course.threats(1) or course.blocks(1)):
        yield course.claim(Why.QUIET_REPLY, 1, board)


def is_quiet(position: Position) -> bool:
    """Whether the side to move is held to a board where it can make no new two in a row."""
    return not is_inviting(position) and not any(
        Course(position, [move]).threats(0) for move in position.legal_moves
    )


def _is_poisoned(position: Position, board: int) -> bool:
    cells = position.winning_cells(board, position.turn)
    taking = (move for move in position.legal_moves if cells >> move.cell & 1)
    return all(is_inviting(position.play(move)) for move in taking)
