"""How a session stands, for lists, and for deciding whether to listen for it."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple

from uttt_qt.i18n import _, format_number
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.players.lineup import human_seat

_DAY_SECONDS = 24 * 3600
# How long after its last change a session is listened for without being opened.
LONGEST_WATCH = 30 * _DAY_SECONDS
_WATCH_FOR_A_RECEIPT, _WATCH_FOR_A_REMATCH = 7 * _DAY_SECONDS, _DAY_SECONDS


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
    # Its place among the games with friends of this name, from 1, if there are several.
    namesake: int = 0

    @classmethod
    def of(
        cls, path: Path, state: PeerState, protocol: PeerProtocol | None, changed_at: float
    ) -> "OnlineSummary":
        if protocol is None:
            status = Status.INVITED
        elif protocol.is_to_move:
            status = Status.YOUR_MOVE
        elif protocol.offers.theirs or state.is_behind:
            status = Status.ASKED
        else:
            status = Status.OVER if protocol.game.outcome else Status.THEIR_MOVE
        return cls(path, state, status, state.changed_at or changed_at)

    @property
    def friend(self) -> str:
        state = self.state
        name = human_seat(state.friends_name, 2 if state.role == "host" else 1).shown_name
        return f"{name} ({format_number(self.namesake)})" if self.namesake else name

    @property
    def is_pressing(self) -> bool:
        return self.status in (Status.YOUR_MOVE, Status.ASKED)

    @property
    def is_live(self) -> bool:
        """Whether anything is still to come of it, or to be seen."""
        state = self.state
        is_settled = (
            state.is_confirmed and state.end_seen and not (state.offer or state.has_diverged)
        )
        return self.status is not Status.OVER or not is_settled

    @property
    def summary(self) -> str:
        name, code = self.friend, str(self.state.invitation)[:4]
        return {
            Status.YOUR_MOVE: _("Your move against {name}, online", name=name),
            Status.ASKED: _("{name} is waiting for your answer, online", name=name),
            Status.THEIR_MOVE: _("Waiting for {name} to move, online", name=name),
            Status.INVITED: _("Invitation {code}… is waiting for your friend", code=code),
            Status.OVER: _("Your online game against {name} is over", name=name),
        }[self.status]

    def is_watched(self, now: float) -> bool:
        age = now - self.changed_at
        if self.status is not Status.OVER or not self.state.end_seen:
            return age < LONGEST_WATCH
        return age < (_WATCH_FOR_A_RECEIPT if self.is_live else _WATCH_FOR_A_REMATCH)


def told_apart(summaries: Iterable[OnlineSummary]) -> list[OnlineSummary]:
    """Namesakes are numbered by the age of their games, which a file's name starts with."""
    by_name = defaultdict(list)
    for each in sorted(summaries, key=lambda each: each.path):
        is_paired = each.is_live and each.status is not Status.INVITED
        by_name[each.friend.casefold() if is_paired else each.path].append(each)
    return [
        each._replace(namesake=number if len(same) > 1 else 0)
        for same in by_name.values()
        for number, each in enumerate(same, 1)
    ]
