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

RejectionCause = Literal["code", "version", "busy", "too-many-tries", "unknown-game"]


class LanVersionError(NetworkError):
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
class Rejection:
    why: RejectionCause
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class GameState:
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
class EventPlayed:
    revision: int
    number: int
    event: str


@dataclass(frozen=True)
class MoveRequest:
    revision: int
    number: int
    move: str


@dataclass(frozen=True)
class OfferMade:
    revision: int
    kind: Proposal
    back: int = 1


@dataclass(frozen=True)
class OfferAnswer:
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


LanMessage = (
    Hello
    | Rejection
    | GameState
    | EventPlayed
    | MoveRequest
    | OfferMade
    | OfferAnswer
    | Resign
    | Ping
)
_NAMES = ("hello", "refused", "state", "event", "move", "offer", "answer", "resign", "ping")
_TYPES = dict(zip(_NAMES, get_args(LanMessage), strict=True))


def encode(message: LanMessage) -> bytes:
    body = {"type": _NAMES[get_args(LanMessage).index(type(message))], **to_fields(message)}
    if isinstance(message, Hello | Rejection):
        body["protocol"] = message.protocol
    return json.dumps(body, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> LanMessage:
    """Unknown fields are ignored, so that a later release can add some."""
    body = json_object(line)
    name = body.get("type")
    if not isinstance(name, str) or name not in _TYPES:
        raise NetworkError("unknown type of message")
    if name in ("hello", "refused") and body.get("protocol") != PROTOCOL:
        raise LanVersionError("another version of the protocol")
    message: LanMessage = from_fields(_TYPES[name], body)
    return message
