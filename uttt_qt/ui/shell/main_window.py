"""The window itself: its menu, its dialogs, and what happens when it is covered or closed."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow

from uttt_qt.i18n import _, ngettext
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui import clipboard
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.bulk import BulkActions
from uttt_qt.ui.dialogs.files import FileDialogs
from uttt_qt.ui.kit.appearance import appearance, follow_appearance
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.focus import show_focus_for_the_keyboard
from uttt_qt.ui.kit.keys import as_latin
from uttt_qt.ui.kit.question import ask, confirm
from uttt_qt.ui.kit.widgets import column, holder, row, set_kind
from uttt_qt.ui.shell.alerts import Alerts
from uttt_qt.ui.shell.commands import Commands
from uttt_qt.ui.shell.compile_banner import CompileBanner
from uttt_qt.ui.shell.friend_banner import FriendBanner
from uttt_qt.ui.shell.navigator import Navigator
from uttt_qt.ui.shell.opening import GameOpener
from uttt_qt.ui.shell.rail import Rail
from uttt_qt.ui.shell.study_routes import StudyRoutes
from uttt_qt.ui.shell.unsaved_banner import UnsavedBanner
from uttt_qt.ui.shell.window_geometry import restore_geometry, save_geometry

if TYPE_CHECKING:
    from uttt_qt.ui.dialogs.manual.viewer import ManualViewer
    from uttt_qt.ui.dialogs.options import SettingsDialog
    from uttt_qt.ui.dialogs.players import PlayersDialog

_Type = QEvent.Type
# Any others follow once these are closed.
_MOST_NOTICES = 2


class MainWindow(QMainWindow):
    def __init__(self, services: Services) -> None:
        # A window that already exists would hand on the font too late, and the rest twice.
        appearance().apply(services.settings.values)
        super().__init__()
        self.services, self.workspace = services, Workspace(services, self)
        self._may_close = self._is_retyping = False
        show_focus_for_the_keyboard()
        self.menu = Actions(self)
        files = self._files = FileDialogs(self, services.settings)
        self.rail = Rail(self.menu, services.settings)
        self.navigator = Navigator(
            self.workspace, self.menu, BulkActions(self, self.workspace, files)
        )
        self.study_routes = StudyRoutes(self.navigator, self.workspace, self.menu)
        self.opener = GameOpener(self.navigator, self.study_routes, self.workspace)
        self.unsaved_banner = UnsavedBanner(services, files)
        self.friend_banner = FriendBanner(self.workspace, self.navigator)
        # What has happened to a file, and where its copy is.
        self.file_notice = Banner(is_wide=True)
        self.file_notice.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        edge = QFrame()
        edge.setFixedWidth(1)
        set_kind(edge, "edge")
        banners = (self.file_notice, self.unsaved_banner, self.friend_banner)
        self.compile_banner = CompileBanner(services.engine)
        page = column(*banners, self.navigator, self.compile_banner, spacing=0)
        layout = row(self.rail, edge, page, spacing=0)
        layout.setStretch(2, 1)
        self.setCentralWidget(holder(layout))
        services.saves.changed.connect(self._show_file_notices)
        follow_appearance(self, self._show_file_notices)
        Commands(self.menu, self.navigator, self.study_routes, self.opener, self.workspace, files)
        self._alerts = Alerts(self, self.workspace)
        self.navigator.changed.connect(
            lambda: self.rail.show_section(self.navigator.current.section)
        )
        self.workspace.online_changed.connect(self._count_waiting)
        follow_appearance(self, self._count_waiting)
        self.menu.rules.triggered.connect(self._show_rules)
        self.menu.quit.triggered.connect(self.close)
        self.menu.options.triggered.connect(lambda: self.options.open())
        self.menu.players.triggered.connect(lambda: self.players.open_at(services.player))
        self.menu.manual.triggered.connect(lambda: self.manual.show_page("goal"))
        self.menu.news.triggered.connect(lambda: self.manual.show_page("news"))
        self.menu.about.triggered.connect(self._show_about)
        services.settings.changed.connect(self._follow_settings)
        self.setAcceptDrops(True)
        restore_geometry(self, services.settings)

    def _count_waiting(self) -> None:
        self.rail.show_waiting(sum(each.is_pressing for each in self.workspace.online_games))

    @cached_property
    def options(self) -> "SettingsDialog":
        from uttt_qt.ui.dialogs.options import SettingsDialog

        dialog = SettingsDialog(self.services, self)
        dialog.engine_game_requested.connect(self.menu.play_engine.trigger)
        return dialog

    @cached_property
    def players(self) -> "PlayersDialog":
        from uttt_qt.ui.dialogs.players import PlayersDialog

        return PlayersDialog(self.services, self)

    @cached_property
    def manual(self) -> "ManualViewer":
        from uttt_qt.ui.dialogs.manual.viewer import ManualViewer

        viewer = ManualViewer(self.menu, self)
        viewer.installEventFilter(self)
        return viewer

    def _show_file_notices(self) -> None:
        self.unsaved_banner.refresh()
        saves = self.services.saves
        text = "\n".join(notice() for notice in saves.notices[:_MOST_NOTICES])
        close = (_("Close"), partial(saves.dismiss_notices, _MOST_NOTICES))
        self.file_notice.show_message(text, "card", choices=[close] * bool(text))

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (_Type.WindowBlocked, _Type.WindowUnblocked):
            self._interrupt(Pause.DIALOG, kind == _Type.WindowBlocked)
        elif kind == _Type.WindowActivate:
            self._interrupt(Pause.MANUAL, False)
            # The player may be coming back from another window, or from copying files.
            self.services.library.indexer.look_again()
        elif kind == _Type.ActivationChange:
            self._alerts.follow_window()
        elif kind == _Type.WindowStateChange and self.isMinimized():
            self._interrupt(Pause.MINIMISED, True)
        return super().event(event)

    def eventFilter(self, _manual: QObject, event: QEvent) -> bool:
        if event.type() in (_Type.Show, _Type.WindowActivate, _Type.Hide):
            self._interrupt(Pause.MANUAL, event.type() != _Type.Hide)
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key that nothing in the window wanted."""
        if self._is_retyping:
            if action := self.menu.with_shortcut(QKeySequence(event.keyCombination())):
                action.trigger()
        elif latin := as_latin(event):
            # With only a layout such as Arabic or Russian, no shortcut's letter can be typed.
            self._is_retyping = True
            QApplication.sendEvent(self.focusWidget() or self, latin)
            self._is_retyping = False
        elif event.key() == Qt.Key.Key_Escape:
            self.navigator.current.escape()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if clipboard.offered_by(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opener.open(clipboard.offered_by(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.services.saves.retry()
        if not self._may_close and self._ask_before_closing():
            event.ignore()
            return
        self.unsaved_banner.hide()
        save_geometry(self, self.services.settings)
        self.navigator.leave()
        self.hide()
        self.workspace.part()
        self.workspace.shut_down()
        if "manual" in vars(self):
            self.manual.close()
        self.services.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _ask_before_closing(self) -> bool:
        """False if there is nothing to ask."""
        live, settings = self.workspace.live_game, self.services.settings
        close = self.close_without_asking
        if self.services.saves.error:
            lost = _(
                "Your latest results, puzzles or options could not be saved, and will be lost."
            )
            if unsaved := len(self.services.library.unsaved):
                lost = ngettext(
                    "{count} game could not be saved, so its latest moves will be lost.",
                    "{count} games could not be saved, so their latest moves will be lost.",
                    unsaved,
                )
            answers = [(_("Quit and lose them"), close), (_("Keep playing"), None)]
            ask(self, _("Quit now?"), lost, answers, icon="alert")
            return True
        if self.workspace.has_unsent_news:
            text = _(
                "Something has not been sent to your friend yet. It is sent when you are back."
            )
            confirm(self, _("Quit now?"), text, (_("Quit"), close), _("Keep playing"))
            return True
        if not (live and live.is_in_progress):
            return False
        is_remote, words = live.referee.keeps_friend_waiting, self.navigator.parting_words()
        if is_remote or settings.values.confirm_close:
            never_again = None if is_remote else lambda: settings.update(confirm_close=False)
            confirm(self, _("Quit now?"), words, (_("Quit"), close), _("Keep playing"), never_again)
            return True
        return False

    def _interrupt(self, cause: Pause, is_on: bool) -> None:
        if self.workspace.live_game:
            self.workspace.live_game.referee.interrupt(cause, is_on)

    def _follow_settings(self) -> None:
        appearance().apply(self.services.settings.values)

    def _show_rules(self) -> None:
        """Those of the pair on the board, or else of the next game."""
        from uttt_qt.ui.dialogs.rules import RulesDialog

        services, live = self.services, self.navigator.current.live_game
        lineup = live.lineup if live else services.new_games.pair(services.settings.values.opponent)
        choice = PairChoice(services, lambda: lineup, self)
        dialog = RulesDialog(choice, lineup, self)
        choice.setParent(dialog)
        dialog.open()

    def _show_about(self) -> None:
        from uttt_qt.ui.dialogs.about import AboutDialog

        dialog = AboutDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()
