"""Every player's record of puzzles and mistakes, in one file that windows share."""

import copy
import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, to_builtins
from PySide6.QtCore import Signal

from uttt_qt.coach.puzzles.bundled import HARDEST, parse_moves
from uttt_qt.coach.puzzles.record import Attempt, Mistake, PlayerRecord, mistakes_in
from uttt_qt.coach.review import Finding
from uttt_qt.i18n import _
from uttt_qt.players.people import IdsOf, only_id
from uttt_qt.rules import Game, Mark, Rules, UtttError, format_position, parse_position
from uttt_qt.storage.salvage import JsonObject, read_object, valid_fields
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile
from uttt_qt.system.owned import AppOwned

VERSION = 1
FILE_NAME = "practice.json"

Change = Callable[[PlayerRecord], object]


_Count = Annotated[int, Meta(ge=0, le=10**9)]


class _Mistake(Struct):
    game: str
    position: str
    rules: str
    moves: str
    why: str


_FIELDS = {
    "skill": Annotated[float, Meta(ge=0, le=2 * HARDEST)],
    "turn": _Count,
    "solved": set[str],
    "due": dict[str, _Count],
    "mistakes": list[_Mistake],
    "attempt": Attempt,
    "lessons": set[str],
}


def _is_later(stored: JsonObject) -> bool:
    return bool(valid_fields(stored, {"version": int}).get("version", 0) > VERSION)


def _decode(data: bytes) -> tuple[JsonObject, bool]:
    stored, is_broken = read_object(data)
    if _is_later(stored):
        return {"version": stored["version"], "players": {}}, False
    players = valid_fields(stored, {"players": dict[str, JsonObject]}).get("players", {})
    mended = {name: _with(record, _record(record)) for name, record in players.items()}
    is_whole = (stored.get("version"), stored.get("players")) == (VERSION, players) and all(
        _is_same(value, mended[name].get(key))
        for name, record in players.items()
        for key, value in record.items()
    )
    return {"version": VERSION, "players": mended}, is_broken or not is_whole


def _is_same(stored: object, mended: object) -> bool:
    """A list is whole if no entry was dropped."""
    if isinstance(stored, list) and isinstance(mended, list):
        return len(stored) == len(mended)
    return stored == mended


def _encode(stored: JsonObject) -> bytes:
    if _is_later(stored):
        raise OSError(_("The file belongs to a later version of the app."))
    return json.dumps(stored).encode()


_FORM: FileFormat[JsonObject] = FileFormat({"version": VERSION, "players": {}}, _decode, _encode)


class PracticeStore(AppOwned):
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue, ids_of: IdsOf = only_id) -> None:
        super().__init__()
        self._ids_of = ids_of
        self._file = SharedFile(folder / FILE_NAME, queue, _FORM)
        self._file.look()  # so that damage is told of at launch

    @property
    def player_ids(self) -> list[str]:
        return list(self._file.value["players"])

    def record_of(self, name: str) -> PlayerRecord:
        return _joined(self._file.value["players"], self._ids_of(name))

    def solved_count(self, name: str) -> int:
        return len(self.record_of(name).solved)

    def keep_mistakes(
        self, name: str, file: Path, game: Game, mark: Mark, findings: Iterable[Finding]
    ) -> None:
        """Make puzzles of this side's errors in a whole review. To do it again changes nothing."""
        mistakes = mistakes_in(file.name, game, mark, findings)
        before = self.record_of(name)
        after = copy.deepcopy(before)
        after.keep_mistakes(file.name, mistakes)
        if _written(after) != _written(before):
            self.change(name, lambda record: record.keep_mistakes(file.name, mistakes))

    def change(self, name: str, change: Change) -> None:
        ids = self._ids_of(name)

        def changed(stored: JsonObject) -> JsonObject:
            players = stored["players"]
            change(record := _joined(players, ids))
            kept = {key: value for key, value in players.items() if key not in ids[1:]}
            return stored | {"players": kept | {ids[0]: _with(players.get(ids[0], {}), record)}}

        self._file.change(changed)
        self.changed.emit()

    def add(self, data: bytes) -> None:
        """Take from another such file whatever is not here."""
        for name, other in _decode(data)[0]["players"].items():
            self.change(name, partial(PlayerRecord.add, other=_record(other)))


def _joined(players: JsonObject, ids: tuple[str, ...]) -> PlayerRecord:
    """The longest of a player's records sets the skill."""
    records = (_record(players.get(key, {})) for key in ids)
    record, *others = sorted(records, key=lambda each: -each.turn)
    for other in others:
        record.add(other)
    return record


def _with(stored: JsonObject, record: PlayerRecord) -> JsonObject:
    """What a later release has added to a player's record stays."""
    return {key: value for key, value in stored.items() if key != "attempt"} | _written(record)


def _record(stored: JsonObject) -> PlayerRecord:
    fields = valid_fields(stored, _FIELDS)
    fields["mistakes"] = [*filter(None, map(_mistake, fields.get("mistakes", ())))]
    return PlayerRecord(**fields)


def _mistake(row: _Mistake) -> Mistake | None:
    try:
        position = parse_position(row.position, Rules.named(row.rules.split()))
        played, best = parse_moves(row.moves)
    except (UtttError, ValueError):
        return None
    is_legal = {played, best} <= set(position.legal_moves)
    return Mistake(row.game, position, played, best, row.why) if is_legal else None


def _row(it: Mistake) -> _Mistake:
    rules = " ".join(it.position.rules.draw_rules)
    return _Mistake(it.game, format_position(it.position), rules, f"{it.played} {it.best}", it.code)


def _written(record: PlayerRecord) -> JsonObject:
    fields = vars(record) | {
        "solved": sorted(record.solved),
        "lessons": sorted(record.lessons) or None,
        "mistakes": [*map(_row, record.mistakes)],
    }
    return {name: to_builtins(value) for name, value in fields.items() if value is not None}
