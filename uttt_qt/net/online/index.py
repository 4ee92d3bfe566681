"""Which online meetings the games folder holds, and how each stands."""

import contextlib
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from uttt_qt.errors import UtttError
from uttt_qt.net.online.protocol import Meeting
from uttt_qt.net.online.session import Correspondence
from uttt_qt.net.online.state import PeerState
from uttt_qt.net.online.store import TicketStore
from uttt_qt.net.online.summary import LONGEST_WATCH, OnlineSummary
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.storage.game_file import TICKET_SUFFIX


class Register:
    def __init__(self, store: TicketStore, folder: Path) -> None:
        self._store, self._folder = store, folder
        self.standings: dict[str, OnlineSummary] = {}
        # Topics whose latest message another window wrote, and sends.
        self.changed_elsewhere: set[str] = set()
        self._seen_at: dict[Path, float | None] = {}

    def everything(self) -> Iterator[tuple[Path, PeerState]]:
        """Every ticket, however old."""
        stored = (link.with_suffix(SUFFIX) for link in self._folder.glob(f"*{TICKET_SUFFIX}"))
        for path in (*self._store.unsaved, *sorted(stored, reverse=True)):
            if ticket := self._store.read(path):
                yield path, ticket

    def note(self, held: Correspondence) -> None:
        path, ticket = held.path, held.ticket
        stored_at = None if path in self._store.unsaved else self._store.written_at(path)
        self.standings[ticket.topic] = OnlineSummary.of(
            path, ticket, held.meeting, stored_at or time.time()
        )
        self.changed_elsewhere.discard(ticket.topic)

    def note_written(self, path: Path) -> None:
        self._seen_at[path] = self._store.written_at(path)

    def forget(self, topic: str) -> None:
        self.standings.pop(topic, None)

    def look_through(self, paths: Iterable[Path], open_topics: Collection[str]) -> bool:
        """True if anything has changed. Only tickets that have are read."""
        before, store = dict(self.standings), self._store
        held = {
            s.path for topic, s in before.items() if topic in open_topics
        } | store.unsaved.keys()
        dated = {
            p: store.written_at(p) for p in {*paths, *(s.path for s in before.values())} - held
        }
        for topic, standing in before.items():
            if dated.get(standing.path, 0) is None:
                del self.standings[topic]
        for path, written_at in dated.items():
            is_new = self._seen_at.get(path) != written_at
            self._seen_at[path] = written_at
            if is_new and written_at and time.time() - written_at < LONGEST_WATCH:
                with contextlib.suppress(UtttError):
                    self._read(path, written_at, open_topics, before)
        return self.standings != before

    def _read(
        self, path: Path, written_at: float, open_topics: Collection[str], known: Collection[str]
    ) -> None:
        ticket = self._store.read(path)
        if ticket is None or ticket.topic in open_topics:
            return
        topic = ticket.topic
        standing = OnlineSummary.of(
            path, ticket, Meeting(ticket) if ticket.is_paired else None, written_at
        )
        if (twin := self.standings.get(topic)) and twin.path != path:
            # A crash at the start of a rematch, a sync tool or a restore has left two tickets.
            older, standing = sorted(
                (twin, standing), key=lambda s: (s.ticket.progress, -len(s.path.name))
            )
            self._store.discard(older.path)
        if topic in known:
            self.changed_elsewhere.add(topic)
        self.standings[topic] = standing
