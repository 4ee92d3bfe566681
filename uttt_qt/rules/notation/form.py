"""What a form is: one of the ways in which other programs and people write a game."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from uttt_qt.i18n import Words
from uttt_qt.rules.notation.moves import parse_event
from uttt_qt.rules.notation.scanner import Piece
from uttt_qt.rules.terms import Event


class Spelling(NamedTuple):
    """One meaning of a form's moves. The `label` says which, where there could be others."""

    parse: Callable[[str], Event] = parse_event
    label: Words | None = None


class MoveForm(NamedTuple):
    """A way to write a move, in any layout. Its patterns ignore letter case."""

    move: str
    # A line in which this is found may hold a move, and so is never passed over as a title.
    doubtful: str
    # They are given the titles and the names of the tags, which may say how the moves are meant.
    spellings: Callable[[str], Sequence[Spelling]] = lambda _headings: [Spelling()]
    # What a text must have besides, for this form to be tried.
    needs: str = ""


class NewStart(NamedTuple):
    """What follows is a game of its own, unless nothing has been read yet."""


class LineForm(NamedTuple):
    """Text within one line that stands for tags or moves. `unpack` gets it, and its line."""

    pattern: re.Pattern[str]
    unpack: Callable[[re.Match[str], int], Iterable[Piece | NewStart]]
