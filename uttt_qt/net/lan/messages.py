"""The messages, one JSON object to a line. Nothing here needs Qt."""

from typing import Literal

from msgspec import Struct, json

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import Count, Text, from_json
from uttt_qt.net.protocol.offers import Proposal

PROTOCOL = 1
# A guest only ever sends short messages; a host's `state` carries a whole game.
LONGEST_FROM_GUEST = 1024
LONGEST_FROM_HOST = 256 * 1024

RejectionCause = Literal["code", "version", "busy", "too-many-tries", "unknown-game"]


class LanVersionError(NetworkError):
    """A hello or a refusal in another version of the protocol."""


class Hello(Struct, tag="hello"):
    """`token` is the guest's own secret. `game` is set when it only wants to rejoin that one."""

    code: Text
    name: Text
    token: Text
    game: Text
    protocol: Count = PROTOCOL


class Rejection(Struct, tag="refused"):
    why: RejectionCause
    protocol: Count = PROTOCOL


class GameState(Struct, tag="state"):
    game: Text
    revision: Count
    rules: list[Text]
    timer: Count
    penalty: Text
    host_name: Text
    host_mark: Literal["x", "o"]
    events: list[Text]
    declared: Literal["", "1-0", "0-1", "1/2-1/2"]
    milliseconds_left: Count


class EventPlayed(Struct, tag="event"):
    revision: Count
    number: Count
    event: Text


class MoveRequest(Struct, tag="move"):
    revision: Count
    number: Count
    move: Text


class OfferMade(Struct, tag="offer", omit_defaults=True):
    revision: Count
    kind: Proposal
    back: Count = 1


class OfferAnswer(Struct, tag="answer", omit_defaults=True):
    revision: Count
    kind: Proposal
    accept: bool
    back: Count = 1


class Resign(Struct, tag="resign"):
    game: Text


class Ping(Struct, tag="ping", omit_defaults=True):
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


def encode(message: LanMessage) -> bytes:
    return json.encode(message) + b"\n"


def decode(line: bytes) -> LanMessage:
    heading = from_json(line)
    if heading.get("type") in ("hello", "refused") and heading.get("protocol") != PROTOCOL:
        raise LanVersionError("another version of the protocol")
    message: LanMessage = from_json(line, LanMessage)
    return message
