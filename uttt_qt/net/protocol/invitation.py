"""The invitation, as people copy, retype and paste it."""

import base64
import re
from dataclasses import dataclass

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.protocol.encryption import (
    SECRET_BYTES,
    VersionError,
    digest,
    fingerprint,
)
from uttt_qt.net.relay.address import PUBLIC_RELAY, chosen_relay, parse_relay, short_name
from uttt_qt.rules.notation.text import plain

# Release 1.1 wrote 1, and asks for an update at any other: it would not understand all terms.
PROTOCOL = 2
DAYS_VALID = 7
_DAY_SECONDS = 24 * 3600
# The day shares two bytes with the protocol's number, and comes round again every eleven years.
_DAYS_COUNTED = 4096
_CHECK_BYTES, _LETTERS, _GROUP = 2, 32, 4
_LONGEST_MESSAGE = 2000
# Crockford's base 32, which has no two letters that look alike.
_OURS, _STANDARD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_WRITE = str.maketrans(_STANDARD, _OURS)
_READ = str.maketrans(_OURS + "OILU", _STANDARD + "ABB3", " -")
_CANDIDATE = re.compile(
    rf"(?<![0-9A-Z])(?=((?:[0-9A-Z][ -]*){{{_LETTERS - 1}}}[0-9A-Z])(?![0-9A-Z])(?: ?@ ?(\S+))?)"
)


def _day(now: float) -> int:
    return int(now // _DAY_SECONDS) % _DAYS_COUNTED


def _check(body: bytes, named_relay: str) -> bytes:
    """It covers the relay, so that an invitation cut short never leads to another server."""
    return digest(body + named_relay.encode(), b"check")[:_CHECK_BYTES]


@dataclass(frozen=True)
class Invitation:
    secret: bytes
    day: int
    relay: str

    @classmethod
    def to_meet(cls, host_key: bytes, relay: str, now: float) -> "Invitation":
        return cls(fingerprint(host_key), _day(now), relay)

    @classmethod
    def on_lan(cls, secret: bytes, now: float) -> "Invitation":
        return cls(secret, _day(now), "")

    def has_expired(self, now: float) -> bool:
        """One that seems to come from the future was made by a clock that is ahead."""
        return DAYS_VALID < (_day(now) - self.day) % _DAYS_COUNTED < _DAYS_COUNTED // 2

    def __str__(self) -> str:
        named = "" if self.relay == PUBLIC_RELAY else self.relay
        body = self.secret + (PROTOCOL * _DAYS_COUNTED + self.day).to_bytes(2)
        letters = base64.b32encode(body + _check(body, named)).decode().translate(_WRITE)
        code = "-".join(letters[first : first + _GROUP] for first in range(0, _LETTERS, _GROUP))
        return f"{code}@{short_name(named)}" if named else code


def find_invitation(text: str) -> Invitation | None:
    """Words around it, letter case, spaces, dashes and look-alike letters do not count."""
    for match in _CANDIDATE.finditer(plain(text[:_LONGEST_MESSAGE]).upper()):
        data = base64.b32decode(match[1].translate(_READ))
        body, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
        try:
            named = parse_relay(match[2].rstrip(".,;:!?)>\"'`*”’»")) if match[2] else ""
        except NetworkError:
            continue
        if check == _check(body, named):
            protocol, day = divmod(int.from_bytes(body[SECRET_BYTES:]), _DAYS_COUNTED)
            if protocol > PROTOCOL:
                raise VersionError
            return Invitation(body[:SECRET_BYTES], day, named or chosen_relay())
    return None


def parse_invitation(text: str) -> Invitation:
    if invitation := find_invitation(text):
        return invitation
    raise NetworkError(_("This invitation is mistyped or incomplete. Copy all of it again."))
