"""Adds a backup to a home. It overwrites nothing, so that doing it twice changes nothing."""

import contextlib
import os
from pathlib import Path

from uttt_qt.errors import NetworkError, RecordError
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.play.services import Services
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.session import backup
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import TransferReport
from uttt_qt.storage.game_file import (
    LINK_SUFFIX,
    REVIEW_SUFFIX,
    other_version_path,
    parse_stored,
    supersedes,
)
from uttt_qt.storage.safe_file import CONFLICT, DAMAGED, SafeFile, copy_path, read_if_there
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import PRIVATE

# Checking the archive takes about this share of the time.
_CHECKING = 0.2


def restore(services: Services, source: Path, report: TransferReport) -> Steps:
    with backup.opened(source) as archive:
        times = yield from backup.check(archive, _CHECKING)
        library = services.library
        has_games = any(library.folder.glob(f"*{SUFFIX}"))
        merges = {
            backup.SETTINGS: lambda data: services.settings.add(data, has_games),
            backup.PLAYERS: services.players.add,
            backup.TOURNAMENTS: services.tournaments.add,
            backup.RESULTS: services.history.add,
            backup.PRACTICE: services.practice.add,
        }
        files = _Files(library.folder, services.saves, report)
        # A game comes before the files beside it, which follow it if it gets another name.
        names = sorted(times, key=lambda name: (name not in merges, not name.endswith(SUFFIX)))
        try:
            for number, name in enumerate(names):
                yield _CHECKING + (1 - _CHECKING) * number / len(names)
                data, path = backup.read_member(archive, name), backup.path_of(name, services)
                files.add(path, data, times[name])
                if name in merges:
                    merges[name](data)
                    services.saves.raise_if_unsaved(path)
        finally:
            library.indexer.look_again()


def _online_state(data: bytes | None) -> PeerState | None:
    with contextlib.suppress(NetworkError):
        return PeerState.decode(data) if data else None
    return None


def _is_damaged(path: Path, data: bytes) -> bool:
    try:
        (parse_stored if path.suffix == SUFFIX else from_json)(data)
    except (RecordError, NetworkError):
        return True
    return False


class _Files:
    """Adds the files that a home lacks, and other versions of its games."""

    def __init__(self, games: Path, queue: SaveQueue, report: TransferReport) -> None:
        self._queue, self._report = queue, report
        self._moved: dict[Path, Path] = {}
        links = map(read_if_there, games.glob(f"*{LINK_SUFFIX}"))
        states = sorted(filter(None, map(_online_state, links)), key=lambda each: each.progress)
        self._progress = {state.secret: state.progress for state in states}

    def add(self, path: Path, data: bytes, modified: int) -> None:
        place = self._place(path, data)
        is_new = place is not None and read_if_there(place) != data
        if place and is_new:
            file = SafeFile(place, self._queue.tell)
            mode = PRIVATE if LINK_SUFFIX in place.suffixes else 0o666
            # Only a damaged file is ever in the way.
            file.write(data, mode, on_change=file.keep_damaged)
            os.utime(place, ns=(modified, modified))
        if path.suffix == SUFFIX:
            self._moved[path] = place or path
            self._report.done += is_new
            self._report.skipped += not is_new

    def _place(self, path: Path, data: bytes) -> Path | None:
        """Where a file goes, or None if the home has all that it holds."""
        state = _online_state(data) if path.suffix == LINK_SUFFIX else None
        if state and state.progress <= self._progress.get(state.secret, (-1, 0)):
            return None
        if path.suffix in (LINK_SUFFIX, REVIEW_SUFFIX):
            game = path.with_suffix(SUFFIX)
            path = self._moved.get(game, game).with_suffix(path.suffix)
        there = read_if_there(path)
        if there in (None, data):
            return path
        if there is None or path.suffix not in (SUFFIX, LINK_SUFFIX):
            return None
        if _is_damaged(path, data):
            return copy_path(path, DAMAGED, data)
        if _is_damaged(path, there):
            return path
        if path.suffix == SUFFIX and supersedes(parse_stored(there), parse_stored(data)):
            return None
        if path.suffix == LINK_SUFFIX and not state:
            return copy_path(path, CONFLICT, data)
        other = other_version_path(path, data)
        # That copy may have been played on since.
        return other if read_if_there(other) in (None, data) else None
