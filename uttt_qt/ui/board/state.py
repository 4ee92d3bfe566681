"""Everything that a picture of the board shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from uttt_qt.coach.pictures import Picture
from uttt_qt.play.game_model import GameModel
from uttt_qt.rules import Game, Mark, Move, Position, Step
from uttt_qt.rules.drawings import Drawing, take_drawings
from uttt_qt.rules.tree import Node


class CellNote(NamedTuple):
    """Text on an empty cell, and how good the move is there, from 0 to 1."""

    text: str
    strength: float
    spoken: str


class Send(NamedTuple):
    """Where a move sends `mark`. If that board is closed, `mark` has a free choice."""

    move: Move
    mark: Mark
    board: int
    is_free: bool


def send_of(move: Move, after: Position) -> Send | None:
    boards = after.playable_boards
    if not boards:
        return None
    is_free = len(boards) > 1
    return Send(move, after.turn, move.cell if is_free else boards[0], is_free)


@dataclass(frozen=True, kw_only=True)
class BoardState:
    position: Position = field(default_factory=Position)
    last_move: Move | None = None
    # Whether to outline the boards that the next move may be played in.
    outlined: bool = True
    ring: Move | None = None
    # A move that the coach finds fault with, and moves among which a hint says to look.
    fault: Move | None = None
    candidates: Collection[Move] = ()
    # The marks of a line that is on show, each with its place in it.
    numbers: Mapping[Move, int] = field(default_factory=dict)
    notes: Mapping[Move, CellNote] = field(default_factory=dict)
    picture: Picture | None = None
    drawings: tuple[Drawing, ...] = ()
    coordinates: bool = False
    # The move under the pointer or cursor.
    ghost: Move | None = None
    send: Send | None = None
    cursor: Move | None = None
    picked_board: int | None = None
    covered: bool = False
    # Whether the cells of closed boards show through their large marks.
    unveiled: bool = False


def state_at_node(node: Node, is_over: bool = False) -> BoardState:
    return _state(node.position, node.step, is_over or node.outcome is not None)


def state_with_drawings(node: Node) -> BoardState:
    return replace(state_at_node(node), drawings=take_drawings(node.comment)[1])


def state_at_cursor(model: GameModel) -> BoardState:
    node = model.cursor.node
    return state_at_node(node, is_over=node is model.tip and model.game.outcome is not None)


def state_of(game: Game, count: int | None = None) -> BoardState:
    """The game after its first `count` events, or as it stands."""
    count = len(game.steps) if count is None else count
    is_over = count == len(game.steps) and game.outcome is not None
    return _state(game.position_after(count), game.steps[count - 1] if count else None, is_over)


def state_along(line: Game, count: int) -> BoardState:
    """As `state_of`, with a number on each of the line's marks that is still on the board."""
    numbers: dict[Move, int] = {}
    for number, step in enumerate(line.steps[:count], 1):
        if isinstance(step.event, Move):
            numbers[step.event] = number
        numbers = {m: n for m, n in numbers.items() if m.board not in step.cleared_boards}
    return replace(state_of(line, count), numbers=numbers)


def _state(position: Position, step: Step | None, is_over: bool) -> BoardState:
    move = step.event if step and isinstance(step.event, Move) and not step.cleared_boards else None
    return BoardState(position=position, last_move=move, outlined=not is_over)
