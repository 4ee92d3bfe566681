"""Keys and envelopes. All of the cryptography is libsodium's, through PyNaCl."""

import base64
import re
from typing import Literal, NamedTuple

from nacl.encoding import RawEncoder
from nacl.exceptions import CryptoError
from nacl.hash import blake2b
from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox
from nacl.signing import SigningKey, VerifyKey

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.rules.notation.text import plain

PROTOCOL = 1
SECRET_BYTES = 16
# The most that ntfy passes on as a message.
LONGEST_TEXT = 4096
NOBODY = bytes(PublicKey.SIZE)
# Messages are padded to a multiple of this, so that their length says little.
_BLOCK = 256
_SEALED = re.compile(r"\[ ?uttt([0-9]{1,3}) ([a-z2-7 >-]+)\]")
_LONGEST_PASTE = 16 * LONGEST_TEXT

Role = Literal["host", "guest"]
_ROLES: dict[bytes, Role] = {b"h": "host", b"g": "guest"}


class VersionError(NetworkError):
    def __init__(self) -> None:
        super().__init__(_("This comes from another version of the app. Update both apps."))


def digest(data: bytes, purpose: bytes, key: bytes = b"") -> bytes:
    return blake2b(data, key=key, person=b"uttt " + purpose, encoder=RawEncoder)


def new_private_key() -> bytes:
    return bytes(PrivateKey.generate())


def public_key(private_key: bytes) -> bytes:
    return bytes(PrivateKey(private_key).public_key)


def fingerprint(host_key: bytes) -> bytes:
    """The invitation's secret. As it names the host's key, no other holder can pose as host."""
    return digest(host_key, b"secret")[:SECRET_BYTES]


def topic_of(secret: bytes) -> str:
    return digest(b"", b"topic", secret)[:16].hex()


class Envelope(NamedTuple):
    """What every holder of the invitation can read. Only the two players can read the message."""

    sender: Role
    host_key: bytes
    guest_key: bytes = NOBODY
    message: bytes = b""


def _outer_box(secret: bytes) -> SecretBox:
    return SecretBox(digest(b"", b"envelope", secret))


def seal(envelope: Envelope, secret: bytes) -> str:
    """Base 32 has no sign that a chat would take for formatting."""
    sealed = _outer_box(secret).encrypt(envelope.sender[0].encode() + b"".join(envelope[1:]))
    return f"[uttt{PROTOCOL} {base64.b32encode(sealed).decode().lower().rstrip('=')}]"


def find_sealed(pasted: str) -> list[str]:
    """The sealed messages in a text, without what chat and mail put around and into them."""
    found = _SEALED.findall(plain(pasted[:_LONGEST_PASTE]).lower())
    if any(int(protocol) != PROTOCOL for protocol, _body in found):
        raise VersionError
    return [f"[uttt{PROTOCOL} {re.sub('[ >-]', '', body)}]" for _protocol, body in found]


def unseal(text: str, secret: bytes) -> Envelope | None:
    """None for anything but an envelope for this invitation, exactly as it was sealed."""
    match = _SEALED.fullmatch(text) if len(text) <= LONGEST_TEXT else None
    if not match or int(match[1]) != PROTOCOL:
        return None
    try:
        sealed = base64.b32decode(match[2] + "=" * (-len(match[2]) % 8), casefold=True)
        data = _outer_box(secret).decrypt(sealed)
    except (ValueError, CryptoError):
        return None
    sender, size = _ROLES.get(data[:1]), PublicKey.SIZE
    host_key, guest_key = data[1 : 1 + size], data[1 + size : 1 + 2 * size]
    if sender is None or len(guest_key) != size or fingerprint(host_key) != secret:
        return None
    return Envelope(sender, host_key, guest_key, data[1 + 2 * size :])


def padded(message: bytes) -> bytes:
    return message + b" " * (-len(message) % _BLOCK)


def lock(message: bytes, private_key: bytes, friends_key: bytes) -> bytes:
    return bytes(Box(PrivateKey(private_key), PublicKey(friends_key)).encrypt(padded(message)))


def unlock(locked: bytes, private_key: bytes, friends_key: bytes) -> bytes:
    try:
        return Box(PrivateKey(private_key), PublicKey(friends_key)).decrypt(locked)
    except CryptoError as error:
        raise NetworkError("not from this key") from error


def proof_of(identity: bytes, statement: str) -> bytes:
    """The public key of a player's lasting identity, and its signature under this statement."""
    key = SigningKey(identity)
    return bytes(key.verify_key) + key.sign(statement.encode()).signature


def key_in(proof: bytes, statement: str) -> bytes:
    """Empty unless the proof holds."""
    key, signature = proof[: PublicKey.SIZE], proof[PublicKey.SIZE :]
    try:
        VerifyKey(key).verify(statement.encode(), signature)
    except CryptoError:
        return b""
    return key
