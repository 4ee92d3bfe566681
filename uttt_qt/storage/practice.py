"""Every player's record of puzzles and mistakes, in one file that windows share."""

import copy
import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from uttt_qt.coach.puzzles.bundled import HARDEST, parse_moves
from uttt_qt.coach.puzzles.record import NEWCOMER, Attempt, Mistake, PlayerRecord, mistakes_in
from uttt_qt.coach.review import Finding
from uttt_qt.i18n import _
from uttt_qt.rules import Game, Mark, Rules, UtttError, format_position, parse_position
from uttt_qt.storage.salvage import read_object
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import FileFormat, SharedFile
from uttt_qt.system.owned import AppOwned

VERSION = 1
FILE_NAME = "practice.json"

Change = Callable[[PlayerRecord], object]


Stored = dict[str, Any]


def _is_later(stored: Stored) -> bool:
    return bool(_field(stored, "version", 0) > VERSION)


def _decode(data: bytes) -> tuple[Stored, bool]:
    stored, is_broken = read_object(data)
    if _is_later(stored):
        return {"version": stored["version"], "players": {}}, False
    players = _field(stored, "players", {})
    mended = {name: _with(record, _record(record)) for name, record in players.items()}
    is_whole = stored.get("version") == VERSION and stored.get("players") is players
    is_whole &= all(
        isinstance(record, dict)
        and all(_is_same(value, mended[name].get(key)) for key, value in record.items())
        for name, record in players.items()
    )
    return {"version": VERSION, "players": mended}, is_broken or not is_whole


def _is_same(stored: object, mended: object) -> bool:
    """A list is whole if no entry was dropped."""
    if isinstance(stored, list) and isinstance(mended, list):
        return len(stored) == len(mended)
    return stored == mended


def _encode(stored: Stored) -> bytes:
    if _is_later(stored):
        raise OSError(_("The file belongs to a later version of the app."))
    return json.dumps(stored).encode()


_FORM: FileFormat[Stored] = FileFormat({"version": VERSION, "players": {}}, _decode, _encode)


class PracticeStore(AppOwned):
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._file = SharedFile(folder / FILE_NAME, queue, _FORM)
        self._file.look()  # so that damage is told of at launch

    def record_of(self, name: str) -> PlayerRecord:
        return _record(self._file.value["players"].get(name.casefold()))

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
        def changed(stored: Stored) -> Stored:
            players = stored["players"]
            before = players.get(name.casefold())
            change(record := _record(before))
            return stored | {"players": players | {name.casefold(): _with(before, record)}}

        self._file.change(changed)
        self.changed.emit()

    def add(self, data: bytes) -> None:
        """Take from another such file whatever is not here."""
        for name, other in _decode(data)[0]["players"].items():
            self.change(name, partial(PlayerRecord.add, other=_record(other)))


def _with(stored: object, record: PlayerRecord) -> Stored:
    """What a later release has added to a player's record stays."""
    others = stored if isinstance(stored, dict) else {}
    return {key: value for key, value in others.items() if key != "attempt"} | _written(record)


def _field(stored: object, name: str, default: Any) -> Any:
    """Each value is checked alone, so that a bad one costs no others."""
    value = stored.get(name) if isinstance(stored, dict) else None
    return value if type(value) is type(default) else default


def _record(stored: object) -> PlayerRecord:
    skill = _field(stored, "skill", NEWCOMER)
    return PlayerRecord(
        skill=skill if 0 <= skill <= 2 * HARDEST else NEWCOMER,
        turn=max(0, min(_field(stored, "turn", 0), 10**9)),
        solved={key for key in _field(stored, "solved", []) if type(key) is str},
        due={key: turn for key, turn in _field(stored, "due", {}).items() if type(turn) is int},
        mistakes=[*filter(None, map(_mistake, _field(stored, "mistakes", [])))],
        attempt=_attempt(_field(stored, "attempt", {})),
    )


def _attempt(row: object) -> Attempt | None:
    attempt = Attempt(*(_field(row, name, value) for name, value in Attempt()._asdict().items()))
    return attempt if attempt.key and 0 <= attempt.hints + attempt.misses < 10**6 else None


def _mistake(row: object) -> Mistake | None:
    game, notation, rules, moves, code = (
        _field(row, name, "") for name in ("game", "position", "rules", "moves", "why")
    )
    try:
        position = parse_position(notation, Rules.named(rules.split()))
        played, best = parse_moves(moves)
    except (UtttError, ValueError):
        return None
    is_legal = {played, best} <= set(position.legal_moves)
    return Mistake(game, position, played, best, code) if is_legal else None


def _written(record: PlayerRecord) -> dict[str, object]:
    mistakes = [
        {
            "game": each.game,
            "position": format_position(each.position),
            "rules": " ".join(each.position.rules.draw_rules),
            "moves": f"{each.played} {each.best}",
            "why": each.code,
        }
        for each in record.mistakes
    ]
    counts: Stored = {"skill": float(record.skill), "turn": record.turn}
    if record.attempt:
        counts["attempt"] = record.attempt._asdict()
    return {**counts, "solved": sorted(record.solved), "due": record.due, "mistakes": mistakes}
