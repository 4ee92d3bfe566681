"""How a session stands, for lists, and for deciding whether to listen for it."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple

from uttt_qt.i18n import _, format_number
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.state import PeerState

_WEEK_SECONDS, _MONTH_SECONDS = 7 * 24 * 3600, 30 * 24 * 3600


class Status(IntEnum):
    """The most pressing first."""

    YOUR_MOVE = auto()
    ASKED = auto()
    THEIR_MOVE = auto()
    INVITED = auto()
    OVER = auto()


class OnlineSummary(NamedTuple):
    path: Path
    state: PeerState
    status: Status
    changed_at: float
    # Its place among the friends of this name, from 1, if there are several.
    namesake: int = 0

    @classmethod
    def of(
        cls, path: Path, state: PeerState, protocol: PeerProtocol | None, changed_at: float
    ) -> "OnlineSummary":
        if protocol is None:
            status = Status.INVITED
        elif protocol.is_to_move:
            status = Status.YOUR_MOVE
        elif state.friends_offer or state.is_behind:
            status = Status.ASKED
        else:
            status = Status.OVER if protocol.game.outcome else Status.THEIR_MOVE
        return cls(path, state, status, state.changed_at or changed_at)

    @property
    def friend(self) -> str:
        name = self.state.friends_seat.shown_name
        return f"{name} ({format_number(self.namesake)})" if self.namesake else name

    @property
    def _is_recent(self) -> bool:
        return time.time() - self.changed_at < _MONTH_SECONDS

    @property
    def is_pressing(self) -> bool:
        return self.is_live and self.status in (Status.YOUR_MOVE, Status.ASKED)

    @property
    def is_live(self) -> bool:
        """Whether anything is still to come of it, or to be seen."""
        state = self.state
        is_told = state.is_confirmed or time.time() - self.changed_at > _WEEK_SECONDS
        is_settled = is_told and state.end_seen and not (state.offer or state.has_diverged)
        is_on = self.status is not Status.OVER or not is_settled or state.was_declined
        return is_on and self._is_recent and not state.has_left

    @property
    def is_due(self) -> bool:
        """Whether its message should be there for the friend. A move always should."""
        is_needed = self._is_recent or self.status is not Status.OVER
        return self.is_live or (is_needed and not self.state.is_confirmed)

    @property
    def is_watched(self) -> bool:
        """A friend may send a challenge at any time."""
        return self._is_recent or (self.state.is_paired and not self.state.is_closed)

    @property
    def summary(self) -> str:
        name, code = self.friend, str(self.state.invitation)[:4]
        if self.status is Status.OVER and self.state.offer:
            return _("Waiting for {name} to agree…", name=name)
        if self.status is Status.OVER and self.state.was_declined:
            return _("{name} declined.", name=name)
        return {
            Status.YOUR_MOVE: _("Your move against {name}", name=name),
            Status.ASKED: _("{name} is waiting for your answer", name=name),
            Status.THEIR_MOVE: _("Waiting for {name} to move", name=name),
            Status.INVITED: _("Invitation {code}… is waiting for your friend", code=code),
            Status.OVER: _("Your game against {name} is over", name=name),
        }[self.status]


def told_apart(summaries: Iterable[OnlineSummary]) -> Iterator[OnlineSummary]:
    """Friends with the same name are numbered, in the order in which they were first invited."""
    ordered = sorted(summaries, key=lambda each: (each.state.day, each.state.friend))
    namesakes: dict[object, dict[str, None]] = defaultdict(dict)
    for each in ordered:
        if each.state.is_paired and not each.state.is_closed:
            namesakes[each.state.player, each.friend.casefold()][each.state.friend] = None
    for each in ordered:
        same, friend = [*namesakes[each.state.player, each.friend.casefold()]], each.state.friend
        yield each._replace(namesake=same.index(friend) + 1 if friend in same and same[1:] else 0)
