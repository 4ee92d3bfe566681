"""What it takes to rejoin a network game. It holds secrets, so it stays out of the game's file."""

import contextlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import from_fields, json_object
from uttt_qt.rules.record import SUFFIX
from uttt_qt.storage.game_file import TICKET_SUFFIX
from uttt_qt.storage.summary import Entry
from uttt_qt.system.folders import PRIVATE, write_atomically

if TYPE_CHECKING:
    from uttt_qt.storage.save_queue import SaveQueue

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
    consent_back: int = 1
    version: int = VERSION

    def save_beside(self, game_file: Path, queue: "SaveQueue") -> None:
        path = game_file.with_suffix(TICKET_SUFFIX)

        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps(asdict(self)).encode(), PRIVATE)

        queue.save(path, write)

    @staticmethod
    def discard_beside(game_file: Path, queue: "SaveQueue") -> None:
        path = game_file.with_suffix(TICKET_SUFFIX)
        queue.forget(path)
        with contextlib.suppress(OSError):
            path.unlink()

    @classmethod
    def beside(cls, game_file: Path) -> "Ticket | None":
        with contextlib.suppress(OSError, NetworkError):
            body = json_object(game_file.with_suffix(TICKET_SUFFIX).read_bytes())
            if body.get("version") == VERSION:
                return from_fields(cls, body)
        return None


def stored_tickets(folder: Path, role: str) -> list[tuple[Path, Ticket]]:
    """Each stored network game in which this machine had the role, newest first."""
    games = (path.with_suffix(SUFFIX) for path in folder.glob(f"*{TICKET_SUFFIX}"))
    dated = sorted(((e.modified_ns, game) for game in games if (e := Entry.of(game))), reverse=True)
    tickets = ((game, Ticket.beside(game)) for _modified, game in dated)
    return [(game, ticket) for game, ticket in tickets if ticket and ticket.role == role]
