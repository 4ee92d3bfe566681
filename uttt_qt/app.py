"""Starts the window, and does what the command line asked of it."""

import argparse
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from uttt_qt import __version__, wording
from uttt_qt.engine.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.options import Opponent, ThemeChoice
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark
from uttt_qt.system.arguments import CommandLineEchoes
from uttt_qt.system.assets import RESOURCES
from uttt_qt.system.folders import APP_ID
from uttt_qt.text_commands import argument_bytes
from uttt_qt.ui.shell.crash import CrashReporter
from uttt_qt.ui.shell.main_window import MainWindow

# Loading the engine would hold up the first paint.
_WARM_UP_MILLISECONDS = 100


class _Application(QApplication):
    window: MainWindow | None = None
    _echoes = CommandLineEchoes()

    def event(self, event: QEvent) -> bool:
        # This is how macOS hands over a file that was opened from Finder.
        if isinstance(event, QFileOpenEvent) and event.file():
            if not self._echoes.take(event.file()) and self.window:
                self.window.opener.open(Path(event.file()))
            return True
        return super().event(event)


def open_window(args: argparse.Namespace, services: Services) -> MainWindow:
    """Bad input raises the project's own error before any window is shown."""
    if args.language:
        services.settings.use(language=args.language)
    if args.theme:
        services.settings.use(theme=ThemeChoice(args.theme))
    if args.command in ("host", "join"):
        _check_network_arguments(args, services)
    window = MainWindow(services)
    navigator = window.navigator
    if args.command == "play":
        _play(args, window)
    elif args.command == "host" and args.online:
        _invite(args.relay, window)
    elif args.command == "join" and args.code is None:
        navigator.show_invitation(args.address)
        window.workspace.lobby.accept(args.address, agrees=True)
    elif args.command == "host":
        navigator.show_host(args.address, args.port, args.code)
    elif args.command == "join":
        navigator.show_join(args.address, args.code)
    elif args.file:
        _open_file(args.file, window)
    else:
        navigator.show_start()
    window.show()
    return window


def _check_network_arguments(args: argparse.Namespace, services: Services) -> None:
    from uttt_qt.net.lan.address import check_code, parse_address
    from uttt_qt.net.protocol.invitation import find_invitation
    from uttt_qt.net.relay.address import chosen_mailboxes, chosen_relay, parse_relay

    if args.command == "join":
        args.address = " ".join([args.address, *args.more])
        if args.code is not None:
            parse_address(args.address)
        elif not find_invitation(args.address):
            raise UtttError(
                "This invitation is mistyped or incomplete. To join by address, add --code."
            )
    elif args.online:
        setting = services.settings.values.relay
        args.relay = chosen_relay(setting) if args.relay is None else parse_relay(args.relay)
    if args.code is not None:
        check_code(args.code)
    elif args.command == "join" or args.online:
        chosen_mailboxes(services.settings.values, "")


def _invite(relay: str, window: MainWindow) -> None:
    lobby = window.workspace.lobby
    lobby.invite(relay, Mark.X)
    assert lobby.invited
    print(lobby.invited.state.invitation, flush=True)
    window.navigator.show_lobby()


def _open_file(name: str, window: MainWindow) -> None:
    navigator = window.navigator
    navigator.show_start()
    try:
        window.opener.read(argument_bytes(name) if name == "-" else Path(name))
    except UtttError as error:
        if not _was_launched_from_the_desktop():
            raise UtttError(f"{name}: {error}") from error
        navigator.report_unreadable(f"{name}: {error}")


def _was_launched_from_the_desktop() -> bool:
    """Then nobody reads standard error. Our launchers use the windowed entry point's name."""
    return sys.stderr is None or Path(sys.argv[0]).stem == APP_ID


def _play(args: argparse.Namespace, window: MainWindow) -> None:
    saved = window.services.settings.values
    if args.resume:
        library = window.services.library
        library.indexer.catch_up()
        found, damaged = library.newest_unfinished()
        if online := window.workspace.online_game_to_resume(found):
            window.navigator.show_online_game(online)
            return
        notes = [wording.damaged_note(damaged)] if damaged else []
        if not found:
            raise UtttError(" ".join(["There is no unfinished game to continue.", *notes]))
        window.opener.take_up(*found)
        if damaged and window.workspace.live_game:
            window.workspace.live_game.notices.tell(lambda: wording.damaged_note(damaged))
        return
    if args.opponent not in (None, "human"):
        window.services.players.choose_level(
            None if args.opponent == "auto" else Level(args.opponent), is_for_this_run=True
        )
    is_human = args.opponent == "human" if args.opponent else saved.opponent is Opponent.HUMAN
    side = Mark(args.side) if args.side else None
    window.navigator.play_new(None if is_human else window.services.roster.level, side)


def _start_qt(qt_arguments: list[str]) -> _Application:
    """If Qt cannot start, it aborts. Leave with one line that names the first cause instead."""
    said: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(" ".join(message.split()))
        if kind == QtMsgType.QtFatalMsg:
            print(f"uttt: Qt cannot open a window: {said[0]}", file=sys.stderr, flush=True)
            os._exit(1)

    previous = qInstallMessageHandler(listen)
    # Fusion follows our palette on every system. As an argument it costs less than setStyle.
    app = _Application([APP_ID, "-style", "fusion", *qt_arguments])
    qInstallMessageHandler(previous)
    return app


def run_app(args: argparse.Namespace) -> int:
    # Every move is already saved, so Ctrl+C in a terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = _start_qt(args.qt_arguments)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName(APP_ID)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    reporter = CrashReporter(app)
    reporter.install()
    services = Services()
    try:
        app.window = reporter.window = open_window(args, services)
        QTimer.singleShot(_WARM_UP_MILLISECONDS, app, services.engine.warm_up)
        return app.exec()
    finally:
        services.close()
