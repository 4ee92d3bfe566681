"""What it takes to rejoin a network game. It holds secrets, so it stays out of the game's file."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from uttt_qt.errors import NetworkError
from uttt_qt.net.direct.messages import from_fields
from uttt_qt.storage.games import TICKET_SUFFIX, GameStore
from uttt_qt.system.folders import write_atomically

VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Ticket:
    role: Literal["host", "guest"]
    # Where the host listens (empty for everywhere), or where the guest calls.
    address: str
    port: int
    code: str
    token: str
    game: str = ""
    # The guest's move that the host has not confirmed, and what else the guest has agreed to.
    pending_number: int = 0
    pending_move: str = ""
    consent: str = ""
    version: int = VERSION

    def save_beside(self, game_file: Path) -> None:
        # The game's own save reports a full disk; a lost ticket only costs the reconnection.
        with contextlib.suppress(OSError):
            game_file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(
                game_file.with_suffix(TICKET_SUFFIX), json.dumps(asdict(self)).encode()
            )

    @staticmethod
    def beside(game_file: Path) -> "Ticket | None":
        with contextlib.suppress(OSError, ValueError, RecursionError, NetworkError):
            body = json.loads(game_file.with_suffix(TICKET_SUFFIX).read_bytes())
            if isinstance(body, dict) and body.get("version") == VERSION:
                ticket: Ticket = from_fields(Ticket, body)
                return ticket
        return None


def stored_tickets(store: GameStore, role: str) -> Iterator[tuple[Path, Ticket]]:
    """Each stored network game in which this machine had the role, newest first."""
    names = {path.stem for path in store.folder.glob(f"*{TICKET_SUFFIX}")}
    for entry in store.entries() if names else ():
        if (
            entry.path.stem in names
            and (ticket := Ticket.beside(entry.path))
            and ticket.role == role
        ):
            yield entry.path, ticket
