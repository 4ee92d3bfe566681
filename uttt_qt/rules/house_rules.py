"""The options that are fixed for a game once it starts."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

TURN_SECONDS = (3, 5, 10, 15, 20, 30, 45, 60, 90, 120)
# The draw rules by their names in files, each with its field of Rules.
DRAW_RULES = {"clear-board": "clear_board", "clear-all": "clear_all", "most-boards": "most_boards"}


class Penalty(Enum):
    SKIP = "skip"
    LOSE_BOARD = "lose-board"
    LOSE_GAME = "lose-game"
    DRINK = "drink"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The default is the standard game. `turn_seconds` is 0 when turns are not timed."""

    clear_board: bool = False
    clear_all: bool = False
    most_boards: bool = False
    turn_seconds: int = 0
    penalty: Penalty = Penalty.SKIP

    @classmethod
    def named(
        cls, draw_rules: Collection[str], turn_seconds: int = 0, penalty: Penalty = Penalty.SKIP
    ) -> "Rules":
        switches = {field: name in draw_rules for name, field in DRAW_RULES.items()}
        return cls(turn_seconds=turn_seconds, penalty=penalty, **switches)

    @property
    def draw_rules(self) -> list[str]:
        """The names of the draw rules that are on."""
        return [name for name, field in DRAW_RULES.items() if getattr(self, field)]


STANDARD = Rules()


def rules_name(rules: Rules) -> str:
    """Of its draw rules, as the engine's tables and books are named."""
    return " ".join(rules.draw_rules) or "standard"
