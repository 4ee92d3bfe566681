"""An uncaught error goes to a log file, and the player is told where that is."""

import sys
import threading
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from uttt_qt.i18n import _
from uttt_qt.system.error_log import log_error
from uttt_qt.ui.kit.question import warn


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
        self, kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None
    ) -> None:
        error = error or kind()
        path = log_error(error)
        self._reported.emit(
            _("The details are in this file: {path}", path=path) if path else repr(error)
        )

    def _show(self, details: str) -> None:
        if not self._is_showing:
            self._is_showing = True
            text = "\n\n".join([_("Every move is saved as it is played."), details])
            self._box = warn(self.window, _("Something went wrong."), text)
            self._box.finished.connect(self._allow_another)

    def _allow_another(self) -> None:
        self._is_showing = False
