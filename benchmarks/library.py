"""Does a large library slow the app down? Run it under Xvfb, on Linux.

It compares a home with 50,000 finished games, all on the one scoreboard, with an empty home.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from first_paint import time_to_paint
from PySide6.QtWidgets import QApplication

from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Penalty, Position, Record, Rules, format_record
from uttt_qt.ui.shell.main_window import MainWindow

GAMES, RUNS = 50_000, 15
UTTT = [sys.executable, "-m", "uttt_qt"]
DRINKING = Rules(turn_seconds=10, penalty=Penalty.DRINK)
SERIES = {"Series": "human/0"}


def fill(folder: Path) -> None:
    rng, texts = random.Random(0), []
    for _text in range(100):
        game = Game(Position(rules=DRINKING))
        while not game.outcome:
            game = game.play(rng.choice(game.position.legal_moves))
        texts.append(format_record(Record(game, {"X": "Player 1", "O": "Player 2"} | SERIES)))
    folder.mkdir(parents=True)
    for number in range(GAMES):
        (folder / f"{number}.utn").write_text(texts[number % len(texts)])


def open_window() -> MainWindow:
    window = MainWindow(Services())
    window.services.settings.use(turn_seconds=DRINKING.turn_seconds, penalty=DRINKING.penalty)
    window.navigator.show_start()
    window.show()
    return window


def build_index() -> None:
    window, started = open_window(), time.perf_counter()
    longest = 0.0
    while not window.services.library.indexer.is_idle:
        before = time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - before)
    elapsed = time.perf_counter() - started
    print(f"building the index: {elapsed:.0f} s, longest hold-up {longest * 1000:.0f} ms")
    window.close_without_asking()


def time_until_shown(window: MainWindow, command: Callable[[], object]) -> float:
    """From the start screen, while the scan that follows a launch is under way."""
    window.navigator.show_start()
    deadline = time.perf_counter() + 0.2
    while time.perf_counter() < deadline:
        QApplication.processEvents()
    started = time.perf_counter()
    command()
    QApplication.processEvents()
    window.repaint()
    return time.perf_counter() - started


def main(root: Path) -> None:
    homes = [root / "empty", root / "full"]
    fill(homes[1] / "games")
    os.environ["UTTT_HOME"] = str(homes[1])
    build_index()

    def compare(name: str, measure: Callable[[int], float]) -> None:
        runs = [[measure(home) for home in range(2)] for _run in range(RUNS)]
        none, full = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
        print(f"{name}: {none:.0f} ms with none, {full:.0f} ms with {GAMES}, {full / none:.2f}")

    def launch(home: int, *words: str) -> float:
        os.environ["UTTT_HOME"] = str(homes[home])
        return time_to_paint([*UTTT, *words])

    def in_window(home: int, command: Callable[[MainWindow], object]) -> float:
        os.environ["UTTT_HOME"] = str(homes[home])
        window = open_window()
        elapsed = time_until_shown(window, lambda: command(window))
        window.close_without_asking()
        window.deleteLater()
        return elapsed

    subprocess.run([*UTTT, "engine"], input=b"isready\n", stdout=subprocess.DEVNULL, check=True)
    compare("second launch", launch)
    compare("launch into a new game", lambda home: launch(home, "play", "--opponent", "human"))
    compare("new game", lambda home: in_window(home, lambda w: w.navigator.play_new(None)))
    compare("My games", lambda home: in_window(home, lambda w: w.navigator.show_library()))


if __name__ == "__main__":
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
