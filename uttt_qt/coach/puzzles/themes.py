"""The idea behind a right move, by the rules alone. It names a puzzle, and is its first hint."""

from collections.abc import Sequence
from enum import Enum

from uttt_qt.coach.variation import can_take_a_board, safe_cells
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.rules.grid import COMPLETING, PLACES
from uttt_qt.rules.position import takes_board


class PuzzleTheme(Enum):
    """The most telling first."""

    FINISH = "finish"
    POISONED_BOARD = "poisoned-board"
    SACRIFICE = "sacrifice"
    DOUBLE_THREAT = "double-threat"
    NO_SAFE_CELL = "no-safe-cell"
    TAKE_BOARD = "take-board"
    FORK = "fork"
    SAFE_SEND = "safe-send"
    BLOCK = "block"
    FREE_CHOICE = "free-choice"
    SAME_BOARD = "same-board"
    THREAT = "threat"
    QUIET = "quiet"


def theme_of(position: Position, line: Sequence[Move]) -> PuzzleTheme:
    """The first that is true of the line's first move, and of the reply if there is one."""
    move, mover = line[0], position.turn
    after = position.play(move)
    reply = line[1] if len(line) > 1 else None
    takes, safe = takes_board(position, move), safe_cells(position)
    holds = {
        PuzzleTheme.FINISH: _is_won(after),
        PuzzleTheme.POISONED_BOARD: not takes and can_take_a_board(position),
        PuzzleTheme.SACRIFICE: reply and not takes and takes_board(after, reply),
        PuzzleTheme.DOUBLE_THREAT: _deciders(after, mover) > max(1, _deciders(position, mover)),
        PuzzleTheme.NO_SAFE_CELL: reply and all(_loses(after, each) for each in after.legal_moves),
        PuzzleTheme.TAKE_BOARD: takes,
        PuzzleTheme.FORK: after.winning_cells(move.board, mover).bit_count() > 1,
        PuzzleTheme.SAFE_SEND: move in safe and 2 * len(safe) <= len(position.legal_moves),
        PuzzleTheme.BLOCK: takes_board(position, move, mover.other),
        PuzzleTheme.FREE_CHOICE: reply and len(after.play(reply).playable_boards) > 1,
        PuzzleTheme.SAME_BOARD: after.required == move.board,
        PuzzleTheme.THREAT: after.winning_cells(move.board, mover)
        & ~position.winning_cells(move.board, mover),
    }
    return next((theme for theme, is_true in holds.items() if is_true), PuzzleTheme.QUIET)


def _is_won(position: Position) -> bool:
    return bool(position.outcome and position.outcome.winner is position.turn.other)


def _deciders(position: Position, mark: Mark) -> int:
    """The number of boards in which one move would win this side the game."""
    boards = PLACES[COMPLETING[position.boards_of(mark)]]
    return sum(bool(position.winning_cells(board, mark)) for board in boards)


def _loses(position: Position, move: Move) -> bool:
    after = position.play(move)
    return any(_is_won(after.play(reply)) for reply in after.legal_moves)
