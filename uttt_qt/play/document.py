"""A game's model tied to its file, which it writes after every change."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from uttt_qt.play.events import Forked, GameEvent
from uttt_qt.play.game_model import GameModel
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Record
from uttt_qt.storage.game_file import TITLE_TAG
from uttt_qt.storage.library import Library
from uttt_qt.storage.lock import Lock


class GameDocument:
    """Play and study may share one. Its file is free again when the last has let go."""

    def __init__(
        self,
        library: Library,
        record: Record,
        file: Lock | None = None,
        lineup: Lineup | None = None,
    ) -> None:
        self._library, self._file = library, file or library.new_file()
        self._is_stored = library.has(self.path)
        self._holders = self._edits = 0
        # Whether it stands in for a game that another window has open.
        self.is_copy = False
        self.model = GameModel(record, lineup)
        self.model.events.listen(self._hear)

    @property
    def path(self) -> Path:
        return self._file.path

    def save(self) -> None:
        if self.is_copy and not self._is_stored:
            self._library.tell_of_copy(self.path)
        self._is_stored = True
        self._library.save(self._file, self.model.stored_record)

    def hold(self) -> None:
        self._holders += 1

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        self.hold()
        try:
            yield
        finally:
            self.release()

    def release(self) -> None:
        self._holders -= 1
        if not self._holders:
            self.model.events.close()
            self._library.release(self._file)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Forked):
            self._library.release(self._file)
            self._file, self._is_stored = self._library.new_file(), False
        elif self._edits != self.model.edits:
            self._edits = self.model.edits
            # An empty board gets no file.
            model = self.model
            is_noted = model.tree.root.comment or model.tags.get(TITLE_TAG)
            if self._is_stored or model.tree.size or model.game.outcome or is_noted:
                self.save()
