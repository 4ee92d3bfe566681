"""Does a large library slow the app down? Run it under Xvfb, on Linux.

It compares a home with 50,000 finished games, most of them on the one scoreboard, with an empty
home. Then it times Games, a backup, and the import of a file of many games.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from first_paint import time_to_paint
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QComboBox

from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Penalty, Position, Record, Rules, format_record
from uttt_qt.storage.query import Category
from uttt_qt.ui.dialogs.progress import ProgressDialog
from uttt_qt.ui.shell.main_window import MainWindow

GAMES, RUNS, IMPORTS = 50_000, 15, (1000, 10_000)
UTTT = [sys.executable, "-m", "uttt_qt"]
DRINKING = Rules(turn_seconds=10, penalty=Penalty.DRINK)
TAGS = {"X": "Player 1", "O": "Player 2", "Series": "human/0", "Date": "DATE", "Round": "ROUND"}


def game_texts(count: int) -> list[str]:
    """Different games, by their round; one in ten has a note and is against the computer."""
    rng, patterns, texts = random.Random(0), [], []
    for number in range(100):
        game = Game(Position(rules=DRINKING))
        while not game.outcome:
            game = game.play(rng.choice(game.position.legal_moves))
        text = format_record(Record(game, TAGS))
        if number % 10 == 0:
            note = "{Idea ROUND: keep the centre in reserve, and never give a free choice.} "
            text = text.replace('[Series "human', '[OLevel "easy"]\n[Series "easy')
            text = text.replace(" 3. ", f" {note}3. ")
        patterns.append(text)
    for number in range(count):
        day = f"{2020 + number % 7}.{1 + number % 12:02}.{1 + number % 28:02}"
        texts.append(patterns[number % 100].replace("DATE", day).replace("ROUND", str(number)))
    return texts


def open_window(home: Path) -> MainWindow:
    os.environ["UTTT_HOME"] = str(home)
    window = MainWindow(Services())
    window.services.settings.use(turn_seconds=DRINKING.turn_seconds, penalty=DRINKING.penalty)
    window.navigator.show_start()
    window.show()
    return window


def close(window: MainWindow) -> None:
    window.close_without_asking()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def run_until(is_done: Callable[[], object]) -> str:
    """How long it took, and the longest that the window was held up meanwhile."""
    started, longest = time.perf_counter(), 0.0
    while not is_done():
        before = time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - before)
    return f"{time.perf_counter() - started:.1f} s, held up for at most {longest * 1000:.0f} ms"


def time_until_shown(window: MainWindow, command: Callable[[], object]) -> float:
    started = time.perf_counter()
    command()
    QApplication.processEvents()
    window.repaint()
    return time.perf_counter() - started


def compare_homes(homes: list[Path]) -> None:
    def compare(name: str, measure: Callable[[Path], float]) -> None:
        runs = [[measure(home) for home in homes] for _run in range(RUNS)]
        none, full = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
        print(f"{name}: {none:.0f} ms with none, {full:.0f} ms with {GAMES}, {full / none:.2f}")

    def launch(home: Path, *words: str) -> float:
        os.environ["UTTT_HOME"] = str(home)
        return time_to_paint([*UTTT, *words])

    def new_game(home: Path) -> float:
        """While the scan that follows a launch is under way."""
        window, deadline = open_window(home), time.perf_counter() + 0.2
        run_until(lambda: time.perf_counter() > deadline)
        elapsed = time_until_shown(window, lambda: window.navigator.play_new(None))
        close(window)
        return elapsed

    compare("second launch", launch)
    compare("launch into a new game", lambda home: launch(home, "play", "--opponent", "human"))
    compare("new game", new_game)


def time_my_games(home: Path) -> None:
    window = open_window(home)
    window.navigator.show_library()
    screen = window.navigator.library
    filters = screen.filters

    def report(name: str, *commands: Callable[[], object]) -> None:
        runs = []
        for _run in range(5):
            run_until(lambda: window.services.library.indexer.is_idle)
            runs.append([time_until_shown(window, command) for command in commands])
        slowest = max(map(statistics.median, zip(*runs, strict=True)))
        print(f"Games, {name}: {slowest * 1000:.0f} ms")

    def picks(dropdown: QComboBox) -> list[Callable[[], object]]:
        return [
            lambda index=index: (dropdown.setCurrentIndex(index), filters.changed.emit())
            for index in reversed(range(dropdown.count()))
        ]

    report("opening", window.navigator.show_start, window.navigator.show_library)
    texts = ("p", "player 2", "reserve", "idea 49990", "nobody", "")
    report("search", *(lambda text=text: filters.search.setText(text) for text in texts))
    report("filters", *(pick for each in filters.lists[:3] for pick in picks(each)))
    report("sorting", *picks(filters.order))
    report("to the end and back", screen.list.scrollToBottom, screen.list.scrollToTop)
    report("star", screen.star_button.click)
    report("select all", screen.list.selectAll, lambda: screen.list.selectRow(0))
    categories = screen.categories.buttons
    commands = (
        screen.delete_button,
        categories[Category.DELETED],
        screen.restore_button,
        categories[Category.ALL],
    )
    report("delete and restore", *(button.click for button in commands))
    close(window)


def time_import(home: Path, count: int) -> None:
    window, path = open_window(home), home.with_suffix(".utn")
    path.write_text("\n".join(game_texts(count)))
    window.navigator.show_library()
    QApplication.processEvents()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    first = time_until_shown(window, lambda: window.opener.open(path))
    rest = run_until(lambda: window.navigator.library.games.rowCount() == count)
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(
        f"import of {count}: begins in {first * 1000:.0f} ms, takes {rest}, peak up {grown:.0f} MB"
    )
    close(window)


def time_backup(home: Path) -> None:
    window, target = open_window(home), home.with_suffix(".zip")

    def back_up() -> ProgressDialog:
        window.navigator.bulk.back_up_to(target)
        return next(each for each in window.findChildren(ProgressDialog) if each.isVisible())

    dialog = back_up()
    run_until(lambda: dialog.bar.value() > dialog.bar.maximum() / 2)
    stopping = time_until_shown(window, dialog.stop_button.click)
    assert not target.exists()
    print(f"backup: stops half way in {stopping * 1000:.0f} ms")
    back_up()
    print("backup:", run_until(target.exists), f"for {target.stat().st_size / 1e6:.0f} MB")
    close(window)


def main(root: Path) -> None:
    subprocess.run([*UTTT, "engine"], input=b"isready\n", stdout=subprocess.DEVNULL, check=True)
    for count in IMPORTS:
        time_import(root / f"import-{count}", count)
    homes = [root / "empty", root / "full"]
    (homes[1] / "games").mkdir(parents=True)
    for number, text in enumerate(game_texts(GAMES)):
        (homes[1] / "games" / f"{number}.utn").write_text(text)
    window = open_window(homes[1])
    print("building the index:", run_until(lambda: window.services.library.indexer.is_idle))
    close(window)
    compare_homes(homes)
    time_my_games(homes[1])
    time_backup(homes[1])


if __name__ == "__main__":
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
