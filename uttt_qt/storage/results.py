"""Each player's results against the computer. None is ever taken out, so no loss is erased."""

import codecs
import contextlib
import datetime
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, convert
from PySide6.QtCore import Signal

from uttt_qt.engine.levels import Level
from uttt_qt.players.glicko import Rating, after_game
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile
from uttt_qt.system.owned import AppOwned

FILE_NAME = "results.jsonl"
# Each line has the lowest version that holds it. An accuracy of version 1 is on another scale.
_RESULT_VERSION, _ACCURACY_VERSION = 1, 2


class GameResult(NamedTuple):
    """A finished game, and the rating after it. `change` is None if it was helped."""

    game: str
    file: str
    day: datetime.date
    level: str
    points: float
    rating: Rating
    change: int | None


class _ResultRow(Struct):
    game: str
    file: str
    day: datetime.date
    level: str
    points: Annotated[float, Meta(ge=0, le=1, multiple_of=0.5)]
    rating: Annotated[float, Meta(ge=0, le=10_000)]
    deviation: Annotated[float, Meta(ge=1, le=1000)]
    run: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    change: Annotated[int, Meta(ge=-1000, le=1000)] | None


def _result(stored: dict[str, Any]) -> GameResult:
    row = convert(stored, _ResultRow)
    rating, file = Rating(row.rating, row.deviation, row.run), Path(row.file).name
    return GameResult(row.game, file, row.day, row.level, row.points, rating, row.change)


_Accuracy = Annotated[float, Meta(ge=0, le=1)] | None
_BAD_LINE = (ValueError, LookupError, TypeError, OverflowError, RecursionError)
Lines = list[bytes]


def _decode(data: bytes) -> tuple[Lines, bool]:
    """Parsing every line would slow each launch. One with an odd value is passed over later."""
    lines = [line.strip() for line in data.removeprefix(codecs.BOM_UTF8).splitlines()]
    whole = [line for line in lines if line.startswith(b"{") and line.endswith(b"}")]
    return whole, len(whole) < sum(map(bool, lines))


_FORM: FileFormat[Lines] = FileFormat(
    [], _decode, lambda lines: b"".join(line + b"\n" for line in lines)
)


def _line(version: int, player: str, row: dict[str, Any]) -> bytes:
    return json.dumps({"version": version, "player": player.casefold(), **row}).encode()


def _rows(
    lines: Lines, version: int, player: str, game: str = "", key: bytes = b""
) -> Iterator[dict[str, Any]]:
    """Newest first. Looking for the bytes spares parsing thousands of other lines."""
    name = player.casefold()
    wanted = json.dumps(game or name).encode()
    for line in reversed(lines):
        if wanted in line and key in line:
            with contextlib.suppress(*_BAD_LINE):
                row = json.loads(line)
                if (row["version"], row["player"]) == (version, name) and game in (row["game"], ""):
                    yield row


def _results(lines: Lines, player: str, game: str = "") -> Iterator[GameResult]:
    for row in _rows(lines, _RESULT_VERSION, player, game):
        with contextlib.suppress(*_BAD_LINE):
            yield _result(row)


def _last_rated(lines: Lines, player: str) -> GameResult | None:
    return next((each for each in _results(lines, player) if each.change is not None), None)


def _rating(last: GameResult | None) -> Rating:
    return last.rating if last else Rating(level_rating(Level.BEGINNER))


def _rated(result: GameResult, last: GameResult | None) -> dict[str, Any]:
    """A result's row, with the rating that it leads to after the player's last rated game."""
    before = after = _rating(last)
    if result.change is not None:
        idle_days = (result.day - last.day).days if last else 0
        after = after_game(before, level_rating(Level(result.level)), result.points, idle_days)
    value = round(after.value, 1)
    return {
        "game": result.game,
        "file": result.file,
        "day": result.day.isoformat(),
        "level": result.level,
        "points": result.points,
        "rating": value,
        "deviation": round(after.deviation, 1),
        "run": after.run,
        "change": None if result.change is None else round(value) - round(before.value),
    }


def _joined(others: Lines, own: Lines) -> Lines:
    """A result that followed another rating than the one here is rated again, on top of that."""

    def parsed(line: bytes) -> tuple[object, str, GameResult | None]:
        with contextlib.suppress(*_BAD_LINE):
            row = json.loads(line)
            if row["version"] == _RESULT_VERSION and "accuracy" not in row:
                return (str(row["player"]), str(row["game"])), str(row["player"]), _result(row)
            return (int(row["version"]), str(row["player"]), str(row["game"])), "", None
        return line, "", None

    joined, known = list(own), set()
    last_here: dict[str, GameResult] = {}
    last_there: dict[str, GameResult] = {}
    for lines, last in ((own, last_here), (others, last_there)):
        for line in lines:
            key, player, result = parsed(line)
            if lines is others and key not in known:
                before = last_here.get(player)
                if result and before != last_there.get(player):
                    with contextlib.suppress(ValueError):  # a level of a later release
                        line = _line(_RESULT_VERSION, player, _rated(result, before))
                joined.append(line)
                if (added := parsed(line)[2]) and added.change is not None:
                    last_here[player] = added
            known.add(key)
            if result and result.change is not None:
                last[player] = result
    return joined


class History(AppOwned):
    changed = Signal()

    def __init__(self, path: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._file = SharedFile(path, queue, _FORM)

    def latest_first(self, player: str, game: str = "") -> Iterator[GameResult]:
        return _results(self._file.value, player, game)

    def accuracies(self, player: str, game: str = "") -> dict[str, float | None]:
        """For each reviewed game. None where it was too short to tell."""
        found: dict[str, float | None] = {}
        for row in _rows(self._file.value, _ACCURACY_VERSION, player, game, b'"accuracy"'):
            with contextlib.suppress(*_BAD_LINE):
                found[str(row["game"])] = convert(row["accuracy"], _Accuracy)
        return found

    def with_old_accuracy(self, player: str) -> set[str]:
        """The games that have a figure on the earlier scale."""
        return {str(row["game"]) for row in _rows(self._file.value, 1, player, "", b'"accuracy"')}

    def last_rated(self, player: str) -> GameResult | None:
        return _last_rated(self._file.value, player)

    def rating(self, player: str) -> Rating:
        return _rating(self.last_rated(player))

    def record(
        self, player: str, game: str, file: Path, level: Level, points: float, is_helped: bool
    ) -> GameResult:
        """A game counts once. It is rated as it is written, since only then is the past certain."""
        today, change = datetime.date.today(), None if is_helped else 0
        unrated = GameResult(game, file.name, today, level.value, points, _rating(None), change)

        def with_result(lines: Lines) -> Lines:
            if any(_results(lines, player, game)):
                return lines
            row = _rated(unrated, _last_rated(lines, player))
            return [*lines, _line(_RESULT_VERSION, player, row)]

        if not any(self.latest_first(player, game)):
            self._change(with_result)
        return next(self.latest_first(player, game))

    def note_accuracy(self, player: str, game: str, accuracy: float | None) -> None:
        row = {"game": game, "accuracy": accuracy and round(accuracy, 4)}
        self._change(lambda lines: [*lines, _line(_ACCURACY_VERSION, player, row)])

    def add(self, data: bytes) -> None:
        """Take from another such file whatever is not here."""
        self._change(partial(_joined, _decode(data)[0]))

    def _change(self, change: Callable[[Lines], Lines]) -> None:
        self._file.change(change)
        self.changed.emit()
