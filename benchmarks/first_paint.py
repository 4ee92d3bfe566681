"""Time from launch until a window has drawn something, seen from outside. Run it under Xvfb.

With no arguments it compares `uttt` with a bare PySide6 window; otherwise the two given programs.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

RUNS = 21
BARE = [sys.executable, str(Path(__file__).with_name("bare_window.py"))]


def time_to_paint(command: list[str]) -> float:
    screen = QGuiApplication.primaryScreen()
    centre = screen.geometry().center()

    def glimpse() -> QImage:
        return screen.grabWindow(0, centre.x(), centre.y(), 2, 2).toImage()

    empty, started = glimpse(), time.perf_counter()
    with subprocess.Popen(command) as process:
        while glimpse() == empty and process.poll() is None:
            time.sleep(0.004)
        elapsed = time.perf_counter() - started
        if process.poll() is not None:
            sys.exit(f"{command} ended without a window.")
        process.kill()
    time.sleep(0.3)
    return elapsed


if __name__ == "__main__":
    commands = [[word] for word in sys.argv[1:]] or [[sys.executable, "-m", "uttt_qt"], BARE]
    with tempfile.TemporaryDirectory() as os.environ["UTTT_HOME"]:
        # Only now: changing the environment can crash a thread of Qt's that is reading it.
        application = QGuiApplication([])
        runs = [[time_to_paint(command) for command in commands] for _run in range(RUNS)]
    app, bare = map(statistics.median, zip(*runs, strict=True))
    print(f"app {app * 1000:.0f} ms, bare window {bare * 1000:.0f} ms, ratio {app / bare:.2f}")
