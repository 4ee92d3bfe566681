"""Every player's record of puzzles and mistakes, in one file that windows share."""

import contextlib
import copy
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, Signal

from uttt_qt.coach.puzzles.bundled import HARDEST, parse_moves
from uttt_qt.coach.puzzles.record import NEWCOMER, Mistake, PlayerRecord, mistakes_in
from uttt_qt.coach.review import Finding
from uttt_qt.i18n import _
from uttt_qt.rules import Game, Mark, Rules, UtttError, format_position, parse_position
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import write_atomically

VERSION = 1
FILE_NAME = "practice.json"
_LOCK_MILLISECONDS = 200

Change = Callable[[PlayerRecord], object]


class PracticeBook(QObject):
    """A change is made to the file as it is then, under a lock, so another window's survive."""

    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path, self._queue = folder / FILE_NAME, queue
        self._unsaved: list[tuple[str, Change]] = []

    def record_of(self, name: str) -> PlayerRecord:
        stored = None
        with contextlib.suppress(OSError):
            stored = self._read()
        return self._changed_record(stored["players"] if stored else {}, name.casefold())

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
        self._unsaved.append((name.casefold(), change))
        self._queue.save(self._path, self._write)
        self.changed.emit()

    def _changed_record(self, players: dict[str, Any], player: str) -> PlayerRecord:
        record = _record(players.get(player))
        for name, change in self._unsaved:
            if name == player:
                change(record)
        return record

    def _read(self) -> dict[str, Any] | None:
        """None if the file is there but damaged."""
        try:
            stored = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return {"version": VERSION, "players": {}}
        except (ValueError, RecursionError):
            return None
        version, players = _field(stored, "version", 0), _field(stored, "players", {})
        if version > VERSION:
            return {"version": version, "players": {}}
        return stored if version == VERSION and players else None

    def _write(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = QLockFile(f"{self._path}.lock")
        if not lock.tryLock(_LOCK_MILLISECONDS) and lock.error() == lock.LockError.LockFailedError:
            raise OSError(_("Another window is saving its puzzles."))
        try:
            stored = self._read()
            if stored is None:
                self._path.replace(self._path.with_suffix(".damaged.json"))
            elif stored["version"] > VERSION:
                # A later release's file is left as it is, and this run's record is not kept.
                return
            players = stored["players"] if stored else {}
            for player in {name for name, _change in self._unsaved}:
                players[player] = _written(self._changed_record(players, player))
            text = json.dumps({"version": VERSION, "players": players})
            write_atomically(self._path, text.encode())
            self._unsaved = []
        finally:
            lock.unlock()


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
    )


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
    counts = {"skill": float(record.skill), "turn": record.turn}
    return {**counts, "solved": sorted(record.solved), "due": record.due, "mistakes": mistakes}
