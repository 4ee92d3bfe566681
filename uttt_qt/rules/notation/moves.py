"""One move as text: our own notation, and those that are always read too."""

from uttt_qt.errors import NotationError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.terms import TIMEOUT, Event, Move

_COMPASS = ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")
_DIGITS = tuple("123456789")
# Each way to write a move: the names of the nine places, and what stands between the two.
_MOVE_FORMS = ((_DIGITS, "-"), (_DIGITS, ""), (tuple("abcdefghi"), ""), (_COMPASS, "/"))
EVENTS: dict[str, Event] = {str(TIMEOUT): TIMEOUT} | {
    f"{names[board]}{joint}{names[cell]}": Move(board, cell)
    for names, joint in _MOVE_FORMS
    for board in range(9)
    for cell in range(9)
}


# Quicker than `str`, for the many moves of a collection.
EVENT_TEXT = {event: str(event) for event in EVENTS.values()}


def is_event(token: str) -> bool:
    return token.lower() in EVENTS


def parse_event(text: str) -> Event:
    """Read `5-3` or `timeout`; also `53`, `ec` and `C/NE`."""
    event = EVENTS.get(text) or EVENTS.get(plain(text).lower())
    if event is None:
        raise NotationError(not_a_move(text))
    return event


def not_a_move(text: str, example: str = "5-3") -> str:
    return _(
        "“{text}” is not a move. A move looks like {example}.", text=excerpt(text), example=example
    )
