"""Undo, a draw and a rematch need both players. This keeps who has asked for what."""

from enum import Enum, auto
from typing import Literal, Protocol

Proposal = Literal["undo", "draw", "rematch"]


class Stage(Enum):
    NONE = auto()
    # The friend has yet to answer.
    WAITING = auto()
    # The player here has to answer, even if an offer of their own is waiting too.
    ASKED = auto()


class Courier(Protocol):
    """Carries out what the offers come to, over whatever links the two players."""

    def send_offer(self, kind: Proposal) -> None: ...

    def accept(self, kind: Proposal) -> None: ...

    def decline(self, kind: Proposal) -> None: ...


class Offers:
    def __init__(self, courier: Courier) -> None:
        self._courier = courier
        self.own: Proposal | None = None
        self.theirs: Proposal | None = None

    @property
    def stage(self) -> Stage:
        return Stage.ASKED if self.theirs else Stage.WAITING if self.own else Stage.NONE

    def make(self, kind: Proposal) -> None:
        """Asking for what the friend has asked for is agreeing to it."""
        if kind == self.theirs:
            self.answer(accept=True)
        elif self.own is None:
            self.own = kind
            self._courier.send_offer(kind)

    def hear(self, kind: Proposal) -> None:
        self.theirs = kind
        if kind == self.own:
            self.answer(accept=True)

    def answer(self, accept: bool) -> None:
        kind, self.theirs = self.theirs, None
        if kind and accept:
            self.own = kind
            self._courier.accept(kind)
        elif kind:
            self._courier.decline(kind)

    def settle(self, kind: Proposal) -> bool:
        """The friend has answered. False if nothing of this kind was waiting for it."""
        is_awaited = kind == self.own
        self.own = None if is_awaited else self.own
        return is_awaited

    def withdraw(self) -> None:
        """Offers are about the game as it stood, and end with any change to it."""
        self.own = self.theirs = None
