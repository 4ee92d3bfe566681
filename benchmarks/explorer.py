"""How fast does the explorer answer among 50,000 different games, all of them one player's?"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from many_games import random_game
from PySide6.QtCore import QCoreApplication

from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Record
from uttt_qt.storage.collector import Collector
from uttt_qt.storage.explorer import Sides
from uttt_qt.storage.index import FILE_NAME

GAMES, SAMPLE, RUNS = 50_000, 20, 5
WHOSE = {"everyone": Sides(), "Ann": Sides(("ann",)), "Ann as X": Sides(("ann",), (Mark.X,))}


def main(home: Path) -> None:
    os.environ["UTTT_HOME"] = str(home)
    services, rng, sample = Services(), random.Random(0), []
    collector = Collector(services.library)
    for number in range(GAMES):
        game, names = random_game(rng), rng.sample(["Ann", f"Guest {number % 40}"], 2)
        collector.add(Record(game, dict(zip("XO", names, strict=True))))
        sample += [game] * (number < SAMPLE)
    collector.flush()
    services.close()
    print(f"index: {(home / FILE_NAME).stat().st_size / 1e6:.0f} MB")

    explorer = Services().library.index.explorer
    for ply in (0, 1, 2, 6, 20, 40):
        for name, sides in WHOSE.items():
            times = []
            for game in sample * RUNS:
                started = time.perf_counter()
                explorer.explore(game.position_after(ply), sides)
                times.append(1000 * (time.perf_counter() - started))
            print(f"ply {ply}, {name}: {statistics.median(times):.0f} ms, at most {max(times):.0f}")


if __name__ == "__main__":
    application = QCoreApplication([])
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
