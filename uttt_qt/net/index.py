"""Which online games the games folder holds, and how each stands."""

import contextlib
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from uttt_qt.errors import UtttError
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.session import OnlineSession
from uttt_qt.net.store import PeerStateStore
from uttt_qt.net.summary import OnlineSummary
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.storage.game_file import LINK_SUFFIX


class OnlineGameIndex:
    def __init__(self, store: PeerStateStore, folder: Path) -> None:
        self._store, self._folder = store, folder
        self.summaries: dict[str, OnlineSummary] = {}
        # Topics whose latest message another window wrote, and sends.
        self.changed_elsewhere: set[str] = set()
        self._seen_at: dict[Path, float | None] = {}

    def everything(self) -> Iterator[tuple[Path, PeerState]]:
        """Every state, however old."""
        stored = (link.with_suffix(SUFFIX) for link in self._folder.glob(f"*{LINK_SUFFIX}"))
        for path in (*self._store.unsaved, *sorted(stored, reverse=True)):
            with contextlib.suppress(UtttError):
                if state := self._store.read(path):
                    yield path, state

    def note(self, session: OnlineSession) -> None:
        path, state = session.path, session.state
        stored_at = None if path in self._store.unsaved else self._store.written_at(path)
        self.summaries[state.topic] = OnlineSummary.of(
            path, state, session.protocol, stored_at or time.time()
        )
        self.changed_elsewhere.discard(state.topic)

    def note_written(self, path: Path) -> None:
        self._seen_at[path] = self._store.written_at(path)

    def forget(self, topic: str) -> None:
        self.summaries.pop(topic, None)

    def look_through(self, paths: Iterable[Path], open_topics: Collection[str]) -> bool:
        """True if anything has changed. Only states that have are read."""
        before, store = dict(self.summaries), self._store
        session = {
            s.path for topic, s in before.items() if topic in open_topics
        } | store.unsaved.keys()
        dated = {
            p: store.written_at(p) for p in {*paths, *(s.path for s in before.values())} - session
        }
        for topic, summary in before.items():
            if dated.get(summary.path, 0) is None:
                del self.summaries[topic]
        for path, written_at in dated.items():
            is_new = self._seen_at.get(path) != written_at
            self._seen_at[path] = written_at
            if is_new and written_at:
                with contextlib.suppress(UtttError):
                    self._read(path, written_at, open_topics, before)
        return self.summaries != before

    def _read(
        self, path: Path, written_at: float, open_topics: Collection[str], known: Collection[str]
    ) -> None:
        state = self._store.read(path)
        if state is None or state.topic in open_topics:
            return
        topic = state.topic
        summary = OnlineSummary.of(
            path, state, PeerProtocol(state) if state.is_paired else None, written_at
        )
        if (twin := self.summaries.get(topic)) and twin.path != path:
            # A crash at the start of a rematch, a sync tool or a restore has left two states.
            older, summary = sorted(
                (twin, summary), key=lambda s: (s.state.progress, -len(s.path.name))
            )
            self._store.discard(older.path)
        if topic in known:
            self.changed_elsewhere.add(topic)
        self.summaries[topic] = summary
