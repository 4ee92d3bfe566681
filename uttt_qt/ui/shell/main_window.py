"""The window itself: its menu, its dialogs, and what happens when it is covered or closed."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.ui.kit.appearance import appearance, live
from uttt_qt.ui.kit.prompts import confirm, warn
from uttt_qt.ui.shell import sharing
from uttt_qt.ui.shell.actions import Actions
from uttt_qt.ui.shell.commands import Commands
from uttt_qt.ui.shell.navigator import Navigator
from uttt_qt.ui.shell.window_geometry import restore_geometry, save_geometry

if TYPE_CHECKING:
    from uttt_qt.play.local_session import LocalSession
    from uttt_qt.ui.dialogs.manual.viewer import ManualViewer
    from uttt_qt.ui.dialogs.options import SettingsDialog

_Type = QEvent.Type


class MainWindow(QMainWindow):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self._may_close = self._has_warned_of_disk = False
        self._follow_settings()
        self.menu = Actions(self)
        self.navigator = Navigator(services, self.menu)
        self.setCentralWidget(self.navigator)
        Commands(self.menu, self.navigator)
        self.menu.quit.triggered.connect(self.close)
        self.menu.options.triggered.connect(lambda: self.options.open())
        self.menu.manual.triggered.connect(lambda: self.manual.show_page("goal"))
        self.menu.news.triggered.connect(lambda: self.manual.show_page("news"))
        self.menu.about.triggered.connect(self._show_about)
        services.settings.changed.connect(self._follow_settings)
        services.settings.save_failed.connect(self._warn_of_disk)
        self.navigator.save_failed.connect(self._warn_of_disk)
        self.setAcceptDrops(True)
        restore_geometry(self, services.settings)
        live(self, lambda: self.setWindowTitle(wording.app_name()))

    @cached_property
    def options(self) -> "SettingsDialog":
        from uttt_qt.ui.dialogs.options import SettingsDialog

        return SettingsDialog(self.services.settings, self)

    @cached_property
    def manual(self) -> "ManualViewer":
        from uttt_qt.ui.dialogs.manual.viewer import ManualViewer

        viewer = ManualViewer(self.menu, self)
        viewer.installEventFilter(self)
        return viewer

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (_Type.WindowBlocked, _Type.WindowUnblocked):
            self._hold("dialog", kind == _Type.WindowBlocked)
        elif kind == _Type.WindowActivate:
            self._hold("manual", False)
        elif (
            kind == _Type.WindowStateChange
            and self.isMinimized()
            and (session := self._local_session)
        ):
            session.pause()
        return super().event(event)

    def eventFilter(self, _manual: QObject, event: QEvent) -> bool:
        if event.type() in (_Type.Show, _Type.WindowActivate, _Type.Hide):
            self._hold("manual", event.type() != _Type.Hide)
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if sharing.offered_by(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.navigator.open(sharing.offered_by(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        session, settings = self.navigator.session, self.services.settings
        if session and session.save_error:
            session.save()
        if session and not self._may_close:
            must_ask = session.save_error is not None or (
                session.is_shared and session.is_in_progress
            )
            if must_ask or (session.is_in_progress and settings.values.confirm_close):
                event.ignore()
                never_again = None if must_ask else lambda: settings.update(confirm_close=False)
                words = self.navigator.parting_words()
                confirm(
                    self,
                    _("Close the game?"),
                    words,
                    _("Close"),
                    self.close_without_asking,
                    never_again,
                )
                return
        self._has_warned_of_disk = True
        save_geometry(self, settings)
        self.navigator.shut_down()
        if "manual" in vars(self):
            self.manual.close()
        self.services.engine.shut_down()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    @property
    def _local_session(self) -> "LocalSession | None":
        # Events arrive while the window is still being built.
        return self.navigator.local_session if "navigator" in vars(self) else None

    def _hold(self, cause: str, held: bool) -> None:
        if session := self._local_session:
            session.hold(cause, held)

    def _follow_settings(self) -> None:
        appearance().apply(self.services.settings.values)

    def _show_about(self) -> None:
        from uttt_qt.ui.dialogs.about import AboutDialog

        dialog = AboutDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _warn_of_disk(self, error: OSError) -> None:
        if self._has_warned_of_disk:
            return
        self._has_warned_of_disk = True
        text = _(
            "You can keep playing, and saving is tried again after every move. Use “Save a copy” "
            "to keep the game somewhere else."
        )
        details = f"{text}\n\n{wording.cause(error)}"
        # Later, because a dialog pauses the game, and the move that failed to save is still under
        # way.
        QTimer.singleShot(
            0,
            self,
            lambda: warn(
                QApplication.activeModalWidget() or self,
                _("Nothing can be saved at the moment."),
                details,
            ),
        )
