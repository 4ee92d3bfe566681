"""The parts that a page of the manual is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from uttt_qt.rules import Game, Move, parse_event, parse_position
from uttt_qt.ui.board.state import BoardState, send_of, state_along, state_of


@dataclass(frozen=True)
class Term:
    """A paragraph under a small heading."""

    name: str
    text: str


@dataclass(frozen=True)
class Diagram:
    """Moves played from a position. They go through the rules, so no diagram can be illegal."""

    name: str
    caption: str
    moves: str
    start: str | None = None
    ring: Move | None = None
    shows_send: bool = False
    coordinates: bool = False
    is_numbered: bool = False

    @property
    def game(self) -> Game:
        game = Game(parse_position(self.start)) if self.start else Game()
        return game.play_all(map(parse_event, self.moves.split()))

    @property
    def state(self) -> BoardState:
        state = (
            state_along(self.game, len(self.game.steps))
            if self.is_numbered
            else state_of(self.game)
        )
        send = (
            send_of(state.last_move, state.position)
            if self.shows_send and state.last_move
            else None
        )
        return replace(state, ring=self.ring, send=send, coordinates=self.coordinates)


Block = str | Term | Diagram


@dataclass(frozen=True)
class ManualPage:
    name: str
    title: str
    blocks: Sequence[Block]

    @property
    def text(self) -> str:
        def words(block: Block) -> str:
            if isinstance(block, Term):
                return f"{block.name} {block.text}"
            return block.caption if isinstance(block, Diagram) else block

        return "\n".join([self.title, *map(words, self.blocks)])
