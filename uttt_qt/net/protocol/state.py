"""All that one side knows of a session with a friend: version 3 of the `.link` file."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import Count, Time, from_json
from uttt_qt.net.protocol import log
from uttt_qt.net.protocol.encryption import Role, digest, topic_of
from uttt_qt.net.protocol.invitation import Invitation
from uttt_qt.net.protocol.message import Copy, OfferKind
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.net.relay.address import parse_relay
from uttt_qt.players.lineup import FRIEND_PREFIX, Seat, human_seat
from uttt_qt.rules import Mark

VERSION = 3
# Version 2 only lacks fields. Version 1 was of a protocol that is gone.
READABLE_VERSIONS = (2, VERSION)
_KEYS = re.compile(r"[0-9a-f]{32} [0-9a-f]{64} [0-9a-f]{64} ([0-9a-f]{64})?")
_LONGEST_COPY = 1500
_CONSENT = re.compile(r"[a-z]+ [0-9]{1,9}( .*)?")


class Place(NamedTuple):
    """Where a session on the same network meets, as its state has it."""

    hosts: tuple[str, ...] = ()
    port: int = 0
    code: str = ""


NOWHERE = Place()


@dataclass(frozen=True, kw_only=True)
class PeerState:
    """It is the truth about the game in play, and the game's file is made to follow it."""

    version: Count = VERSION
    role: Role
    # The invitation. Secrets and keys are in hexadecimal.
    secret: str
    day: Count
    relay: str
    # Without a relay: where the host listens or the guest calls, and the join code.
    hosts: tuple[str, ...] = ()
    port: Annotated[int, Meta(ge=0, lt=65536)] = 0
    code: str = ""
    private_key: str
    friends_key: str = ""
    # The id and name of the player here, and the signing key by which their friends know them.
    player: str = ""
    name: str = ""
    identity: str = ""
    friends_name: str = ""
    friends_identity: str = ""
    friend_asks: bool = False
    # Who has removed the other from their friends.
    has_left: bool = False
    friend_has_left: bool = False
    terms: tuple[str, ...] = ()
    # False for a guest who has yet to see the terms, and say yes.
    has_agreed: bool = True
    # The game in play: the mark here, its entries that stand, and who has resigned.
    mark: Literal["x", "o"] = "x"
    events: tuple[str, ...] = ()
    resigned: bool = False
    friend_resigned: bool = False
    # Whether its end has been shown, and whether its file has been deleted since.
    end_seen: bool = False
    is_game_deleted: bool = False
    # The log: how much of it the friend is known to have, the hash of that, and the rest.
    shared: Count = 0
    shared_hash: str = ""
    tail: tuple[str, ...] = ()
    # Its length when this game began.
    began: Count = 0
    # Whether the friend's log does not fit this one, and their copy of the game once it has come.
    has_diverged: bool = False
    friends_copy: Copy | None = None
    # Serials: of the latest message written here, the latest with news, the latest that the friend
    # has confirmed, the friend's own latest, and the latest of those that they have been told of.
    serial: Count = 0
    news: Count = 0
    confirmed: Count = 0
    heard: Count = 0
    told: Count = 0
    # Whether the friend has yet to be told that their news has arrived.
    owes_receipt: bool = False
    offer: OfferKind = ""
    back: Count = 1
    challenge: tuple[str, ...] = ()
    number: Count = 0
    # Whether that offer is a yes to the friend's.
    accepted: bool = False
    # Until the player has been told.
    was_declined: bool = False
    friends_offer: OfferKind = ""
    friends_back: Count = 1
    friends_challenge: tuple[str, ...] = ()
    friends_number: Count = 0
    declined: Count = 0
    # Each offer made or accepted since the log last grew, as its kind, `back` and terms.
    consents: tuple[str, ...] = ()
    # The latest message, as it is posted and copied.
    sealed: str = ""
    # When the carriers said that they would drop it, and when news last came or went.
    left_until: Time = 0
    changed_at: float = 0

    @property
    def invitation(self) -> Invitation:
        return Invitation(bytes.fromhex(self.secret), self.day, self.relay)

    @property
    def topic(self) -> str:
        return topic_of(bytes.fromhex(self.secret))

    @property
    def series(self) -> str:
        """The friend's id in this session, which names its scoreboard too."""
        return FRIEND_PREFIX + digest(b"", b"score", bytes.fromhex(self.secret))[:4].hex()

    @property
    def friend(self) -> str:
        """Their id in all sessions. Release 1.1 has no identity, so each session is a friend."""
        theirs, own = self.friends_identity.encode(), bytes.fromhex(self.identity)
        return FRIEND_PREFIX + digest(theirs, b"friend", own)[:4].hex() if theirs else self.series

    @property
    def friends_seat(self) -> Seat:
        seat = human_seat(self.friends_name, 2 if self.role == "host" else 1, is_remote=True)
        return replace(seat, player=self.series)

    @property
    def is_closed(self) -> bool:
        return self.has_left or self.friend_has_left

    @property
    def agreed_terms(self) -> Terms:
        """With the host's mark in the game in play."""
        mark = Mark(self.mark) if self.role == "host" else Mark(self.mark).other
        return Terms.read(self.terms)._replace(host_mark=mark)

    def on_terms(self, terms: Terms) -> "PeerState":
        mark = terms.host_mark if self.role == "host" else terms.host_mark.other
        return replace(self, terms=terms.words, mark=mark.value)

    @property
    def own_offer(self) -> Offer | None:
        return Offer(self.offer, self.back, self.challenge) if self.offer else None

    @property
    def their_offer(self) -> Offer | None:
        kind = self.friends_offer
        return Offer(kind, self.friends_back, self.friends_challenge) if kind else None

    @property
    def length(self) -> int:
        return self.shared + len(self.tail)

    @property
    def hash(self) -> str:
        return log.hash_after(self.shared_hash, self.tail)

    @property
    def copy(self) -> Copy:
        own, theirs, events = self.resigned, self.friend_resigned, ",".join(self.events)
        resigned = (own, theirs) if self.role == "host" else (theirs, own)
        rest = self.agreed_terms.words, events if len(events) < _LONGEST_COPY else None
        return Copy(self.length, self.hash, resigned, self.shared, self.began, *rest)

    def taking(self, copy: Copy) -> "PeerState":
        """With the friend's copy of the game in place of its own."""
        own, theirs = copy.resigned if self.role == "host" else copy.resigned[::-1]
        events = tuple(copy.events.split(",")) if copy.events else ()
        state = replace(self.on_terms(Terms.read(copy.terms)), events=events, consents=())
        state = replace(state, shared=copy.length, shared_hash=copy.hash, tail=(), began=copy.began)
        state = replace(state, end_seen=False, has_diverged=False, friends_copy=None)
        return replace(state, resigned=own, friend_resigned=theirs, is_game_deleted=False)

    @property
    def is_behind(self) -> bool:
        """Whether it is for this side to take the other's copy."""
        if not (theirs := self.friends_copy) or theirs.events is None:
            return False
        return (self.copy.rank, self.role == "host") < (theirs.rank, self.role != "host")

    @property
    def is_paired(self) -> bool:
        return self.heard > 0

    @property
    def is_confirmed(self) -> bool:
        """Whether the friend is known to have all the news from here."""
        return self.is_paired and self.confirmed >= self.news

    @property
    def progress(self) -> tuple[int, int]:
        """Of two copies of a state, the later has more."""
        return self.length, self.serial + self.heard

    @classmethod
    def decode(cls, data: bytes) -> "PeerState":
        state: PeerState = from_json(data, cls)
        friends_key = state.friends_key or ("" if state.is_paired else state.private_key)
        is_whole = (
            state.version in READABLE_VERSIONS
            and _KEYS.fullmatch(
                f"{state.secret} {state.private_key} {friends_key} {state.identity}"
            )
            and all(map(_CONSENT.fullmatch, state.consents))
            and (parse_relay(state.relay) == state.relay if state.relay else state.port)
        )
        if not is_whole:
            raise NetworkError("a damaged state")
        return replace(state, version=VERSION)
