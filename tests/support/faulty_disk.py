"""A disk that fails when it is told to, at one of the steps of saving a file."""

import errno
import os
from pathlib import Path

from uttt_qt.system.folders import is_draft

FAULTS = ("fsync", "replace")


class FaultyDisk:
    def __init__(self, monkeypatch):
        self.fault = None
        monkeypatch.setattr(os, "fsync", self._failing("fsync", lambda _file: None, errno.ENOSPC))
        monkeypatch.setattr(Path, "replace", self._failing("replace", Path.replace, errno.EIO))
        # Tests may run as root, whom no permission stops.
        self.unreadable, opening = set(), Path.open

        def open_unless_unreadable(path, mode="r", *arguments, **options):
            if path in self.unreadable and "r" in mode:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return opening(path, mode, *arguments, **options)

        monkeypatch.setattr(Path, "open", open_unless_unreadable)

    def fill(self):
        self.fault = "fsync"

    def mend(self):
        self.fault = None
        self.unreadable.clear()

    def _failing(self, name, usual, code):
        def call(*arguments):
            if self.fault == name:
                raise OSError(code, os.strerror(code))
            # A draft that was not synced finds the disk full all the same.
            if self.fault == "fsync" and is_draft(arguments[0].name):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return usual(*arguments)

        return call
