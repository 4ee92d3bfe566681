"""The levels' ratings, as `uttt lab ladder` measured them, and the level for an even game."""

import functools
from pathlib import Path

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.system.assets import RESOURCES

SHIPPED = RESOURCES / "ladder.tsv"


def read_table(path: Path) -> list[dict[str, str]]:
    header, *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


@functools.cache
def _ratings() -> dict[Level, int]:
    return {Level(row["level"]): int(row["rating"]) for row in read_table(SHIPPED)}


def level_rating(level: Level) -> int:
    return _ratings()[level]


def even_match(rating: float) -> Level:
    return min(LADDER, key=lambda level: abs(level_rating(level) - rating))
