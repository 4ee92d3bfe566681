"""What one player tells the other. Each message replaces all of its writer's earlier ones."""

from typing import Literal

from msgspec import Struct

from uttt_qt.net.fields import Count, Text
from uttt_qt.net.protocol.encryption import Role
from uttt_qt.net.protocol.offers import Proposal

OfferKind = Literal["", Proposal]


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
    # The writer's standing offer, its number, and that of the friend's last one declined.
    offer: OfferKind = ""
    back: Count = 1
    challenge: tuple[Text, ...] = ()
    number: Count = 0
    declined: Count = 0
    # Until the friend has confirmed a message: the writer's name and, from the host, the terms.
    name: Text = ""
    terms: tuple[Text, ...] = ()
