"""Where the player's own files live, and how to replace one safely."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import platformdirs

APP_ID = "uttt-qt"
# The permissions of a file that holds a secret.
PRIVATE = 0o600


def _home() -> Path | None:
    home = os.environ.get("UTTT_HOME")
    return Path(home).expanduser().absolute() if home else None


def settings_file() -> Path:
    return (_home() or platformdirs.user_config_path(APP_ID, appauthor=False)) / "settings.json"


def games_folder() -> Path:
    return (_home() or platformdirs.user_data_path(APP_ID, appauthor=False)) / "games"


def log_folder() -> Path:
    home = _home()
    return home / "logs" if home else platformdirs.user_log_path(APP_ID, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APP_ID, appauthor=False)


def is_draft(name: str) -> bool:
    """Whether this is the name of a file that `write_atomically` did not get to put in place."""
    return name.endswith(".tmp") and re.fullmatch(r"\.[0-9a-f]{12}\.tmp", name) is not None


def write_atomically(
    path: Path,
    data: bytes,
    mode: int = 0o666,
    before_replacing: Callable[[], object] = tuple,
    waits_for_disk: bool = True,
) -> None:
    with replacing(path, mode, before_replacing, waits_for_disk) as stream:
        stream.write(data)


@contextlib.contextmanager
def replacing(
    path: Path,
    mode: int = 0o666,
    before_replacing: Callable[[], object] = tuple,
    waits_for_disk: bool = True,
) -> Iterator[BinaryIO]:
    """Replace a file so that a crash or a full disk leaves either the old one or the new one."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as stream:
            yield stream
            stream.flush()
            if waits_for_disk:
                os.fsync(stream.fileno())
        before_replacing()
        _replace(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while anything, such as a virus scanner, has either file open.
    for _retry in range(5 if os.name == "nt" else 0):
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)
