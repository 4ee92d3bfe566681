"""Decides which message is due at which carrier, and knows what has become of it."""

import contextlib
import time
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QTimer, Signal

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import Carrier, Outgoing, Pace
from uttt_qt.net.carriers import Carriers
from uttt_qt.net.protocol import pairing
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.relay.address import chosen_mailboxes
from uttt_qt.net.summary import OnlineSummary
from uttt_qt.net.trouble import Trouble
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.system.owned import AppOwned


class Due(NamedTuple):
    summary: OnlineSummary
    is_open: bool
    is_in_view: bool
    # Nothing leaves before it is on disk, or a crash could lead to two different moves.
    is_held_back: bool


class Outbox(AppOwned):
    changed = Signal()

    def __init__(self, settings: SettingsStore, pace: Pace) -> None:
        super().__init__()
        self._settings, self._pace = settings, pace
        self.carriers = Carriers(pace)
        self._due: list[Due] = []
        self._is_parting = False
        # By topic: invitations that somebody else has used, and the last word on withdrawn ones.
        self.taken: set[str] = set()
        self.withdrawn: dict[str, OnlineSummary] = {}
        # Topics in which the friend waits for an answer, and the serial that waits in a mailbox.
        self._asked: set[str] = set()
        self._mailed: dict[str, int] = {}
        # For each message that was left before this run: whether each carrier still had it.
        self._still_there: dict[str, dict[Carrier, bool] | None] = {}
        self._lapsed: set[tuple[str, int]] = set()
        self._deadline = QTimer(self, singleShot=True)
        self._deadline.timeout.connect(self.changed)
        self.carriers.changed.connect(self._note_readings)
        settings.changed.connect(self.changed)

    def send(self, due: Iterable[Due]) -> None:
        last_words = (Due(each, False, False, False) for each in self.withdrawn.values())
        self._due = [*due, *last_words]
        for each in self._due:
            state = each.summary.state
            self._still_there.setdefault(state.sealed, {} if state.left_until else None)
        self.carriers.keep(route for each in self._due for route in self._routes(each))
        self._watch_deadlines()

    def note_asked(self, carrier: Carrier, state: PeerState, serial: int) -> None:
        """The friend's message with this serial wants an answer. That goes the way it came."""
        self._asked.add(state.topic)
        if carrier.address != state.relay:
            self._mailed[state.topic] = serial

    def part(self) -> None:
        """Leave whatever is unconfirmed in the mailboxes too, and wait a little for that."""
        self._is_parting, deadline = True, time.monotonic() + self._pace.parting
        self.send(self._due[: len(self._due) - len(self.withdrawn)])
        loop = QEventLoop()
        while time.monotonic() < deadline and any(
            each.address and each.unsent and not each.hindrance for each in self.carriers.all
        ):
            QTimer.singleShot(10, loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def close(self) -> None:
        self._settings.changed.disconnect(self.changed)
        self._deadline.stop()
        self.carriers.close()
        self.deleteLater()

    # What has become of a message.

    def is_sent(self, state: PeerState) -> bool:
        return self.carriers.kept_until(state) is not None

    @property
    def has_unsent_news(self) -> bool:
        """Whether closing now would keep something from a friend."""
        due = (each.summary.state for each in self._due if self._message(each))
        return any(
            state.sealed
            and not (
                state.is_confirmed or self.left_until(state) > time.time() or self.is_sent(state)
            )
            for state in due
        )

    def left_until(self, state: PeerState) -> int:
        """Until the carriers have been read, it is what they said last time."""
        until = self.carriers.kept_until(state) or 0
        return until if self._has_read_all(state) else max(until, state.left_until)

    def has_lapsed(self, state: PeerState) -> bool:
        """Whether the latest news may have expired before the friend saw it."""
        return not state.is_confirmed and (state.topic, state.news) in self._lapsed

    def has_read(self, state: PeerState) -> bool:
        relay = self.carriers.main(state)
        return relay is not None and relay.has_read(state.topic)

    def trouble_with(self, state: PeerState) -> Trouble | None:
        relay, has_read = self.carriers.main(state), self.has_read(state)
        if not state.is_paired:
            if state.topic in self.taken:
                return Trouble.USED
            if has_read and state.invitation.has_expired(time.time()):
                return Trouble.EXPIRED
        if relay and (trouble := relay.trouble):
            return trouble
        if not state.sealed:
            return Trouble.UNKNOWN if self._has_read_all(state) and not state.friends_key else None
        is_due = not (state.is_confirmed or self.is_sent(state))
        return relay.hindrance if relay and is_due else None

    def _has_read_all(self, state: PeerState) -> bool:
        """All that can be reached, and at least one."""
        reached = [each for each in self.carriers.of(state) if not each.trouble]
        return bool(reached) and all(each.has_read(state.topic) for each in reached)

    def _note_readings(self) -> None:
        for state in (each.summary.state for each in self._due):
            if (readings := self._still_there.get(state.sealed)) is None:
                continue
            for carrier in self.carriers.of(state):
                if carrier.has_read(state.topic):
                    is_there = carrier.kept_until(state.topic, state.sealed) is not None
                    readings.setdefault(carrier, is_there)
            if self._has_read_all(state) and not any(readings.values()):
                self._lapsed.add((state.topic, state.news))
        self.changed.emit()

    # Where a message is due.

    def _message(self, due: Due) -> str:
        state = due.summary.state
        is_void = not state.is_paired and (
            state.topic in self.taken or state.invitation.has_expired(time.time())
        )
        is_wanted = due.is_open or due.summary.is_due or state.topic in self._asked
        if is_void or due.is_held_back or not is_wanted:
            return ""
        return state.sealed or ("" if state.friends_key else pairing.KNOCK)

    def _routes(self, due: Due) -> Iterable[tuple[str, Outgoing]]:
        state, message = due.summary.state, self._message(due)
        seeks_friend = due.is_in_view and not (state.is_closed or state.topic in self.taken)
        yield state.relay, Outgoing(state, message, seeks_friend)
        is_late = self._is_parting or self._wait_for_slow(due.summary) <= 0
        is_slow = (is_late and not state.is_confirmed) or self._mailed.get(
            state.topic
        ) == state.heard
        with contextlib.suppress(NetworkError):
            for mailbox in (
                chosen_mailboxes(self._settings.values, state.relay) if state.relay else ()
            ):
                yield mailbox, Outgoing(state, message if is_slow and state.sealed else "")

    def _wait_for_slow(self, summary: OnlineSummary) -> float:
        """A message from the future was written while the clock was ahead."""
        age = time.time() - summary.changed_at
        return self._pace.slow - age if age >= 0 else 0

    def _watch_deadlines(self) -> None:
        waits = []
        for summary in (each.summary for each in self._due if self._message(each)):
            if (state := summary.state).is_confirmed:
                continue
            left = state.left_until - time.time()
            if state.left_until and left <= 0:
                self._lapsed.add((state.topic, state.news))
                for carrier in self.carriers.of(state):
                    carrier.check()
            waits += [self._wait_for_slow(summary), min(left, self._pace.between_checks)]
        if waits := [wait for wait in waits if wait > 0]:
            self._deadline.start(round(min(waits) * 1000) + 1)
