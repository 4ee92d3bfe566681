"""How the real window behaves while the engine works. Run it under Xvfb, on Linux."""

import os
import random
import resource
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from uttt_qt.engine.levels import Level
from uttt_qt.play.engine_jobs import EngineState
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Mark, Record
from uttt_qt.ui.shell.main_window import MainWindow

ROUNDS, REVIEWED_MOVES = 8, 50


def longest_gap(window: MainWindow, is_done: Callable[[], object]) -> float:
    """Repaint the whole window 60 times a second, and return the longest gap in milliseconds."""
    frames, loop = [time.perf_counter()], QEventLoop()

    def draw() -> None:
        window.repaint()
        frames.append(time.perf_counter())
        if is_done():
            loop.quit()

    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(draw)
    timer.start()
    loop.exec()
    timer.stop()
    return 1000 * max(after - before for before, after in pairwise(frames))


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() > deadline


def measure_thinking(window: MainWindow) -> None:
    navigator, workspace, engine = window.navigator, window.workspace, window.services.engine
    idle, busy, cancels = [], [], []
    for _round in range(ROUNDS):
        navigator.play_new(Level.MASTER, Mark.X)
        longest_gap(window, after(0.2))
        idle.append(longest_gap(window, after(0.8)))
        workspace.live_game.click(workspace.live_game.game.position.legal_moves[40])
        busy.append(longest_gap(window, after(0.8)))
        assert not engine.is_idle
        started = time.perf_counter()
        window.menu.undo.trigger()
        while not engine.is_idle:
            time.sleep(0.0002)
        cancels.append(1000 * (time.perf_counter() - started))
    print(f"longest gap between frames: idle {max(idle):.0f} ms, thinking {max(busy):.0f} ms")
    print(f"undo, until the worker is idle: at most {max(cancels):.1f} ms")


def long_game() -> Game:
    from uttt_qt.engine.engine import Engine
    from uttt_qt.engine.levels import choose_move

    engine, rng, game = Engine(1), random.Random(0), Game()
    while len(game.steps) < REVIEWED_MOVES:
        game = Game() if game.outcome else game
        game = game.play(choose_move(engine, game.position, Level.MEDIUM, rng).best.move)
    return game


def measure_review(window: MainWindow, game: Game) -> None:
    window.opener.take_up("", Record(game))
    started, review = time.perf_counter(), window.workspace.study.review
    window.menu.review.trigger()
    gap = longest_gap(window, lambda: any(each.verdict for each in review.findings.values()))
    first = time.perf_counter() - started
    gap = max(gap, longest_gap(window, lambda: review.is_complete))
    print(
        f"review of {len(game.steps)} moves: first grade after {first:.2f} s, "
        f"all after {time.perf_counter() - started:.1f} s, longest gap {gap:.0f} ms"
    )


def main() -> None:
    window = MainWindow(Services())
    window.services.settings.use(confirm_help=False)
    window.show()
    window.services.engine.warm_up()
    gap = longest_gap(window, lambda: window.services.engine.state is EngineState.READY)
    print(f"longest gap while the engine loads: {gap:.0f} ms")
    measure_thinking(window)
    game = long_game()
    measure_review(window, game)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")
    window.close_without_asking()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["UTTT_HOME"]:
        application = QApplication([])
        main()
