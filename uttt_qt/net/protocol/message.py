"""What one player tells the other. Each message replaces all of its writer's earlier ones."""

from typing import Literal

from msgspec import Struct

from uttt_qt.net.fields import Count, Text
from uttt_qt.net.protocol.encryption import Role
from uttt_qt.net.protocol.offers import Proposal

OfferKind = Literal["", Proposal]


class Copy(Struct, frozen=True):
    """The whole game in play, for when two logs do not fit together. Pairs have the host first."""

    length: Count
    hash: Text
    resigned: tuple[bool, bool]
    # How much of the log both were known to have, and how long it was when this game began.
    shared: Count
    began: Count
    terms: tuple[Text, ...]
    # With commas between them. None if they would not fit into a message.
    events: str | None

    def matches(self, other: "Copy") -> bool:
        return (self.length, self.hash, self.resigned) == (other.length, other.hash, other.resigned)

    @property
    def rank(self) -> tuple[int, int, int]:
        """The copy from a backup has the lower, even if it has been played on."""
        return self.shared, sum(self.resigned), self.length


class PeerMessage(Struct, kw_only=True, omit_defaults=True):
    # A box has one key for both directions, so a message has to say who wrote it.
    by: Role
    serial: Count
    # The serial of the friend's latest message to arrive.
    heard: Count = 0
    # True if it holds nothing that the friend has yet to confirm.
    receipt: bool = False
    # The length of the writer's log, the entries that the friend may lack, and the log's hash.
    length: Count = 0
    tail: tuple[Text, ...] = ()
    hash: Text = ""
    resigned: bool = False
    friend_resigned: bool = False
    copy: Copy | None = None
    # The writer's standing offer, its number, and that of the friend's last one declined.
    offer: OfferKind = ""
    back: Count = 1
    challenge: tuple[Text, ...] = ()
    number: Count = 0
    declined: Count = 0
    name: Text = ""
    # Whether the writer lacks the friend's identity, and whether they have removed the friend.
    asks: bool = False
    leaves: bool = False
    # In the first messages, and when asked: proof of the writer's identity, and the host's terms.
    proof: bytes = b""
    terms: tuple[Text, ...] = ()
