"""Plays pairs of levels with the head start that the app offers them.

python benchmarks/head_starts.py [GAMES [SEED [WEAKER:STRONGER...]]]
"""

import statistics
import sys

from uttt_qt.engine.levels import Level
from uttt_qt.lab.ladder import LevelPlayer
from uttt_qt.lab.match import Entrant, play_game
from uttt_qt.players.handicaps import boards_and_marks, head_start
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.rules import Game, Mark
from uttt_qt.rules.terms import points_for

PAIRS = (
    "level-2:level-3",
    "medium:level-10",
    "beginner:easy",
    "easy:medium",
    "level-7:hard",
    "beginner:medium",
    "easy:hard",
    "beginner:hard",
    "level-2:level-9",
    "level-3:level-11",
    "level-3:medium",
    "level-5:hard",
    "level-5:level-9",
    "level-6:level-10",
    "beginner:level-10",
    "easy:level-7",
    "level-2:hard",
    "level-9:hard",
    "level-11:level-13",
    "level-10:level-11",
)


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    # The head starts were measured with seeds under a million.
    seed = 10**6 * (int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    for place, pair in enumerate(sys.argv[3:] or PAIRS):
        levels = [Level(name) for name in pair.split(":")]
        given = head_start(*map(level_rating, levels))
        start = Game(given.handicap.position) if given else Game()
        x, o = (
            Entrant(level.value, LevelPlayer(level, seed + 100 * place + level.number), "")
            for level in levels
        )
        outcomes = [play_game(start, x, o).outcome for _game in range(games)]
        score = statistics.fmean(points_for(Mark.X, each) for each in outcomes if each)
        boards, marks = boards_and_marks(start.start)
        gap = level_rating(levels[1]) - level_rating(levels[0])
        print(f"{pair}, {gap} apart: boards {boards}, marks {marks}, score {score:.1%}", flush=True)


if __name__ == "__main__":
    main()
