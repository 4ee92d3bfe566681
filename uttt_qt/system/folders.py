"""Where the player's own files live, and how to replace one safely."""

import contextlib
import os
import time
from pathlib import Path

import platformdirs

APP_ID = "uttt-qt"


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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash or a full disk leaves either the old one or the new one."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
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
