"""The `.link` file beside a game with a friend. Each protocol has a version of its own."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from uttt_qt.errors import UtttError
from uttt_qt.net.fields import from_json
from uttt_qt.storage.game_file import LINK_SUFFIX
from uttt_qt.storage.safe_file import SafeFile, read_if_there
from uttt_qt.storage.save_queue import SaveQueue

Link = TypeVar("Link")


class _Heading(Struct):
    version: int


def link_file(game: Path, queue: SaveQueue) -> SafeFile:
    return queue.file(game.with_suffix(LINK_SUFFIX))


def read_link(
    file: SafeFile, version: int, decode: Callable[[bytes], Link], to_change: bool
) -> Link | None:
    """None if there is none of this version, or it is damaged. One that cannot be read raises."""
    data = file.read() if to_change else read_if_there(file.path)
    if data is None:
        return None
    try:
        return decode(data) if from_json(data, _Heading).version == version else None
    except UtttError:
        with contextlib.suppress(OSError):
            file.keep_damaged(data, is_told_once=True)
        return None
