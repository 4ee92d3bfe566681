"""Rings and arrows drawn by hand. They live in a move's comment, as PGN's `%csl` and `%cal` do."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from uttt_qt.rules.terms import Move


class Ink(Enum):
    GREEN = "G"
    RED = "R"
    BLUE = "B"
    YELLOW = "Y"


class Drawing(NamedTuple):
    """An arrow, or a ring if both its ends are the same."""

    ink: Ink
    start: Move
    end: Move

    @property
    def is_ring(self) -> bool:
        return self.start == self.end


_CELL = "[1-9]-?[1-9]"
_COMMAND = re.compile(
    rf"\s?\[%(?:csl((?:[ ,]++[GRBY]{_CELL})++)|cal((?:[ ,]++[GRBY]{_CELL}{_CELL})++)) *+\]"
)


def take_drawings(comment: str) -> tuple[str, tuple[Drawing, ...]]:
    """The comment without them. A command with anything else in it stays there, as text."""
    if "[%c" not in comment:
        return comment, ()
    drawings = []
    for found in _COMMAND.finditer(comment):
        for word in (found[1] or found[2]).replace(",", " ").split():
            places = [int(digit) - 1 for digit in word[1:].replace("-", "")]
            drawings.append(Drawing(Ink(word[0]), Move(*places[:2]), Move(*places[-2:])))
    return _COMMAND.sub("", comment).strip(), tuple(dict.fromkeys(drawings))


def with_drawings(text: str, drawings: Sequence[Drawing]) -> str:
    rings = ",".join(f"{each.ink.value}{each.start}" for each in drawings if each.is_ring)
    arrows = ",".join(f"{it.ink.value}{it.start}{it.end}" for it in drawings if not it.is_ring)
    commands = f"[%csl {rings}]" * bool(rings) + f"[%cal {arrows}]" * bool(arrows)
    return f"{commands} {text}".strip()


def toggled(drawings: Sequence[Drawing], new: Drawing) -> list[Drawing]:
    """To draw the same again rubs it out, and in another ink changes its colour."""
    others = [each for each in drawings if (each.start, each.end) != (new.start, new.end)]
    return others if new in drawings else [*others, new]
