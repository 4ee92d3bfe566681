"""What can happen to a game, and the channel that tells those who listen."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from uttt_qt.i18n import Words
from uttt_qt.rules import Step


class Began:
    """A game has been taken up: the first, or a rematch."""


class Played(NamedTuple):
    step: Step


class Rewritten:
    """The game changed by something other than one more event, such as undo or a resignation."""


class Forked:
    """Play has left the line of a finished game. From here on it is a new game."""


class Noted:
    """The tags or the side lines changed, and the game itself did not."""


class Looked:
    """The cursor moved."""


class Refused(NamedTuple):
    """A move that the player chose was not played."""

    why: Words


class EngineFailed(NamedTuple):
    error: Exception


class Updated:
    """Anything else that a view shows changed: whose turn it is, a pause, a hint, an offer."""


GameEvent = Began | Played | Rewritten | Forked | Noted | Looked | Refused | EngineFailed | Updated
EventListener = Callable[[GameEvent], None]


class Channel:
    """Listeners hear each event in the order in which they joined, and before any later event.

    Saving joins first and views last, so a move is on disk before it is shown.
    """

    def __init__(self) -> None:
        self._listeners: list[EventListener] = []
        self._waiting: deque[GameEvent] = deque()

    def listen(self, listener: EventListener, is_first: bool = False) -> None:
        self._listeners.insert(0 if is_first else len(self._listeners), listener)

    def ignore(self, listener: EventListener) -> None:
        self._listeners = [each for each in self._listeners if each != listener]

    def close(self) -> None:
        self._listeners = []

    def emit(self, event: GameEvent) -> None:
        self._waiting.append(event)
        if len(self._waiting) > 1:
            return
        try:
            while self._waiting:
                for listener in list(self._listeners):
                    if listener in self._listeners:
                        listener(self._waiting[0])
                self._waiting.popleft()
        finally:
            self._waiting.clear()
