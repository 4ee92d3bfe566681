"""Undo, a draw and a rematch need both players."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from uttt_qt.rules import Game, Mark
from uttt_qt.rules.game import may_end_as_draw

Proposal = Literal["undo", "draw", "rematch"]


class Offer(NamedTuple):
    kind: Proposal
    # How many events an undo takes back.
    back: int = 1
    # Those of a challenge, which is a rematch on terms of its own.
    terms: tuple[str, ...] = ()

    @property
    def consent(self) -> str:
        return " ".join([self.kind, str(self.back), *self.terms])

    def is_covered_by(self, consents: Iterable[str]) -> bool:
        """Consent to an undo covers a shorter one."""
        return any(
            (kind, *terms) == (self.kind, *self.terms) and 0 < self.back <= int(back)
            for kind, back, *terms in map(str.split, consents)
        )

    def suits(self, game: Game, asker: Mark) -> bool:
        """Whether it can be asked for."""
        if self.kind == "rematch":
            return game.outcome is not None
        if self.kind == "draw":
            return may_end_as_draw(game)
        return game.outcome is None and 1 <= self.back <= events_since_decision(game, asker)


def events_since_decision(game: Game, mark: Mark) -> int:
    """How many events must go for this side to choose again. 0 if it has made none."""
    steps = enumerate(reversed(game.steps), 1)
    return next((count for count, step in steps if step.mover is mark), 0)
