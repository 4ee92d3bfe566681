"""What the ways of carrying a sealed message have in common: a relay, a mailbox, and TCP."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import Signal

from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.trouble import Trouble
from uttt_qt.system.owned import AppOwned


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    first_retry: float = 2
    last_retry: float = 60
    # ntfy allows 60 requests at once, then one in this time.
    when_busy: float = 5
    when_day_is_used_up: float = 900
    # A server may write its cache in batches, so a message can take this long to appear in it.
    settle: float = 3
    between_checks: float = 60
    answer: float = 20
    # The stream has a sign of life every 45 s.
    silence: float = 100
    # Over TCP.
    heartbeat: float = 1
    missed_beats: float = 7
    redial: float = 1
    # How long a player has to answer a message before a receipt is sent for it.
    receipt: float = 20
    # How long a message waits for the friend before it is left in the mailboxes too.
    slow: float = 60
    between_readings: float = 300
    # How long quitting waits for them.
    parting: float = 5

    def delay(self, trouble: Trouble, failures: int) -> float:
        if trouble is Trouble.DAILY_LIMIT:
            return self.when_day_is_used_up
        if trouble is Trouble.BUSY:
            return self.when_busy
        doubled = self.first_retry * 2.0 ** min(failures, 20)
        return min(self.last_retry, doubled) * random.uniform(1, 1.2)


USUAL_PACE = Pace()


class Outgoing(NamedTuple):
    """A session to listen for, and the message that its friend should find, unless it is empty."""

    state: PeerState
    message: str
    # Over TCP: whether the player is looking at it, and waiting for the friend.
    seeks_friend: bool = False


class Carrier(AppOwned):
    heard = Signal(str, list, bool)  # a topic, its messages, and whether they are new
    changed = Signal()

    def __init__(self, address: str, pace: Pace) -> None:
        super().__init__()
        self.address, self._pace = address, pace
        self.wanted: Mapping[str, Outgoing] = {}
        # Why it cannot be read, and why it takes no message although it can.
        self.trouble: Trouble | None = None
        self._refusal: Trouble | None = None
        # The topics that have been read, and our message in each, with when it will be dropped.
        self._read: set[str] = set()
        self._held: dict[str, tuple[str, int]] = {}

    def keep(self, wanted: Mapping[str, Outgoing]) -> None:
        """Listen to these topics, and see that each holds its message."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def check(self) -> None:
        """The friend lacks a message, which may have been forgotten."""

    def retry(self) -> None:
        """The player will not wait for the back-off."""

    def kept_until(self, topic: str, message: str) -> int | None:
        """None if it is not there, and 0 if it was only passed on."""
        held, until = self._held.get(topic, (None, 0))
        return until if held == message else None

    def has_read(self, topic: str) -> bool:
        return topic in self._read

    @property
    def hindrance(self) -> Trouble | None:
        """Why a message cannot be left at the moment."""
        return self.trouble or self._refusal

    @property
    def unsent(self) -> list[str]:
        """The topics that do not hold their message yet."""
        due = ((topic, each.message) for topic, each in self.wanted.items() if each.message)
        return [topic for topic, message in due if self.kept_until(topic, message) is None]
