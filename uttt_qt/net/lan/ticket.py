"""What it takes to rejoin a network game. It holds secrets, so it stays out of the game's file."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import json

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.fields import Count, from_json
from uttt_qt.net.link_file import link_file, read_link
from uttt_qt.rules.notation.record import SUFFIX
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.index_row import FileEntry
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.system.folders import PRIVATE

VERSION = 1


@dataclass(frozen=True, kw_only=True)
class LanTicket:
    role: Literal["host", "guest"]
    # Where the host listens (empty for everywhere), or where the guest calls.
    address: str
    port: Count
    code: str
    token: str
    game: str = ""
    # The guest's move that the host has not confirmed, and what else the guest has agreed to.
    pending_number: Count = 0
    pending_move: str = ""
    consent: str = ""
    consent_back: Count = 1
    version: int = VERSION

    def save_beside(self, game_file: Path, queue: SaveQueue) -> None:
        file, data = link_file(game_file, queue), json.encode(self)
        queue.save(file.path, lambda: file.write(data, PRIVATE))

    @staticmethod
    def discard_beside(game_file: Path, queue: SaveQueue) -> None:
        path = game_file.with_suffix(LINK_SUFFIX)
        queue.forget(path)
        with contextlib.suppress(OSError):
            path.unlink()

    @classmethod
    def beside(cls, game_file: Path, queue: SaveQueue) -> "LanTicket | None":
        """One that is there but cannot be read raises, or its game would pass for a local one."""
        try:
            return read_link(
                link_file(game_file, queue), VERSION, partial(from_json, kind=cls), True
            )
        except OSError as error:
            name = game_file.with_suffix(LINK_SUFFIX).name
            cause = _("The file cannot be read: {cause}", cause=error.strerror)
            raise NetworkError(f"{name}: {cause}") from error


def stored_tickets(folder: Path, role: str, queue: SaveQueue) -> Iterator[tuple[Path, LanTicket]]:
    """Each stored network game in which this machine had the role, newest first."""
    games = (path.with_suffix(SUFFIX) for path in folder.glob(f"*{LINK_SUFFIX}"))
    dated = sorted(
        ((e.modified_ns, game) for game in games if (e := FileEntry.of(game))), reverse=True
    )
    for _modified, game in dated:
        with contextlib.suppress(NetworkError):
            if (ticket := LanTicket.beside(game, queue)) and ticket.role == role:
                yield game, ticket
