"""Keeps other windows from a file. A folder that takes no locks takes no saves either."""

import time
from pathlib import Path

from PySide6.QtCore import QLockFile

LOCK_SUFFIX = ".lock"
_POLL_SECONDS = 0.002


class Lock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = QLockFile(f"{path}{LOCK_SUFFIX}")
        # Age alone never makes a lock stale; the death of its process does.
        self._file.setStaleLockTime(0)

    def lock(self, patience: float = 0) -> bool:
        """False if another window still has it after this many seconds."""
        until = time.monotonic() + patience
        while self._is_refused() and time.monotonic() < until:
            time.sleep(_POLL_SECONDS)
        # Qt cannot judge a lock that is empty or names another machine. But the system refuses to
        # let go of one whose owner is alive, so trying to remove it tells.
        if self._is_refused():
            self._file.removeStaleLockFile()
        return not self._is_refused()

    def release(self) -> None:
        self._file.unlock()

    def _is_refused(self) -> bool:
        file = self._file
        is_held = file.isLocked() or file.tryLock(0)
        return not is_held and file.error() == QLockFile.LockError.LockFailedError
