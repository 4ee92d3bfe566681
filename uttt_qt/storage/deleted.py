"""Deleted games wait in a folder for each day, for a month, before they are gone."""

import contextlib
import datetime
import time
from pathlib import Path

from uttt_qt.rules.record import SUFFIX
from uttt_qt.storage.game_file import REVIEW_SUFFIX, TICKET_SUFFIX

FOLDER = "deleted"
DAYS_KEPT = 30
_BESIDE = (TICKET_SUFFIX, REVIEW_SUFFIX)


def move_game(path: Path, target: Path) -> Path:
    """Move a game together with the files that lie beside it."""
    path.replace(target)
    for suffix in _BESIDE:
        with contextlib.suppress(OSError):
            path.with_suffix(suffix).replace(target.with_suffix(suffix))
    return target


def put_away(path: Path) -> Path:
    """Returns where the game now is."""
    today = path.parent / FOLDER / datetime.date.today().isoformat()
    today.mkdir(parents=True, exist_ok=True)
    target = today / path.name
    while target.exists():
        target = target.with_stem(f"{target.stem}-again")
    move_game(path, target)
    _empty_old_days(today.parent)
    return target


def _empty_old_days(folder: Path) -> None:
    for day in folder.iterdir():
        with contextlib.suppress(OSError):
            if day.stat().st_mtime < time.time() - DAYS_KEPT * 24 * 3600:
                for path in list(day.iterdir()):
                    if path.suffix in (SUFFIX, *_BESIDE):
                        path.unlink()
                day.rmdir()
