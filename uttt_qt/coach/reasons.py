"""Why a move is good or bad, as codes computed from the rules. `wording` puts them in words."""

from dataclasses import dataclass
from enum import Enum

from uttt_qt.ai.scores import Line
from uttt_qt.rules import Mark, Move, Position


class Why(Enum):
    # For a good move, the weightiest first.
    WINS_GAME = "wins-game"
    FORCES_WIN = "forces-win"
    STOPS_WIN = "stops-win"
    WINS_BOARD = "wins-board"
    BLOCKS_LINE = "blocks-line"
    SENDS_SAFELY = "sends-safely"
    MAKES_THREAT = "makes-threat"
    BEST_FOUND = "best-found"
    # For a bad one, compared with a better one.
    MISSED_WIN = "missed-win"
    LOST_GAME = "lost-game"
    ALLOWED_WIN = "allowed-win"
    MISSED_FORCED_WIN = "missed-forced-win"
    ALLOWED_FORCED_WIN = "allowed-forced-win"
    GAVE_FREE_CHOICE = "gave-free-choice"
    GAVE_BOARD = "gave-board"
    MISSED_BOARD = "missed-board"
    MISSED_BLOCK = "missed-block"
    WORSE_CHANCES = "worse-chances"


@dataclass(frozen=True, slots=True)
class Reason:
    why: Why
    mover: Mark
    board: int | None = None
    moves: int | None = None


def explain_move(position: Position, line: Line) -> Reason:
    move, mover = line.move, position.turn
    after = position.play(move)
    if _winner(after) is mover:
        return Reason(Why.WINS_GAME, mover)
    if line.score.wins_in:
        return Reason(Why.FORCES_WIN, mover, moves=line.score.wins_in)
    if not _loses_at_once(position, move) and any(
        _loses_at_once(position, other) for other in position.legal_moves
    ):
        return Reason(Why.STOPS_WIN, mover)
    if _completes_line(position, move, mover):
        return Reason(Why.WINS_BOARD, mover, move.board)
    if _completes_line(position, move, mover.other):
        return Reason(Why.BLOCKS_LINE, mover, move.board)
    if after.required is not None and not _boards_to_win(after):
        return Reason(Why.SENDS_SAFELY, mover, after.required)
    if after.winning_cells(move.board, mover) & ~position.winning_cells(move.board, mover):
        return Reason(Why.MAKES_THREAT, mover, move.board)
    return Reason(Why.BEST_FOUND, mover)


def explain_mistake(position: Position, played: Line, better: Line) -> Reason:
    """Something that is true of the played move and not of the better one."""
    mover = position.turn
    after, instead = position.play(played.move), position.play(better.move)
    if _winner(instead) is mover:
        return Reason(Why.MISSED_WIN, mover)
    if _winner(after) is mover.other:
        return Reason(Why.LOST_GAME, mover)
    if _loses_at_once(position, played.move) and not _loses_at_once(position, better.move):
        return Reason(Why.ALLOWED_WIN, mover)
    if better.score.wins_in and not played.score.wins_in:
        return Reason(Why.MISSED_FORCED_WIN, mover, moves=better.score.wins_in)
    if played.score.loses_in and not better.score.loses_in:
        return Reason(Why.ALLOWED_FORCED_WIN, mover, moves=played.score.loses_in)
    if len(after.playable_boards) > 1 >= len(instead.playable_boards):
        return Reason(Why.GAVE_FREE_CHOICE, mover)
    if given := sorted(_boards_to_win(after) - _boards_to_win(instead)):
        return Reason(Why.GAVE_BOARD, mover, given[0])
    for side, why in ((mover, Why.MISSED_BOARD), (mover.other, Why.MISSED_BLOCK)):
        if _completes_line(position, better.move, side) and not (
            _completes_line(position, played.move, side)
            or _completes_line(position, played.move, mover)
        ):
            return Reason(why, mover, better.move.board)
    return Reason(Why.WORSE_CHANCES, mover)


def _winner(position: Position) -> Mark | None:
    return position.outcome.winner if position.outcome else None


def _completes_line(position: Position, move: Move, mark: Mark) -> bool:
    return bool(position.winning_cells(move.board, mark) >> move.cell & 1)


def _boards_to_win(position: Position) -> set[int]:
    return {b for b in position.playable_boards if position.winning_cells(b, position.turn)}


def _loses_at_once(position: Position, move: Move) -> bool:
    """Whether the opponent has won after this move, or can with their reply."""
    after = position.play(move)
    # Only a move that closes a board can end the game.
    closing = (
        reply
        for reply in after.legal_moves
        if _completes_line(after, reply, after.turn)
        or after.empty_cells(reply.board).bit_count() == 1
    )
    return _winner(after) is after.turn or any(
        _winner(after.play(r)) is after.turn for r in closing
    )
