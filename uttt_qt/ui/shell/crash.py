"""An uncaught error goes to a log file, and the player is told where that is."""

import contextlib
import datetime
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from uttt_qt import __version__
from uttt_qt.i18n import _
from uttt_qt.system.folders import log_folder
from uttt_qt.ui.kit.prompts import warn

_LARGEST_LOG = 1 << 20


def _write_log(report: str) -> Path | None:
    path = log_folder() / "errors.log"
    now = datetime.datetime.now().isoformat(" ", "seconds")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{now} uttt {__version__} on {sys.platform}\n{report}\n")
        return path
    return None


class CrashReporter(QObject):
    _reported = Signal(str)

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.window: QWidget | None = None
        self._is_showing = False
        # Queued, as the error may come from another thread or from the middle of painting.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._catch
        threading.excepthook = lambda info: self._catch(
            info.exc_type, info.exc_value, info.exc_traceback
        )

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            sys.stderr.write(report)
        path = _write_log(report)
        self._reported.emit(
            _("The details are in this file: {path}", path=path) if path else report
        )

    def _show(self, details: str) -> None:
        if not self._is_showing:
            self._is_showing = True
            text = "\n\n".join([_("Every move is saved as it is played."), details])
            self._box = warn(self.window, _("Something went wrong."), text)
            self._box.finished.connect(self._allow_another)

    def _allow_another(self) -> None:
        self._is_showing = False
