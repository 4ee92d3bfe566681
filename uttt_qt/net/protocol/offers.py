"""Undo, a draw and a rematch need both players. This keeps who has asked for what."""

from enum import Enum, auto
from typing import Literal, NamedTuple, Protocol

from uttt_qt.rules import Game, Mark
from uttt_qt.rules.game import may_end_as_draw

Proposal = Literal["undo", "draw", "rematch"]


class Offer(NamedTuple):
    kind: Proposal
    # How many events an undo takes back.
    back: int = 1
    # Those of a challenge, which is a rematch on terms of its own.
    terms: tuple[str, ...] = ()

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


class OfferStage(Enum):
    NONE = auto()
    # The friend has yet to answer.
    WAITING = auto()
    # The player here has to answer, even if an offer of their own is waiting too.
    ASKED = auto()


class OfferChannel(Protocol):
    """Carries out what the offers come to."""

    def send_offer(self, offer: Offer) -> None: ...

    def accept(self, offer: Offer) -> None: ...

    def decline(self, offer: Offer) -> None: ...


class Offers:
    def __init__(self, channel: OfferChannel) -> None:
        self._channel = channel
        self.own: Offer | None = None
        self.theirs: Offer | None = None

    @property
    def stage(self) -> OfferStage:
        return (
            OfferStage.ASKED if self.theirs else OfferStage.WAITING if self.own else OfferStage.NONE
        )

    def make(self, offer: Offer) -> None:
        """Asking for what the friend has asked for is agreeing to it."""
        if self.theirs and offer.kind == self.theirs.kind:
            self.answer(accept=True)
        elif self.own is None:
            self.own = offer
            self._channel.send_offer(offer)

    def hear(self, offer: Offer) -> None:
        """Of two undos that cross, the shorter is what both have asked for."""
        self.theirs = offer
        if self.own and (offer.kind, offer.terms) == (self.own.kind, self.own.terms):
            self.theirs = min(offer, self.own)
            self.answer(accept=True)

    def answer(self, accept: bool) -> None:
        offer, self.theirs = self.theirs, None
        if offer and accept:
            self.own = offer
            self._channel.accept(offer)
        elif offer:
            self._channel.decline(offer)

    def clear(self) -> None:
        """Offers are about the game as it stood, and end with any change to it."""
        self.own = self.theirs = None
