"""What a lesson's step can ask of a move. The rules alone decide whether it does that."""

from collections.abc import Callable

from uttt_qt.coach.variation import Variation, can_take_a_board, deciding_boards, safe_cells
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import takes_board

MoveTest = Callable[[Position, Move], object]


def anything(_position: Position, _move: Move) -> bool:
    return True


def sends_to_the_centre(_position: Position, move: Move) -> bool:
    return move.cell == 4


def wins_the_game(position: Position, move: Move) -> bool:
    return position.play(move).outcome is not None


def earns_a_free_choice(position: Position, move: Move) -> bool:
    after = position.play(move)
    return all(after.play(reply).required is None for reply in after.legal_moves)


def gives_no_board(position: Position, move: Move) -> bool:
    return not can_take_a_board(position.play(move))


def is_safe(position: Position, move: Move) -> bool:
    return move in safe_cells(position)


def makes_two_boards(position: Position, move: Move) -> bool:
    return bool(deciding_boards(position.play(move), position.turn))


def stops_three_boards(position: Position, move: Move) -> bool:
    return takes_board(position, move) and move.board in deciding_boards(
        position, position.turn.other
    )


def blocks(position: Position, move: Move) -> bool:
    return Variation(position, [move]).blocks(0)


def makes_a_threat(position: Position, move: Move) -> bool:
    return Variation(position, [move]).threats(0) > 0


def makes_two_threats(position: Position, move: Move) -> bool:
    return Variation(position, [move]).threats(0) > 1
