"""Peer states on disk, each beside its game's file. An invitation has a state and no game yet."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from msgspec import json

from uttt_qt.net.link_file import link_file, read_link
from uttt_qt.net.protocol.state import VERSION, PeerState
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import PRIVATE


class PeerStateStore:
    """Every path is that of the game. A state that could not be written stands in for its file."""

    def __init__(self, queue: SaveQueue, on_saved: Callable[[Path], None]) -> None:
        self._queue, self._on_saved = queue, on_saved
        self.unsaved: dict[Path, PeerState] = {}
        self._replaced: dict[Path, list[Path]] = {}

    def read(self, path: Path, to_change: bool = False) -> PeerState | None:
        with contextlib.suppress(OSError):
            file = link_file(path, self._queue)
            return self.unsaved.get(path) or read_link(file, VERSION, PeerState.decode, to_change)
        return None

    def written_at(self, path: Path) -> float | None:
        with contextlib.suppress(OSError):
            return _beside(path).stat().st_mtime
        return None

    def write(self, path: Path, state: PeerState) -> None:
        def write() -> None:
            link_file(path, self._queue).write(json.encode(state), PRIVATE)
            del self.unsaved[path]
            for earlier in self._replaced.pop(path, ()):
                self.discard(earlier)
            self._on_saved(path)

        self.unsaved[path] = state
        self._queue.save(_beside(path), write)

    def move(self, earlier: Path, path: Path) -> None:
        """The state beside the earlier game goes as soon as there is one beside this."""
        self._forget(earlier)
        self._replaced[path] = [*self._replaced.pop(earlier, ()), earlier]

    def discard(self, path: Path) -> None:
        self._forget(path)
        with contextlib.suppress(OSError):
            _beside(path).unlink()

    def _forget(self, path: Path) -> None:
        self.unsaved.pop(path, None)
        self._queue.forget(_beside(path))


def _beside(path: Path) -> Path:
    return path.with_suffix(LINK_SUFFIX)
