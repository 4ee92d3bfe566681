"""The real window in a process of its own, told on standard input what to click."""

import sys

from PySide6.QtCore import QSocketNotifier, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.play.services import Services
from uttt_qt.rules import parse_event

application = QApplication([])
window = open_window(parse_arguments(["play", "--opponent", "human"]), Services())


def obey():
    word, _space, text = sys.stdin.readline().strip().partition(" ")
    screen = window.navigator.current
    buttons = {"mute": window.rail.sound_button.click, "back": window.menu.previous_move.trigger}
    if word in ("quit", ""):
        window.close_without_asking()
        return
    if word in ("title", "note"):
        QTest.keyClicks(getattr(screen.analysis_panel, word), text)
    elif word in ("analyse", *buttons):
        buttons.get(word, window.menu.analyse.trigger)()
    else:
        point = screen.board.centre_of(parse_event(word))
        QTest.mouseClick(screen.board.viewport(), Qt.MouseButton.LeftButton, pos=point)
    print(*window.workspace.live_game.game.events, flush=True)


listener = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
listener.activated.connect(obey)
application.exec()
