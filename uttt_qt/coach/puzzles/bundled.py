"""The puzzles that come with the app, and their two files."""

import csv
import functools
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.rules import Move, Position, parse_event, parse_position
from uttt_qt.system.assets import RESOURCES

PROVEN_FILE, EARLY_FILE = RESOURCES / "puzzles.tsv", RESOURCES / "early_puzzles.tsv"
EASIEST, HARDEST = 1, 10
_COLUMNS = ("position", "goal", "solution", "theme", "difficulty")


class Goal(Enum):
    WIN = "win"
    DRAW = "draw"
    # Long searches agree on the move, but it need not be proven.
    BEST = "best"


def key_of(position: str) -> str:
    """What a player's record calls a position, so that it outlives any list of puzzles."""
    return f"{zlib.crc32(position.encode()):08x}"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """It keeps its position as text, since few of the many are ever set up."""

    notation: str
    goal: Goal
    solution: tuple[Move, ...]
    theme: PuzzleTheme
    difficulty: int

    @property
    def key(self) -> str:
        return key_of(self.notation)

    @property
    def position(self) -> Position:
        return parse_position(self.notation)

    @property
    def length(self) -> int:
        """The number of the solver's own moves."""
        return (len(self.solution) + 1) // 2


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(event for event in map(parse_event, text.split()) if isinstance(event, Move))


def parse_puzzles(text: str) -> tuple[Puzzle, ...]:
    return tuple(
        Puzzle(
            row["position"],
            Goal(row["goal"]),
            parse_moves(row["solution"]),
            PuzzleTheme(row["theme"]),
            int(row["difficulty"]),
        )
        for row in csv.DictReader(text.splitlines(), delimiter="\t")
    )


def format_puzzles(puzzles: Iterable[Puzzle]) -> str:
    rows = (
        (p.notation, p.goal.value, " ".join(map(str, p.solution)), p.theme.value, str(p.difficulty))
        for p in puzzles
    )
    return "".join("\t".join(row) + "\n" for row in (_COLUMNS, *rows))


@functools.cache
def bundled_puzzles() -> tuple[Puzzle, ...]:
    texts = (file.read_text(encoding="utf-8") for file in (PROVEN_FILE, EARLY_FILE))
    return tuple(puzzle for text in texts for puzzle in parse_puzzles(text))
