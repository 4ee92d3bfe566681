"""The other engine that the player chose. It has a file of its own, which no backup holds."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal

from uttt_qt.storage.record_file import record_format
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import SharedFile
from uttt_qt.system.owned import AppOwned

VERSION = 1
FILE_NAME = "engines.json"


@dataclass(frozen=True)
class EngineProgram:
    """`name` is the one that it gave itself."""

    path: str
    arguments: str = ""
    name: str = ""


_FORM = record_format(VERSION, {"engines": EngineProgram})


class EngineStore(AppOwned):
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._file = SharedFile(folder / FILE_NAME, queue, _FORM)

    @property
    def chosen(self) -> EngineProgram | None:
        return next(iter(self._file.value["engines"]), None)

    def choose(self, program: EngineProgram | None) -> None:
        self._file.change(lambda stored: stored | {"engines": (program,) if program else ()})
        self.changed.emit()
