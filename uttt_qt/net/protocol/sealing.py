"""From a state to its next sealed message, and from an envelope to the message in it."""

import secrets
from dataclasses import replace

from msgspec import json

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol import encryption
from uttt_qt.net.protocol.message import PeerMessage
from uttt_qt.net.protocol.state import PeerState

# The fields that a message has as the state does.
_AS_THEY_ARE = (
    *("serial", "heard", "length", "tail", "hash", "resigned", "friend_resigned", "name"),
    *("offer", "back", "challenge", "number", "declined"),
)


def number_after(number: int) -> int:
    """By a random step, so that a copy from a backup does not use the same numbers again."""
    return number + 1 + secrets.randbelow(4096) if number else 1


def sealed(state: PeerState, is_news: bool = True) -> PeerState:
    """The state with its next message, which says all that the friend may not know."""
    serial, is_first = number_after(state.serial), state.friend_asks or not state.confirmed
    state = replace(state, serial=serial, news=serial if is_news else state.news)
    state = replace(state, owes_receipt=False, told=state.heard, left_until=0)
    identity, statement = bytes.fromhex(state.identity), f"{state.topic} {state.role}"
    message = PeerMessage(
        by=state.role,
        receipt=state.is_confirmed,
        copy=state.copy if state.has_diverged else None,
        asks=not state.friends_identity,
        leaves=state.has_left,
        proof=encryption.proof_of(identity, statement) if is_first and identity else b"",
        terms=state.terms if is_first and state.role == "host" else (),
        **{name: getattr(state, name) for name in _AS_THEY_ARE},
    )
    private_key, friends_key = bytes.fromhex(state.private_key), bytes.fromhex(state.friends_key)
    own_key = encryption.public_key(private_key)
    keys = (own_key, friends_key) if state.role == "host" else (friends_key, own_key)
    locked = encryption.lock(json.encode(message), private_key, friends_key)
    envelope = encryption.Envelope(state.role, *keys, locked)
    return replace(state, sealed=encryption.seal(envelope, bytes.fromhex(state.secret)))


def message_in(
    envelope: encryption.Envelope, state: PeerState, friends_key: bytes
) -> PeerMessage | None:
    """The message, if the owner of that key wrote it."""
    try:
        private_key = bytes.fromhex(state.private_key)
        data = encryption.unlock(envelope.message, private_key, friends_key)
        message: PeerMessage = from_json(data, PeerMessage)
    except NetworkError:
        return None
    return message if message.by != state.role and message.serial else None
