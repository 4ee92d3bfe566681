"""One stored game's file, and the lock that keeps other windows from it."""

from pathlib import Path

from PySide6.QtCore import QLockFile

from uttt_qt.i18n import _
from uttt_qt.rules import Record, format_record, parse_record
from uttt_qt.rules.record import cut_short, read_bytes
from uttt_qt.system.folders import write_atomically

LOCK_SUFFIX = ".lock"
# Beside a network game lies a file of this type, with what it takes to reconnect.
TICKET_SUFFIX = ".link"
REVIEW_SUFFIX = ".review"
TITLE_TAG, STAR_TAG = "Title", "Starred"
# A record with this tag is not a game that anybody played, but a board to try moves on.
KIND_TAG, ANALYSIS = "Kind", "analysis"


def is_analysis(record: Record) -> bool:
    return record.tags.get(KIND_TAG) == ANALYSIS


def read_stored(path: Path) -> Record:
    """Read a file of the games folder. The app writes a result into each, so one is expected."""
    data = read_bytes(path)
    record = parse_record(data)
    if data.startswith(b'[Format "') and b'[Result "' not in data and not record.game.steps:
        raise cut_short()
    return record


class GameFile:
    """Locked from its first save until it is released."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}{LOCK_SUFFIX}")
        # Age alone never makes a lock stale; the death of its process does.
        self._lock.setStaleLockTime(0)

    def lock(self) -> bool:
        """False if another window has the game. A folder that takes no locks takes no saves."""
        lock = self._lock
        if lock.isLocked() or lock.tryLock(0):
            return True
        # Qt cannot judge a lock that is empty or names another machine. But the system refuses to
        # let go of one whose owner is alive, so trying to remove it tells.
        if lock.error() == QLockFile.LockError.LockFailedError and lock.removeStaleLockFile():
            lock.tryLock(0)
        return lock.error() != QLockFile.LockError.LockFailedError

    def save(self, record: Record) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.lock():
            raise OSError(_("Another window has this game open."))
        self.write(record)

    def write(self, record: Record) -> None:
        """Without the lock, for a file that no window knows of yet."""
        from uttt_qt.rules.scanner import MAX_GAME_LENGTH

        data = format_record(record).encode(errors="replace")
        if len(data) > MAX_GAME_LENGTH:
            raise OSError(_("This game has grown too large to be read again."))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, data)

    def release(self) -> None:
        self._lock.unlock()
