"""Every tournament, the latest last, in a file that windows share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import Signal

from uttt_qt.options import PairOptions
from uttt_qt.players.tournament import Tournament
from uttt_qt.storage.record_file import Records, record_format
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.shared_file import SharedFile
from uttt_qt.system.owned import AppOwned

VERSION = 1
FILE_NAME = "tournaments.json"


@dataclass(frozen=True)
class StoredTournament(Tournament):
    # Those of every game in it, in place of each pair's own.
    options: PairOptions = field(default_factory=PairOptions)


_FORM = record_format(VERSION, {"tournaments": StoredTournament})
_All = tuple[StoredTournament, ...]


class TournamentStore(AppOwned):
    changed = Signal()

    def __init__(self, folder: Path, queue: SaveQueue) -> None:
        super().__init__()
        self._file = SharedFile(folder / FILE_NAME, queue, _FORM)

    @property
    def all(self) -> _All:
        return self._file.value["tournaments"]

    def begin(self, tournament: StoredTournament) -> None:
        self._change(lambda stored: (*stored, tournament))

    def change(self, key: str, change: Callable[[StoredTournament], StoredTournament]) -> None:
        self._change(lambda stored: tuple(change(it) if it.id == key else it for it in stored))

    def enter_result(self, tag: str, points: float) -> None:
        """X's points in the game that has this tag."""
        self.change(tag.partition(" ")[0], lambda stored: stored.with_result(tag, points))

    def add(self, data: bytes) -> None:
        """Take from another such file the tournaments, and the later games, that are not here."""
        others = {each.id: each for each in _FORM.decode(data)[0]["tournaments"]}

        def further(own: StoredTournament) -> StoredTournament:
            other = others.get(own.id, own)
            goes_on = (
                len(other.games) > len(own.games) and other.games[: len(own.games)] == own.games
            )
            return other if goes_on else own

        def joined(stored: _All) -> _All:
            known = {each.id for each in stored}
            return (*(it for it in others.values() if it.id not in known), *map(further, stored))

        self._change(joined)

    def _change(self, change: Callable[[_All], _All]) -> None:
        def changed(stored: Records) -> Records:
            return stored | {"tournaments": change(stored["tournaments"])}

        self._file.change(changed)
        self.changed.emit()
