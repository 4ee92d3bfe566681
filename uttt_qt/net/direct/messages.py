"""The messages, one JSON object to a line. Nothing here needs Qt."""

import json
from dataclasses import MISSING, asdict, dataclass, fields
from typing import Any, Literal, get_args, get_origin

from uttt_qt.errors import NetworkError
from uttt_qt.net.offers import Proposal

PROTOCOL = 1
# A guest only ever sends short messages; a host's `state` carries a whole game.
LONGEST_FROM_GUEST = 1024
LONGEST_FROM_HOST = 256 * 1024
_LONGEST_TEXT = 255
_LARGEST_NUMBER = 2**31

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


@dataclass(frozen=True)
class Answer:
    revision: int
    kind: Proposal
    accept: bool


@dataclass(frozen=True)
class Resign:
    game: str


@dataclass(frozen=True)
class Ping:
    pass


Message = Hello | Refused | State | Event | Move | Offer | Answer | Resign | Ping
_TYPES = {kind.__name__.lower(): kind for kind in get_args(Message)}


def encode(message: Message) -> bytes:
    body = {"type": type(message).__name__.lower(), **asdict(message)}
    return json.dumps(body, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    """Unknown fields are ignored, so that a later release can add some."""
    try:
        body = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise NetworkError("not JSON") from error
    name = body.get("type") if isinstance(body, dict) else None
    if not isinstance(name, str) or name not in _TYPES:
        raise NetworkError("unknown type of message")
    if name in ("hello", "refused") and body.get("protocol") != PROTOCOL:
        raise VersionError("another version of the protocol")
    message: Message = from_fields(_TYPES[name], body)
    return message


def from_fields(kind: Any, body: dict[str, Any]) -> Any:
    """Build a dataclass from untrusted JSON, checking each field against its annotation.

    A field with a default may be missing, so that one can be added without refusing older data.
    """
    given = [f for f in fields(kind) if f.name in body or f.default is MISSING]
    for field in given:
        if not _fits(body.get(field.name), field.type):
            raise NetworkError(f"bad field: {field.name}")
    return kind(**{field.name: body[field.name] for field in given})


def _fits(value: object, annotation: Any) -> bool:
    if get_origin(annotation) is Literal:
        return isinstance(value, str) and value in get_args(annotation)
    if get_origin(annotation) is list:
        return isinstance(value, list) and all(_fits(item, str) for item in value)
    if type(value) is not annotation:
        return False
    if isinstance(value, str):
        return len(value) <= _LONGEST_TEXT
    return isinstance(value, int) and 0 <= value < _LARGEST_NUMBER
