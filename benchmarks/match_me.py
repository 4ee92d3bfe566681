"""Outside opponents start as new players under Match me. How even are their games 10 to 100?"""

import argparse
import statistics
from collections import Counter

from uttt_qt.engine.levels import LADDER
from uttt_qt.lab.contestants import Contestant, open_contestant
from uttt_qt.lab.ladder import LevelPlayer
from uttt_qt.lab.match import Entrant, play_game
from uttt_qt.players.glicko import Rating, after_game
from uttt_qt.players.level_ratings import even_match, level_rating
from uttt_qt.rules import Game, Mark, Move, Rules
from uttt_qt.rules.position import takes_board
from uttt_qt.rules.terms import points_for

OPPONENTS = ("grabber", "openspiel:30", "openspiel:200", "openspiel:1500", "openspiel:10000")
GAMES, FIRST_COUNTED = 100, 10


class Grabber(Contestant):
    """Takes a board if it can, else blocks a line if it can, else plays at random."""

    def choose(self, game: Game, limit: str) -> Move:
        now = game.position
        for mark in (now.turn, now.turn.other):
            if moves := [m for m in now.legal_moves if takes_board(now, m, mark)]:
                return self._rng.choice(moves)
        return super().choose(game, limit)


def career(name: str, seed: int) -> str:
    contestant = Grabber(seed) if name == "grabber" else open_contestant(name, Rules(), seed)
    player, rating = Entrant(name, contestant, ""), Rating(level_rating(LADDER[0]))
    computers = {level: Entrant(level.value, LevelPlayer(level, seed), "") for level in LADDER}
    points, met = [], []
    for number in range(GAMES):
        level, mark = even_match(rating.value), list(Mark)[number % 2]
        sides = (player, computers[level])
        outcome = play_game(Game(), *(sides if mark is Mark.X else sides[::-1])).outcome
        assert outcome
        points.append(points_for(mark, outcome))
        met.append(level.value)
        rating = after_game(rating, level_rating(level), points[-1])
    score = statistics.fmean(points[FIRST_COUNTED - 1 :])
    return f"{name}: {score:.1%}, rated {rating.value:.0f}, met {Counter(met).most_common(3)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", default=OPPONENTS)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for opponent in args.opponents:
        print(career(opponent, args.seed), flush=True)
