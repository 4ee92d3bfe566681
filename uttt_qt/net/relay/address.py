"""Which relay to use, and its address as people type it."""

import contextlib
import ipaddress
import os
import re

from uttt_qt.errors import NetworkError, excerpt
from uttt_qt.i18n import _
from uttt_qt.options import UNKNOWN_RELAY
from uttt_qt.rules.notation.text import plain

PUBLIC_RELAY = "https://ntfy.sh"
VARIABLE = "UTTT_RELAY"
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<host>\[(?P<v6>[0-9a-f:.]+)\]|[a-z0-9](?:[a-z0-9_.-]{0,198}[a-z0-9])?)"
    r"(?::(?P<port>[0-9]{1,5}))?/*"
)
_USUAL_PORTS = {"http": 80, "https": 443}


def parse_relay(text: str) -> str:
    """The one way of writing a relay's address. Without a scheme it is HTTPS."""
    with contextlib.suppress(ValueError):
        if match := _ADDRESS.fullmatch(plain(text).lower()):
            scheme = match["scheme"] or "https"
            port = int(match["port"] or _USUAL_PORTS[scheme])
            if match["v6"]:
                ipaddress.IPv6Address(match["v6"])
            if 0 < port < 65536:
                ending = "" if port == _USUAL_PORTS[scheme] else f":{port}"
                return f"{scheme}://{match['host']}{ending}"
    raise NetworkError(
        _(
            "“{text}” is not a relay’s address. One looks like {example}.",
            text=excerpt(text),
            example="https://ntfy.example.org",
        )
    )


def chosen_relay(setting: str = "") -> str:
    """The environment comes before the setting, and the public relay last."""
    chosen = os.environ.get(VARIABLE, "").strip() or setting or PUBLIC_RELAY
    if chosen == UNKNOWN_RELAY:
        raise NetworkError(relay_is_unknown())
    return parse_relay(chosen)


def relay_is_unknown() -> str:
    return _(
        "Your options could not all be read, so it is not known which relay you chose. Enter it "
        "again in the options, or clear that field for the public one."
    )


def short_name(relay: str) -> str:
    return relay.removeprefix("https://")
