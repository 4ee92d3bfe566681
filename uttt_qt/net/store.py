"""Peer states on disk, each beside its game's file. An invitation has a state and no game yet."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, json

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol.state import READABLE_VERSIONS, PeerState
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.safe_file import read_if_there
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import PRIVATE


class _Heading(Struct):
    version: int


class PeerStateStore:
    """Every path is that of the game. A state that could not be written stands in for its file."""

    def __init__(self, queue: SaveQueue, on_saved: Callable[[Path], None]) -> None:
        self._queue, self._on_saved = queue, on_saved
        self.unsaved: dict[Path, PeerState] = {}
        self._replaced: dict[Path, list[Path]] = {}

    def read(self, path: Path, to_change: bool = False) -> PeerState | None:
        """None if there is none of a version that can be used. One that cannot be read raises."""
        if path in self.unsaved:
            return self.unsaved[path]
        file = self._queue.file(_beside(path))
        try:
            data = file.read() if to_change else read_if_there(file.path)
        except OSError as error:
            cause = _("The file cannot be read: {cause}", cause=error.strerror)
            raise NetworkError(f"{file.path.name}: {cause}") from error
        if data is None:
            return None
        try:
            is_usable = from_json(data, _Heading).version in READABLE_VERSIONS
            return PeerState.decode(data) if is_usable else None
        except UtttError:
            with contextlib.suppress(OSError):
                file.keep_damaged(data, is_told_once=True)
            return None

    def written_at(self, path: Path) -> float | None:
        with contextlib.suppress(OSError):
            return _beside(path).stat().st_mtime
        return None

    def write(self, path: Path, state: PeerState) -> None:
        def write() -> None:
            self._queue.file(_beside(path)).write(json.encode(state), PRIVATE)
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
