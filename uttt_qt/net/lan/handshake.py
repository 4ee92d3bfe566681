"""From a short code, or a session's secret, to a key for one connection.

SPAKE2 makes the key, so a recording lets nobody try codes. The guest proves it first, so the host
sees, and can count, every guess.
"""

import base64
from itertools import count
from typing import Literal

from msgspec import Struct, json
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import Count, Text, from_json
from uttt_qt.net.protocol.encryption import Role, VersionError

# Releases up to 1.1 speak 1. They read these two messages far enough to ask for an update.
LAN_PROTOCOL = 2
_KEY_BYTES = 33

RejectionCause = Literal["code", "version", "busy", "too-many-tries", "unknown-game"]


class Hello(Struct, tag="hello"):
    key: bytes
    # From a guest who is coming back: the session's topic. Without it, the key is from the code.
    game: Text = ""
    protocol: Count = LAN_PROTOCOL


class Rejection(Struct, tag="refused"):
    why: RejectionCause
    protocol: Count = LAN_PROTOCOL


def read_greeting(line: bytes) -> Hello | Rejection:
    if from_json(line).get("protocol") != LAN_PROTOCOL:
        raise VersionError
    greeting: Hello | Rejection = from_json(line, Hello | Rejection)
    return greeting


class Cipher:
    """Each line's nonce is its sender and its number, so none can be played back or dropped."""

    def __init__(self, key: bytes, role: Role) -> None:
        self._box = SecretBox(key)
        self._sent, self._heard = (count(first, 2) for first in (role == "host", role != "host"))

    def seal(self, data: bytes) -> bytes:
        nonce = next(self._sent).to_bytes(SecretBox.NONCE_SIZE)
        return base64.b64encode(self._box.encrypt(data, nonce).ciphertext)

    def open(self, line: bytes) -> bytes:
        nonce = next(self._heard).to_bytes(SecretBox.NONCE_SIZE)
        try:
            return self._box.decrypt(base64.b64decode(line), nonce)
        except (ValueError, CryptoError) as error:
            raise NetworkError("not from this key") from error


class Handshake:
    def __init__(self, role: Role, password: bytes, game: str = "") -> None:
        self._role: Role = role
        side = SPAKE2_A if role == "guest" else SPAKE2_B
        self._spake = side(password, idA=b"uttt guest", idB=b"uttt host")
        self.hello = json.encode(Hello(self._spake.start(), game))

    def finish(self, theirs: Hello) -> Cipher:
        if len(theirs.key) != _KEY_BYTES:
            raise NetworkError("not a key")
        try:
            return Cipher(self._spake.finish(theirs.key), self._role)
        except (SPAKEError, NotOnCurve, ValueError) as error:
            raise NetworkError("not a key") from error
