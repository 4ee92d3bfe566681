"""The eight ways to turn and mirror the playing field, which change nothing about a game."""

import functools
from dataclasses import dataclass, replace

from uttt_qt.rules import grid
from uttt_qt.rules.game import Game
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Event, Move


@dataclass(frozen=True)
class Symmetry:
    """`places` says where each board goes, and each cell within its board."""

    places: tuple[int, ...]

    @functools.cached_property
    def inverse(self) -> "Symmetry":
        return Symmetry(tuple(map(self.places.index, range(9))))

    @functools.cached_property
    def _masks(self) -> list[int]:
        masks = [0]
        for place in self.places:
            masks += [mask | 1 << place for mask in masks]
        return masks

    def move(self, move: Move) -> Move:
        return Move(self.places[move.board], self.places[move.cell])

    def event(self, event: Event) -> Event:
        return self.move(event) if isinstance(event, Move) else event

    def position(self, position: Position) -> Position:
        x_cells, o_cells, required = self._marks(position)
        sent = None if position.required is None else required
        return replace(position, x_cells=x_cells, o_cells=o_cells, required=sent)

    def game(self, game: Game) -> Game:
        turned = Game(self.position(game.start)).play_all(map(self.event, game.events))
        return replace(turned, declared=game.declared)

    def _marks(self, position: Position) -> tuple[tuple[int, ...], tuple[int, ...], int]:
        x_cells, o_cells = (
            tuple(self._masks[cells[board]] for board in self.inverse.places)
            for cells in (position.x_cells, position.o_cells)
        )
        return x_cells, o_cells, -1 if position.required is None else self.places[position.required]


# The first changes nothing, and the second is a quarter turn.
SYMMETRIES = tuple(map(Symmetry, grid.SYMMETRIES))


def standard_form(position: Position) -> Symmetry:
    """One that takes a position, and each of its mirror images, to the same position."""
    return min(SYMMETRIES, key=lambda symmetry: symmetry._marks(position))


def standard_form_of_game(game: Game) -> Symmetry:
    moves = [event for event in game.events if isinstance(event, Move)]
    return min(SYMMETRIES, key=lambda each: (each._marks(game.start), [*map(each.move, moves)]))


def twins(position: Position) -> dict[Move, list[Move]]:
    """The legal moves, grouped under the first of those that are the same by symmetry."""
    marks = SYMMETRIES[0]._marks(position)
    own = [symmetry for symmetry in SYMMETRIES if symmetry._marks(position) == marks]
    groups: dict[Move, list[Move]] = {}
    for move in position.legal_moves:
        groups.setdefault(min(symmetry.move(move) for symmetry in own), []).append(move)
    return groups


def twins_of(position: Position, move: Move) -> list[Move]:
    """This legal move among them."""
    return next(group for group in twins(position).values() if move in group)
