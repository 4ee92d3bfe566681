"""The real window in a process of its own, clicked by a robot. It prints what the board shows.

`local` plays for ever, to be killed. `discover CODE` joins the first game it finds. Any other
arguments are those of `uttt`. Over the network or online it plays a game and a rematch.
"""

import os
import random
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.play.services import Services
from uttt_qt.rules import TIMEOUT

is_local = sys.argv[1] == "local"
application = QApplication([])
words = {"local": ["play", "--opponent", "human"], "discover": []}.get(sys.argv[1], sys.argv[1:])
services = Services()
services.settings.use(sound=False)
window = open_window(parse_arguments(words), services)
navigator, workspace, finished = window.navigator, window.workspace, []
if sys.argv[1] == "host" and workspace.lobby.listener:
    print(workspace.lobby.listener.port, flush=True)
elif sys.argv[1] == "discover":
    navigator.show_join()


def join_what_was_found():
    lobby = navigator.lobby.nearby
    if lobby.games.count() and not lobby.code.text():
        print(lobby.games.item(0).text(), flush=True)
        lobby.games.setCurrentRow(0)
        lobby.code.setText(sys.argv[2])
        lobby.join_button.click()


def action():
    live = workspace.live_game
    if not live:
        if sys.argv[1] == "discover":
            join_what_was_found()
            if workspace.lobby.is_asking:
                navigator.lobby.terms.accept_button.click()
        return
    game, screen = live.game, navigator.game
    if is_local and game.steps:
        print(live.document.path.name, *game.events[: live.model.cursor.depth], flush=True)
    if game.outcome:
        if live.document.path not in finished:
            finished.append(live.document.path)
            if is_local or len(finished) == 1:
                window.menu.rematch.trigger()
            else:
                print(*finished, sep="\n", flush=True)
                closer.start()
    elif len(game.steps) >= int(os.environ.get("DIE_AFTER", 10**6)):
        os._exit(9)
    elif live.awaits_click:
        dawdles = game.rules.turn_seconds and not finished and len(game.steps) == 3
        if not dawdles or TIMEOUT in game.events:
            point = screen.board.centre_of(random.choice(game.position.legal_moves))
            QTest.mouseClick(screen.board.viewport(), Qt.MouseButton.LeftButton, pos=point)


closer = QTimer(interval=300, timeout=lambda: workspace.has_unsent_news or window.close())
timer = QTimer(interval=1, timeout=action)
timer.start()
QTimer.singleShot(90_000, lambda: os._exit(3))
application.exec()
