"""Uses the real window at random, on a disk that keeps failing, and checks it after every step."""

import contextlib
import random
import sqlite3
from collections import Counter, deque

from faulty_disk import FAULTS
from online_rig import act_at_random, hear, let_in
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QPlainTextEdit
from samples import EVERY_RULE_SET, random_game

from uttt_qt.play.scoreboard import series_by_pairing
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Penalty, Record, format_record, read_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.session.study import Mode
from uttt_qt.storage.game_file import is_analysis
from uttt_qt.storage.index import FILE_NAME
from uttt_qt.storage.query import Category
from uttt_qt.ui.board.cells import CellButton
from uttt_qt.ui.board.geometry import ALL_MOVES

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
KEYS = [
    *[(digit,) for digit in "123456789hpgg"],
    *[(key,) for key in (Key.Key_PageUp, Key.Key_PageDown, Key.Key_Tab, Key.Key_Return)] * 2,
    *[(key,) for key in (Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Space)],
    *[(Key.Key_Escape,), (Key.Key_Delete,), (Key.Key_Home, CONTROL), (Key.Key_End, CONTROL)],
    *[("z", CONTROL), ("z", CONTROL), ("y", CONTROL)] * 2,
]


def lines_of(record):
    """Every sequence of moves that the record holds."""
    lines, tree = {}, tree_of(record)
    for node in tree.root.walk():
        lines[node] = (*lines[node.parent], node.step.event) if node.parent else ()
    return set(lines.values())


class Monkey:
    def __init__(self, make_app, disk, home, seed):
        self.make_app, self.disk, self.folder = make_app, disk, home / "games"
        self.rng, self.seen = random.Random(seed), Counter()
        # Each file as it was last read: its size and time, its record, and its lines.
        self.files = {}
        # The files in which it has deleted a line on purpose.
        self.pruned = set()
        # Searches end when they will, so a seed may not repeat a failure. This shows its steps.
        self.trail = deque(maxlen=12)
        self.friend, self.app = None, self.launch()

    def launch(self):
        rng = self.rng
        seconds, penalty = rng.choice([0, 0, 5]), rng.choice(list(Penalty))
        return self.make_app(turn_seconds=seconds, penalty=penalty, animations=False)

    def step(self):
        deeds = {self.play: 40, self.press: 20, self.type: 16, self.pick_from_menu: 12}
        deeds |= {
            self.wait: 4,
            self.harm_disk: 2,
            self.study: 2,
            self.write: 2,
            self.paste: 1.5,
            self.harm_index: 0.3,
            self.meet_a_friend: 0.2,
        }
        if self.friend and self.app.live_game and self.app.live_game.lineup.second.is_remote:
            deeds[self.be_the_friend] = 30
        if self.rng.random() < 0.15:
            self.disk.mend()
            # The app's own timer does this every two seconds, which are many steps here.
            self.app.services.saves.retry()
        if menu := QApplication.activePopupWidget():
            for _each in range(self.rng.randrange(6)):
                QTest.keyClick(menu, Key.Key_Down)
            QTest.keyClick(menu, self.rng.choice([Key.Key_Return, Key.Key_Escape]))
        elif dialog := QApplication.activeModalWidget():
            self.answer(dialog)
        else:
            self.app.activate()
            deed = self.rng.choices(list(deeds), list(deeds.values()))[0]
            place = type(self.app.screen).__name__, self.app.workspace.study.mode.value
            self.trail.append((*place, deed.__name__, deed()))
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.app.window.isVisible():
            self.app.dispose()
            self.app = self.launch()
            self.seen["restart"] += 1
        try:
            self.check()
        except AssertionError:
            print(*self.trail, type(self.app.screen).__name__, sep="\n")
            raise

    # What it does.

    def play(self):
        if board := getattr(self.app.screen, "board", None):
            legal = board.state.position.legal_moves
            self.app.click(
                self.rng.choice(legal if legal and self.rng.random() < 0.9 else ALL_MOVES)
            )
        else:
            self.press()

    def press(self, within=None):
        buttons = [
            button
            for button in (within or self.app.window).findChildren(QAbstractButton)
            if not isinstance(button, CellButton) and button.isVisible() and button.isEnabled()
        ]
        # A change of theme takes as long as a hundred other steps.
        if self.rng.random() < 0.9:
            buttons = [each for each in buttons if each is not self.app.window.rail.theme_button]
        if buttons:
            name = (button := self.rng.choice(buttons)).text() or button.accessibleName()
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)
            return name
        return None

    def note_pruning(self):
        document = self.app.workspace.study.document
        if document:
            history = self.app.workspace.study.editor.history
            if any(edit.is_deletion for edit in history.done[-1:] + history.undone[-1:]):
                self.pruned.add(document.path)

    def type(self):
        keys = self.rng.choice(KEYS)
        QTest.keyClick(QApplication.focusWidget() or self.app.window, *keys)
        return keys

    def pick_from_menu(self):
        actions = {name: a for name, a in vars(self.app.menu).items() if isinstance(a, QAction)}
        name = self.rng.choice([name for name, action in actions.items() if action.isEnabled()])
        actions[name].trigger()
        return name

    def meet_a_friend(self):
        self.disk.mend()
        self.friend = let_in(self.app, "Bo")

    def be_the_friend(self):
        hear(self.friend, self.app.live_game.referee.delivery.message)
        act_at_random(self.friend, self.rng)
        self.app.paste(self.friend.state.sealed)

    def write(self, within=None):
        within = within or self.app.screen
        fields = within.findChildren(QLineEdit) + within.findChildren(QPlainTextEdit)
        if fields := [field for field in fields if field.isVisible() and field.isEnabled()]:
            QTest.keyClicks(self.rng.choice(fields), self.rng.choice(["a", "pl", "1"]))

    def study(self):
        self.app.menu.analyse.trigger()

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            is_for_games = dialog.fileMode() != QFileDialog.FileMode.Directory
            if (
                dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen
                and self.files
                and is_for_games
            ):
                self.app.choose_file(self.folder / self.rng.choice(sorted(self.files)))
            else:
                dialog.reject()
        elif self.rng.random() < 0.3:
            QTest.keyClick(dialog, Key.Key_Escape)
        elif self.rng.random() < 0.4:
            self.write(dialog)
        else:
            self.press(dialog)

    def wait(self):
        self.app.time.advance(
            self.rng.choice([1, 6]), self.app.live_game and self.app.live_game.clock
        )
        QTest.qWait(3)

    def paste(self):
        game = random_game(self.rng.randrange(20), self.rng.choice(EVERY_RULE_SET), longest=70)
        game = game.truncated(len(game.steps) - self.rng.choice([0, 1, 2]))
        self.app.paste(format_record(Record(game, {"OLevel": self.rng.choice(["", "easy"])})))

    def harm_disk(self):
        self.disk.fault = self.rng.choice(FAULTS)

    def harm_index(self):
        with contextlib.closing(sqlite3.connect(self.folder.with_name(FILE_NAME))) as other:
            other.execute(f"DROP TABLE IF EXISTS {self.rng.choice(['games', 'totals'])}")

    # What must hold.

    def check(self):
        app = self.app
        self.note_pruning()
        self.read_the_disk()
        self.seen[type(app.screen).__name__] += 1
        if app.window.unsaved_banner.isVisible():
            self.seen["sign"] += 1
            assert app.services.saves.error
            return
        if app.screen.model:
            self.check_the_board()
        if app.screen.live_game and self.rng.random() < 0.1:
            self.check_the_score()
        is_busy = app.services.library.signalsBlocked()
        if app.screen is vars(app.navigator).get("library") and not is_busy:
            self.settle_the_index()
            games = app.screen.games
            listed = {path.name for path in games.paths_in(0, games.rowCount() - 1)}
            if games.query.category is Category.ALL and not games.query.is_narrowed:
                assert listed == set(self.files)
            elif games.query.category is not Category.DELETED:
                assert listed <= set(self.files)

    def read_the_disk(self):
        """No file ever loses a line or changes its result, and none goes except into the bin."""
        paths = {path.name: path for path in self.folder.glob("*.utn")}
        for name in self.files.keys() - paths.keys():
            assert list(self.folder.glob(f"deleted/*/{name}"))
            del self.files[name]
        for name, path in paths.items():
            status, before = path.stat(), self.files.get(name)
            stamp = (status.st_mtime_ns, status.st_size, status.st_ino)
            if before and before[0] == stamp:
                continue
            record = read_record(path)
            self.files[name] = (stamp, record, lines_of(record))
            if before and not is_analysis(record):
                assert not before[1].game.outcome or before[1].game == record.game
            # Swapping sides takes back the computer's opening move.
            if before and len(before[2]) > 2 and path not in self.pruned:
                assert before[2] <= self.files[name][2]
        self.pruned &= self.app.services.library.unsaved.keys()

    def check_the_board(self):
        app, model = self.app, self.app.screen.model
        document = app.live_game.document if app.screen.live_game else app.workspace.study.document
        shown = model.cursor.node.game
        study = app.workspace.study
        is_elsewhere = (
            study.mode in (Mode.RETRY, Mode.MOMENTS, Mode.DRILL) or study.playback.is_active
        )
        if app.screen.live_game or not is_elsewhere:
            assert app.drawn.position == shown.position
        if document.path.name not in self.files:
            # A friend outlasts the deletion of the last game, which a challenge still shows.
            assert not model.tree.size or (model.lineup.second.is_remote and model.game.outcome)
            return
        _stamp, stored, lines = self.files[document.path.name]
        assert tuple(shown.events) in lines or study.editor.is_previewing
        if not app.screen.live_game and app.workspace.study.mode is Mode.ANALYSIS:
            panel = app.screen.analysis_panel
            assert panel.title.text().strip() == stored.tags.get("Title", "")
            assert panel.note.toPlainText().strip() in format_record(stored)
        if stored.game != model.game:
            assert stored.game.outcome
            assert stored.game.truncated(len(model.game.steps)) == model.game
            self.seen["finished game taken back"] += 1
        self.seen["side line"] += shown.events != model.game.events[: len(shown.steps)]

    def check_the_score(self):
        self.settle_the_index()
        live, wins = self.app.live_game, Counter()
        # After a renaming, or with the seats swapped, a pair has several series.
        pairs = series_by_pairing(self.app.services, live.lineup).values()
        is_direct = {series: place == 0 for pair in pairs for place, series in enumerate(pair)}
        for _stamp, record, _lines in self.files.values():
            outcome, series = record.game.outcome, record.tags.get("Series")
            if series in is_direct and outcome and outcome.winner:
                is_first = Lineup.from_tags(record.tags).first_mark is outcome.winner
                wins[is_first == is_direct[series]] += 1
        assert self.app.wins == (wins[True], wins[False])
        self.seen["score"] += wins.total() > 0

    def settle_the_index(self):
        for _try in range(3):
            self.app.catch_up()
            if self.app.services.library.indexer.is_idle:
                break
