"""Each player's results against the computer. Lines are only ever added, so no loss is erased."""

import contextlib
import datetime
import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Signal

from uttt_qt.ai.glicko import Rating, after_game
from uttt_qt.ai.levels import Level
from uttt_qt.ai.ratings import level_rating
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.owned import AppOwned

FILE_NAME = "results.jsonl"
# Each line has the lowest version that holds it. An accuracy of version 1 is on another scale.
_RESULT_VERSION, _ACCURACY_VERSION = 1, 2
_HIGHEST_RATING = 10_000


class Result(NamedTuple):
    """A finished game, and the rating after it. `change` is None if it was helped."""

    game: str
    file: str
    day: datetime.date
    level: str
    points: float
    rating: Rating
    change: int | None


def _number(value: object, most: float, least: float = 0) -> float:
    if not (isinstance(value, int | float) and math.isfinite(value) and least <= value <= most):
        raise ValueError(value)
    return value


def _result(row: dict[str, Any]) -> Result:
    value, deviation = _number(row["rating"], _HIGHEST_RATING), _number(row["deviation"], 1000, 1)
    return Result(
        str(row["game"]),
        Path(row["file"]).name,
        datetime.date.fromisoformat(row["day"]),
        str(row["level"]),
        (0, 0.5, 1)[(0, 0.5, 1).index(row["points"])],
        Rating(value, deviation, int(_number(row["run"], 10**9, -(10**9)))),
        None if row["change"] is None else int(_number(row["change"], 1000, -1000)),
    )


_BAD_LINE = (ValueError, LookupError, TypeError, OverflowError, RecursionError)


class History(AppOwned):
    """Windows share the file. A line that cannot be read is passed over, and left as it is."""

    changed = Signal()
    recorded = Signal(str)  # the player

    def __init__(self, path: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._path, self._queue = path, queue
        self._stored: list[bytes] = []
        self._stamp = (0, 0)
        self._unsaved: list[bytes] = []

    def latest_first(self, player: str, game: str = "") -> Iterator[Result]:
        for row in self._rows(player, game, _RESULT_VERSION):
            with contextlib.suppress(*_BAD_LINE):
                yield _result(row)

    def accuracies(self, player: str, game: str = "") -> dict[str, float | None]:
        """For each reviewed game. None where it was too short to tell."""
        found: dict[str, float | None] = {}
        for row in self._rows(player, game, _ACCURACY_VERSION, b'"accuracy"'):
            with contextlib.suppress(*_BAD_LINE):
                found[str(row["game"])] = (
                    None if row["accuracy"] is None else _number(row["accuracy"], 1)
                )
        return found

    def with_old_accuracy(self, player: str) -> set[str]:
        """The games that have a figure on the earlier scale."""
        return {str(row["game"]) for row in self._rows(player, "", 1, b'"accuracy"')}

    def last_rated(self, player: str) -> Result | None:
        return next((each for each in self.latest_first(player) if each.change is not None), None)

    def rating(self, player: str) -> Rating:
        last = self.last_rated(player)
        return last.rating if last else Rating(level_rating(Level.BEGINNER))

    def record(
        self, player: str, game: str, file: Path, level: Level, points: float, is_helped: bool
    ) -> Result:
        """A game counts once: after that, this only finds it."""
        if known := next(self.latest_first(player, game), None):
            return known
        today, last = datetime.date.today(), self.last_rated(player)
        before = after = self.rating(player)
        if not is_helped:
            after = after_game(
                before, level_rating(level), points, (today - last.day).days if last else 0
            )
        value = round(after.value, 1)
        row = {
            "game": game,
            "file": file.name,
            "day": today.isoformat(),
            "level": level.value,
            "points": points,
            "rating": value,
            "deviation": round(after.deviation, 1),
            "run": after.run,
            "change": None if is_helped else round(value) - round(before.value),
        }
        self._add(_RESULT_VERSION, player, row)
        self.recorded.emit(player)
        return _result(row)

    def note_accuracy(self, player: str, game: str, accuracy: float | None) -> None:
        row = {"game": game, "accuracy": accuracy and round(accuracy, 4)}
        self._add(_ACCURACY_VERSION, player, row)

    def _add(self, version: int, player: str, row: dict[str, Any]) -> None:
        line = json.dumps({"version": version, "player": player.casefold(), **row})
        self._unsaved.append(line.encode())
        self._queue.save(self._path, self._write)
        self.changed.emit()

    def _write(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # What an attempt on a full disk got through is not written again.
        stored = set(self._lines())
        lines = [line for line in self._unsaved if line not in stored]
        with self._path.open("ab") as stream:
            # Each line opens with a line end, which closes one that a crash cut short.
            stream.write(b"".join(b"\n" + line for line in lines))
            stream.flush()
            os.fsync(stream.fileno())
        self._unsaved = []

    def _lines(self) -> list[bytes]:
        with contextlib.suppress(OSError):
            status = self._path.stat()
            if (stamp := (status.st_size, status.st_mtime_ns)) != self._stamp:
                self._stored, self._stamp = self._path.read_bytes().splitlines(), stamp
        return self._stored

    def _rows(
        self, player: str, game: str, version: int, key: bytes = b""
    ) -> Iterator[dict[str, Any]]:
        """Newest first. Looking for the bytes spares parsing thousands of other lines."""
        name, stored = player.casefold(), self._lines()
        wanted = json.dumps(game or name).encode()
        for line in reversed([*stored, *(new for new in self._unsaved if new not in stored)]):
            if wanted in line and key in line:
                with contextlib.suppress(*_BAD_LINE):
                    row = json.loads(line)
                    is_ours = (row["version"], row["player"]) == (version, name)
                    if is_ours and game in (row["game"], ""):
                        yield row
