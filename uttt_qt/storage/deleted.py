"""Deleted games wait in a folder for each day, until the player removes them for good."""

import contextlib
import datetime
from pathlib import Path

from uttt_qt.storage.game_file import LINK_SUFFIX, REVIEW_SUFFIX

FOLDER = "deleted"
_BESIDE = (LINK_SUFFIX, REVIEW_SUFFIX)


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
    return move_game(path, target)


def remove_game(path: Path) -> None:
    assert path.parent.parent.name == FOLDER
    for file in (*map(path.with_suffix, _BESIDE), path):
        file.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        path.parent.rmdir()
