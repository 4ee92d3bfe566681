"""Each named level below Master against itself in release 1.0. Give that release's `uttt`."""

import sys
from contextlib import closing

from uttt_qt.engine.levels import Level
from uttt_qt.lab.contestants import UgiProgram
from uttt_qt.lab.ladder import LevelPlayer
from uttt_qt.lab.match import Entrant, play_match, random_openings
from uttt_qt.rules import Rules

GAMES = 400

if __name__ == "__main__":
    for level in (Level.BEGINNER, Level.EASY, Level.MEDIUM, Level.HARD):
        options = {"Level": level.value, "Seed": "16", "Hash": "2"}
        with closing(UgiProgram([sys.argv[1], "engine"], options)) as released:
            now, then = Entrant("now", LevelPlayer(level, 14), ""), Entrant("1.0", released, "")
            standing = play_match(now, then, random_openings(Rules(), 0, 0), GAMES)
        print(f"{level.value}: {standing.describe()}", flush=True)
