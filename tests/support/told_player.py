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
    word, board = sys.stdin.readline().strip(), window.navigator.game.board
    if word == "mute":
        window.rail.sound_button.click()
    elif word in ("quit", ""):
        window.close_without_asking()
        return
    else:
        point = board.centre_of(parse_event(word))
        QTest.mouseClick(board.viewport(), Qt.MouseButton.LeftButton, pos=point)
    print(*window.desk.table.game.events, flush=True)


listener = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
listener.activated.connect(obey)
application.exec()
