"""Each player's results. None is ever taken out, so no loss is erased."""

import codecs
import contextlib
import datetime
import json
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from PySide6.QtCore import Signal

from uttt_qt.players.glicko import Rating
from uttt_qt.players.people import IdsOf, only_id
from uttt_qt.players.ratings import (
    GameResult,
    Opposition,
    first_rating,
    in_one_line,
    last_rated,
    rated_after,
)
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile
from uttt_qt.system.owned import AppOwned

FILE_NAME = "results.jsonl"
# Each line has the lowest version that holds it. An accuracy of version 1 is on another scale.
_PLAIN_VERSION, _ACCURACY_VERSION, _FULL_VERSION = 1, 2, 3


class _Row(Struct):
    version: int
    player: str
    game: str
    accuracy: Annotated[float, Meta(ge=0, le=1)] | UnsetType | None = UNSET


class _ResultRow(_Row, kw_only=True):
    file: str
    day: datetime.date
    level: str
    points: Annotated[float, Meta(ge=0, le=1, multiple_of=0.5)]
    rating: Annotated[float, Meta(ge=0, le=10_000)]
    deviation: Annotated[float, Meta(ge=1, le=1000)]
    run: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    change: Annotated[int, Meta(ge=-1000, le=1000)] | None
    against: Annotated[float, Meta(ge=-10_000, le=20_000)] | None = None
    doubt: Annotated[float, Meta(ge=0, le=1000)] = 0
    left: bool = False


_BAD_LINE = (msgspec.DecodeError, UnicodeError, RecursionError)
_ROW, _RESULT_ROW = msgspec.json.Decoder(_Row), msgspec.json.Decoder(_ResultRow)
Lines = list[bytes]


def _decode(data: bytes) -> tuple[Lines, bool]:
    """Parsing every line would slow each launch. One with an odd value is passed over later."""
    lines = [line.strip() for line in data.removeprefix(codecs.BOM_UTF8).splitlines()]
    whole = [line for line in lines if line.startswith(b"{") and line.endswith(b"}")]
    return whole, len(whole) < sum(map(bool, lines))


_FORM: FileFormat[Lines] = FileFormat(
    [], _decode, lambda lines: b"".join(line + b"\n" for line in lines)
)


def _row(line: bytes) -> _Row | None:
    with contextlib.suppress(*_BAD_LINE):
        return _ROW.decode(line)
    return None


def _result(line: bytes) -> GameResult | None:
    try:
        row = _RESULT_ROW.decode(line)
    except _BAD_LINE:
        return None
    if row.version not in (_PLAIN_VERSION, _FULL_VERSION):
        return None
    return GameResult(
        *(row.game, os.path.basename(row.file), row.day, row.level, row.points),  # noqa: PTH119
        *(Rating(row.rating, row.deviation, row.run), row.change),
        None if row.against is None else Opposition(row.against, row.doubt),
        *(row.left, row.player),
    )


def _line(result: GameResult) -> bytes:
    more: dict[str, Any] = {"left": True} if result.is_left else {}
    if opposition := result.opposition:
        more |= {"against": round(opposition.rating, 1), "doubt": opposition.doubt}
    row = {
        "version": _FULL_VERSION if more else _PLAIN_VERSION,
        "player": result.player,
        "game": result.game,
        "file": result.file,
        "day": result.day.isoformat(),
        "level": result.level,
        "points": result.points,
        "rating": result.rating.value,
        "deviation": result.rating.deviation,
        "run": result.rating.run,
        "change": result.change,
    }
    return json.dumps(row | more).encode()


def _stored(lines: Lines, ids: tuple[str, ...]) -> list[GameResult]:
    found = (_result(line) for line in lines if b'"points"' in line)
    return [each for each in found if each and each.player in ids]


def _joined(others: Lines, ids_of: IdsOf, own: Lines) -> Lines:
    """A result that followed another rating than the one here is rated again, on top of that."""

    def key(line: bytes) -> object:
        if result := _result(line):
            return result.player, result.game, result.is_left
        return (row.version, row.player, row.game) if (row := _row(line)) else line

    joined, known = list(own), set(map(key, own))
    last_here: dict[str, GameResult] = {}
    last_there: dict[str, GameResult] = {}
    for lines, last in ((own, last_here), (others, last_there)):
        for line in lines:
            result = _result(line)
            player = ids_of(result.player)[0] if result else ""
            if lines is others and key(line) not in known:
                # A later accuracy of the same game must follow the first.
                if result or not _row(line):
                    known.add(key(line))
                added, before = result, last_here.get(player)
                if result and before != last_there.get(player):
                    line = _line(added := rated_after(before, result))
                joined.append(line)
                if added and added.change is not None:
                    last_here[player] = added
            if result and result.change is not None:
                last[player] = result
    return joined


class History(AppOwned):
    """`player` is any of a player's ids."""

    changed = Signal()

    def __init__(self, path: Path, queue: SaveQueue, ids_of: IdsOf = only_id) -> None:
        super().__init__()
        self._file, self._ids_of = SharedFile(path, queue, _FORM), ids_of
        self._lines: Lines = []
        self._by_ids: dict[tuple[str, ...], list[GameResult]] = {}

    @property
    def player_ids(self) -> set[str]:
        return {row.player for row in map(_row, self._file.value) if row}

    def results(self, player: str) -> list[GameResult]:
        """Oldest first."""
        lines, ids = self._file.value, self._ids_of(player)
        if lines != self._lines:
            self._lines, self._by_ids = lines, {}
        if ids not in self._by_ids:
            self._by_ids[ids] = in_one_line(_stored(lines, ids))
        return self._by_ids[ids]

    def result(self, player: str, game: str) -> GameResult | None:
        return next((each for each in reversed(self.results(player)) if each.game == game), None)

    def rating(self, player: str) -> Rating:
        last = last_rated(self.results(player))
        return last.rating if last else first_rating()

    def accuracies(self, player: str, game: str = "") -> dict[str, float | None]:
        """The latest for each reviewed game. None where it was too short to tell."""
        return dict(self._accuracies(_ACCURACY_VERSION, player, game))

    def with_old_accuracy(self, player: str) -> set[str]:
        """The games that have a figure on the earlier scale."""
        return {game for game, _accuracy in self._accuracies(1, player)}

    def _accuracies(
        self, version: int, player: str, game: str = ""
    ) -> Iterator[tuple[str, float | None]]:
        ids, wanted = self._ids_of(player), json.dumps(game or "accuracy").encode()
        for row in (_row(line) for line in self._file.value if wanted in line):
            is_wanted = row and row.version == version and row.player in ids
            if row and is_wanted and game in (row.game, "") and row.accuracy is not UNSET:
                yield row.game, row.accuracy

    def record(self, result: GameResult) -> None:
        """A game counts once. It is rated as it is written, since only then is the past certain."""
        ids = self._ids_of(result.player)
        own = result._replace(player=ids[0])

        def is_known(results: list[GameResult]) -> bool:
            return any(each.game == own.game and each.is_left <= own.is_left for each in results)

        def with_result(lines: Lines) -> Lines:
            if is_known(stored := _stored(lines, ids)):
                return lines
            *earlier, _own = in_one_line([*stored, own])
            return [*lines, _line(rated_after(last_rated(earlier), own))]

        if not is_known(self.results(own.player)):
            self._change(with_result)

    def note_accuracy(self, player: str, game: str, accuracy: float | None) -> None:
        row = {"version": _ACCURACY_VERSION, "player": self._ids_of(player)[0], "game": game}
        accuracy = accuracy and round(accuracy, 4)
        line = json.dumps(row | {"accuracy": accuracy}).encode()
        if self.accuracies(player, game) != {game: accuracy}:
            self._change(lambda lines: [*lines, line])

    def add(self, data: bytes) -> None:
        """Take from another such file whatever is not here."""
        self._change(partial(_joined, _decode(data)[0], cache(self._ids_of)))

    def _change(self, change: Callable[[Lines], Lines]) -> None:
        self._file.change(change)
        self.changed.emit()
