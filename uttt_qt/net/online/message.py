"""What one player tells the other. Each message replaces all of its writer's earlier ones."""

import json
from dataclasses import dataclass
from typing import Literal

from uttt_qt.net.fields import from_fields, json_object, to_fields
from uttt_qt.net.offers import Proposal
from uttt_qt.net.online.encryption import Role

OfferKind = Literal["", Proposal]


@dataclass(frozen=True, kw_only=True)
class PeerMessage:
    # A box has one key for both directions, so a message has to say who wrote it.
    by: Role
    serial: int
    # The serial of the friend's latest message to arrive.
    heard: int = 0
    # True if it holds nothing that the friend has yet to confirm.
    receipt: bool = False
    # The length of the writer's log, the entries that the friend may lack, and the log's hash.
    length: int = 0
    tail: tuple[str, ...] = ()
    hash: str = ""
    resigned: bool = False
    # The writer's standing offer, its number, and the number of the friend's last one declined.
    offer: OfferKind = ""
    back: int = 1
    number: int = 0
    declined: int = 0
    # Until the friend has confirmed a message: the writer's name and, from the host, the terms.
    name: str = ""
    terms: tuple[str, ...] = ()

    def encode(self) -> bytes:
        text = json.dumps(to_fields(self), separators=(",", ":"), ensure_ascii=False)
        return text.encode(errors="replace")

    @classmethod
    def decode(cls, data: bytes) -> "PeerMessage":
        return from_fields(cls, json_object(data))
