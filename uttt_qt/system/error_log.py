"""The file that errors are written to, for a player to pass on."""

import contextlib
import sys
import traceback
from pathlib import Path

from uttt_qt import __version__
from uttt_qt.system.folders import log_folder

_LARGEST_LOG = 1 << 20


def log_error(error: BaseException) -> Path | None:
    """Write the error and its traceback, from any thread. None if the log cannot be written."""
    import logging.handlers

    report = "".join(traceback.format_exception(error))
    if sys.stderr:
        sys.stderr.write(report)
    path = log_folder() / "errors.log"
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", errors="replace"
        )
        heading = f"%(asctime)s uttt {__version__} on {sys.platform}"
        handler.setFormatter(logging.Formatter(f"{heading}\n%(message)s"))
        with contextlib.closing(handler):
            handler.handle(logging.makeLogRecord({"msg": report}))
        return path
    return None
