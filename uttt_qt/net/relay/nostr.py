"""The one Nostr event in which each side of a pair leaves its latest sealed message."""

import functools
import hashlib
from typing import NamedTuple

from btclib_secp256k1 import ssa, xonly
from msgspec import Struct, json

from uttt_qt.net.fields import LATEST_TIME, Time
from uttt_qt.net.protocol.encryption import Role, digest

# An addressable kind: a relay keeps only the newest event with the same author and `d` tag.
KIND = 37381
LIFETIME = 30 * 24 * 3600


class NostrEvent(Struct, kw_only=True):
    id: str
    pubkey: str
    created_at: Time
    kind: int
    tags: list[list[str]]
    content: str
    sig: str

    @property
    def expiry(self) -> int:
        stated = next((tag[1] for tag in self.tags if tag[:1] == ["expiration"] and tag[1:]), "")
        return min(int(stated), LATEST_TIME - 1) if stated.isdecimal() and len(stated) < 12 else 0


class Author(NamedTuple):
    key: bytes
    pubkey: str
    name: str

    def event(self, message: str, created_at: int) -> NostrEvent:
        tags = [["d", self.name], ["expiration", str(created_at + LIFETIME)]]
        hashed = hashlib.sha256(json.encode([0, self.pubkey, created_at, KIND, tags, message]))
        return NostrEvent(
            id=hashed.hexdigest(),
            pubkey=self.pubkey,
            created_at=created_at,
            kind=KIND,
            tags=tags,
            content=message,
            sig=ssa.sign(hashed.digest(), self.key).hex(),
        )


@functools.cache
def author_of(secret: str, role: Role) -> Author:
    """Both friends can work it out, and nothing in it links two pairs, or the two sides of one."""
    key, name = (digest(role.encode(), use, bytes.fromhex(secret)) for use in (b"author", b"d tag"))
    return Author(key, xonly.from_prvkey(key)[0].hex(), name[:16].hex())
