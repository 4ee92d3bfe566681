"""Addresses and join codes, as people type and paste them."""

import contextlib
import ipaddress
import re
import secrets
from typing import NamedTuple

from uttt_qt.errors import NetworkError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.notation.text import plain

DEFAULT_PORT = 47381
# Nothing that could be misread or misheard as another: no 0 or O, and no 1, I or L.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH, _LONGEST_CODE = 5, 32
_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<v6>[^\]]+)\]|(?P<name>[\w.-]{1,253}))(?::(?P<port>[0-9]{1,5}))?"
)


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return self.host in ("localhost", "::1") or self.host.startswith("127.")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read a name, an IPv4 or an IPv6 address, with or without a port."""
    typed = re.sub(r"^\w+://|/$", "", re.sub(r" ?: ?", ":", plain(text)))
    with contextlib.suppress(ValueError):
        return Address(str(ipaddress.ip_address(typed)), DEFAULT_PORT)
    with contextlib.suppress(ValueError):
        if match := _HOST_AND_PORT.fullmatch(typed):
            host, port = match["v6"] or match["name"], int(match["port"] or DEFAULT_PORT)
            if match["v6"] or re.fullmatch(r"[0-9.]+", host):
                ipaddress.ip_address(host)
            if 0 < port < 65536:
                return Address(host, port)
    raise NetworkError(
        _(
            "“{text}” is not an address. An address looks like {example}.",
            text=excerpt(text),
            example=Address("192.168.1.20", DEFAULT_PORT),
        )
    )


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _place in range(_CODE_LENGTH))


def check_code(text: str) -> str:
    """A code as it is compared: letter case, spaces and dashes do not count."""
    code = re.sub(r"[ -]", "", plain(text)).upper()
    if not (code.isalnum() and len(code) <= _LONGEST_CODE):
        raise NetworkError(_("A join code is made of letters and digits."))
    return code
