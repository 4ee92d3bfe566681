"""Deleted games wait in a folder for each day, for a month, before they are gone."""

import contextlib
import datetime
import time
from pathlib import Path

from uttt_qt.rules.record import SUFFIX
from uttt_qt.storage.game_file import TICKET_SUFFIX

_FOLDER = "deleted"
_SECONDS_KEPT = 30 * 24 * 3600


def move_game(path: Path, target: Path) -> Path:
    """Move a game together with its ticket."""
    path.replace(target)
    with contextlib.suppress(OSError):
        path.with_suffix(TICKET_SUFFIX).replace(target.with_suffix(TICKET_SUFFIX))
    return target


def put_away(path: Path) -> Path:
    """Returns where the game now is."""
    today = path.parent / _FOLDER / datetime.date.today().isoformat()
    today.mkdir(parents=True, exist_ok=True)
    _empty_old_days(today.parent)
    target = today / path.name
    while target.exists():
        target = target.with_stem(f"{target.stem}-again")
    return move_game(path, target)


def _empty_old_days(folder: Path) -> None:
    for day in folder.iterdir():
        with contextlib.suppress(OSError):
            if day.stat().st_mtime < time.time() - _SECONDS_KEPT:
                for path in (*day.glob(f"*{SUFFIX}"), *day.glob(f"*{TICKET_SUFFIX}")):
                    path.unlink()
                day.rmdir()
