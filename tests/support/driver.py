"""Plays the real window as a person does: by clicks and keys."""

import os
import random
import re

import shiboken6
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from uttt_qt.play.clock import TimeSource
from uttt_qt.play.engine_jobs import EngineState
from uttt_qt.play.turn_loop import PENALTY_GRACE_SECONDS
from uttt_qt.rules import Mark, Record, format_record, parse_event
from uttt_qt.ui.kit.question import Question
from uttt_qt.ui.shell.main_window import MainWindow

PATIENCE = int(os.environ.get("UTTT_PATIENCE", "40000"))


class FakeTime:
    def __init__(self):
        self.steady = self.wall = 1000.0
        self.source = TimeSource(lambda: self.steady, lambda: self.wall)

    def advance(self, seconds, clock=None):
        """In steps, as ticks would see it: one long jump means that the machine slept."""
        while seconds > 0:
            step = min(seconds, 0.5)
            self.steady, self.wall, seconds = self.steady + step, self.wall + step, seconds - step
            if clock:
                clock.check()


class App:
    def __init__(self, qtbot, services, time):
        self.qtbot, self.services, self.time = qtbot, services, time
        self.window = MainWindow(services)
        self.navigator, self.menu = self.window.navigator, self.window.menu
        self.workspace = self.window.workspace
        services.library.indexer.catch_up()
        self.navigator.show_start()
        self.window.show()
        self.activate()

    def catch_up(self):
        """Skip the wait for the background scan of the games folder."""
        self.services.library.indexer.catch_up()

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def dispose(self):
        if not shiboken6.isValid(self.window):
            return
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.close_without_asking()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def screen(self):
        return self.navigator.currentWidget()

    @property
    def live_game(self):
        return self.workspace.live_game

    @property
    def game(self):
        return self.live_game.game

    @property
    def events(self):
        return " ".join(map(str, self.game.events))

    @property
    def message(self):
        return self.screen.message.text.text()

    @property
    def file_notice(self):
        banner = vars(self.window).get("file_notice")
        return banner.text.text() if banner and banner.isVisible() else ""

    @property
    def drawn(self):
        """What the board's items are painting, with ghost and cursor."""
        return self.screen.board.board_scene.state

    @property
    def scoreboard(self):
        """Each player's name and wins, then the shots."""
        wins = re.search(r"(\d+) to (\d+)", self.screen.facts.text()).groups()
        first, second = zip((c.name.text() for c in self.screen.cards), map(int, wins), strict=True)
        return (*first, *second, self.live_game.score.tally.shots)

    @property
    def wins(self):
        return self.scoreboard[1:4:2]

    def new_game(self, level=None, first_mark=Mark.X):
        self.navigator.play_new(level, first_mark)

    def choose_rules(self, opponent, **options):
        self.services.players.change_options(self.services.new_games.pair(opponent), **options)

    def warn_of_oversights(self, is_on=True):
        key = self.services.player.id
        self.services.players.change(lambda people: people.change(key, looks_again=is_on))

    def open(self, path):
        self.window.opener.open(path)

    def listed_games(self):
        self.menu.library.trigger()
        self.catch_up()
        games = self.screen.games
        return [games.index(row).data() for row in range(games.rowCount())]

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def wait_for_turn(self):
        self.wait(lambda: self.live_game.awaits_click or self.game.outcome or self.live_game.pause)

    def warm_up(self):
        self.services.engine.warm_up()
        self.wait(lambda: self.services.engine.state is EngineState.READY)

    def press(self, button):
        assert button.isVisible()
        assert button.isEnabled()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def more(self, action):
        """Choose from the menu of Analysis with the mouse."""
        button = self.screen.analysis_panel.more_button
        self.press(button)
        assert action.isEnabled()
        place = button.choices.actionGeometry(action).center()
        QTest.mouseClick(button.choices, Qt.MouseButton.LeftButton, pos=place)

    def pick(self, dropdown, index):
        """Choose from a dropdown with its arrow keys."""
        while (current := dropdown.currentIndex()) != index:
            QTest.keyClick(dropdown, Qt.Key.Key_Down if current < index else Qt.Key.Key_Up)
            assert dropdown.currentIndex() != current

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)

    def _point(self, move):
        return self.screen.board.centre_of(parse_event(move) if isinstance(move, str) else move)

    def click(self, *moves):
        for move in moves:
            QTest.mouseClick(
                self.screen.board.viewport(), Qt.MouseButton.LeftButton, pos=self._point(move)
            )

    def hover(self, move):
        QApplication.processEvents()
        point = self.screen.board.viewport().mapTo(self.window, self._point(move))
        QTest.mouseMove(self.window.windowHandle(), point)

    def type_move(self, move):
        if self.game.position.required is None:
            self.key(str(move.board + 1))
        self.key(str(move.cell + 1))

    def play_out(self, play=None, seed=0):
        rng = random.Random(seed)
        self.wait_for_turn()
        while not self.game.outcome:
            count = len(self.game.steps)
            move = rng.choice(self.game.position.legal_moves)
            (play or self.click)(move)
            assert self.game.events[count] == move
            self.wait_for_turn()

    def run_out_of_time(self):
        self.time.advance(self.live_game.clock.remaining, self.live_game.clock)

    def wait_out_grace(self):
        self.time.advance(PENALTY_GRACE_SECONDS + 0.1)

    def paste(self, what, **tags):
        text = what if isinstance(what, str) else format_record(Record(what, tags))
        QApplication.clipboard().setText(text)
        self.menu.paste.trigger()

    @property
    def boxes(self):
        return [box for box in self.window.findChildren(Question) if box.isVisible()]

    def answer(self, label):
        """Press this button of the one question that is open, and return the box's text."""
        self.wait(lambda: self.boxes)
        (box,) = self.boxes
        assert box.text.textFormat() == Qt.TextFormat.PlainText
        text = f"{box.title.text()} {box.text.text()}"
        (button,) = (button for button in box.buttons if button.words == label)
        self.press(button)
        QApplication.processEvents()
        return text

    def choose_file(self, path):
        (dialog,) = (d for d in self.window.findChildren(QFileDialog) if d.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
