"""Which relay and mailboxes to use, and their addresses as people type them."""

import contextlib
import ipaddress
import os
import re

from uttt_qt.errors import NetworkError, excerpt
from uttt_qt.i18n import _
from uttt_qt.options import UNKNOWN_RELAY, Settings
from uttt_qt.rules.notation.text import plain

PUBLIC_RELAY = "https://ntfy.sh"
PUBLIC_RELAY_TERMS = "https://docs.ntfy.sh/terms/"
PUBLIC_MAILBOXES = (
    "wss://nos.lol",
    "wss://nostr.mom",
    "wss://relay.primal.net",
    "wss://offchain.pub",
)
VARIABLE, MAILBOXES_VARIABLE = "UTTT_RELAY", "UTTT_MAILBOXES"
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?|wss?)://)?"
    r"(?P<host>\[(?P<v6>[0-9a-f:.]+)\]|[a-z0-9](?:[a-z0-9_.-]{0,198}[a-z0-9])?)"
    r"(?::(?P<port>[0-9]{1,5}))?(?P<path>/[a-z0-9/._~-]*)?",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}


def _written(text: str, schemes: tuple[str, str], has_path: bool = False) -> str:
    """The one way of writing an address, or nothing. Without a scheme it has the first."""
    with contextlib.suppress(ValueError):
        if match := _ADDRESS.fullmatch(plain(text)):
            scheme, path = (
                (match["scheme"] or schemes[0]).lower(),
                (match["path"] or "").rstrip("/"),
            )
            port = int(match["port"] or _USUAL_PORTS[scheme])
            if match["v6"]:
                ipaddress.IPv6Address(match["v6"])
            if 0 < port < 65536 and scheme in schemes and (has_path or not path):
                ending = "" if port == _USUAL_PORTS[scheme] else f":{port}"
                return f"{scheme}://{match['host'].lower()}{ending}{path}"
    return ""


def parse_relay(text: str) -> str:
    if relay := _written(text, ("https", "http")):
        return relay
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


def parse_mailboxes(text: str) -> tuple[str, ...]:
    found = {each: _written(each, ("wss", "ws"), True) for each in re.findall(r"[^\s,;،]+", text)}
    for typed, mailbox in found.items():
        if not mailbox:
            raise NetworkError(
                _(
                    "“{text}” is not a mailbox’s address. One looks like {example}.",
                    text=excerpt(typed),
                    example="wss://nostr.example.org",
                )
            )
    return tuple(dict.fromkeys(found.values()))


def usual_mailboxes(relay: str) -> tuple[str, ...]:
    """Only a game on the public relay has any that nobody named."""
    return PUBLIC_MAILBOXES if relay == PUBLIC_RELAY else ()


def chosen_mailboxes(settings: Settings, relay: str) -> tuple[str, ...]:
    named = os.environ.get(MAILBOXES_VARIABLE, settings.mailboxes)
    if named is not None:
        return parse_mailboxes(named)
    return () if settings.relay == UNKNOWN_RELAY else usual_mailboxes(relay)


def relay_is_unknown() -> str:
    return _(
        "Your options could not all be read, so it is not known which relay you chose. Enter it "
        "again in the options, or clear that field for the public one."
    )


def short_name(relay: str) -> str:
    return relay.removeprefix("https://").removeprefix("wss://")
