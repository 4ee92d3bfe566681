"""The messages, one JSON object to a line. Nothing here needs Qt."""

import json
from dataclasses import dataclass
from typing import Literal, get_args

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import from_fields, json_object, to_fields
from uttt_qt.net.offers import Proposal

PROTOCOL = 1
# A guest only ever sends short messages; a host's `state` carries a whole game.
LONGEST_FROM_GUEST = 1024
LONGEST_FROM_HOST = 256 * 1024

Refusal = Literal["code", "version", "busy", "too-many-tries", "unknown-game"]


class VersionError(NetworkError):
    """A hello or a refusal in another version of the protocol."""


@dataclass(frozen=True)
class Hello:
    """`token` is the guest's own secret. `game` is set when it only wants to rejoin that one."""

    code: str
    name: str
    token: str
    game: str
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class Refused:
    why: Refusal
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class State:
    game: str
    revision: int
    rules: list[str]
    timer: int
    penalty: str
    host_name: str
    host_mark: Literal["x", "o"]
    events: list[str]
    declared: Literal["", "1-0", "0-1", "1/2-1/2"]
    milliseconds_left: int


@dataclass(frozen=True)
class Event:
    revision: int
    number: int
    event: str


@dataclass(frozen=True)
class Move:
    revision: int
    number: int
    move: str


@dataclass(frozen=True)
class Offer:
    revision: int
    kind: Proposal
    back: int = 1


@dataclass(frozen=True)
class Answer:
    revision: int
    kind: Proposal
    accept: bool
    back: int = 1


@dataclass(frozen=True)
class Resign:
    game: str


@dataclass(frozen=True)
class Ping:
    leaving: bool = False


Message = Hello | Refused | State | Event | Move | Offer | Answer | Resign | Ping
_TYPES = {kind.__name__.lower(): kind for kind in get_args(Message)}


def encode(message: Message) -> bytes:
    body = {"type": type(message).__name__.lower(), **to_fields(message)}
    if isinstance(message, Hello | Refused):
        body["protocol"] = message.protocol
    return json.dumps(body, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    """Unknown fields are ignored, so that a later release can add some."""
    body = json_object(line)
    name = body.get("type")
    if not isinstance(name, str) or name not in _TYPES:
        raise NetworkError("unknown type of message")
    if name in ("hello", "refused") and body.get("protocol") != PROTOCOL:
        raise VersionError("another version of the protocol")
    message: Message = from_fields(_TYPES[name], body)
    return message
