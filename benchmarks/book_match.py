"""Master with the book against Master without, from the empty board."""

import argparse
import random

from uttt_qt.engine.book import SOUND_PLIES
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, book_move, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.lab.match import MatchScore
from uttt_qt.rules import Game, Mark, Position, Rules
from uttt_qt.rules.terms import points_for

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", nargs="*", default=[])
parser.add_argument("--games", type=int, default=500)
parser.add_argument("--nodes", type=int, default=120_000, help="for a move in the book's plies")
parser.add_argument("--later-nodes", type=int, default=120_000)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

rng, score = random.Random(args.seed), MatchScore()
engines = {has_book: Engine() for has_book in (True, False)}
for number in range(args.games):
    mark, game = list(Mark)[number % 2], Game(Position(rules=Rules.named(args.rules)))
    while not game.outcome:
        position, has_book = game.position, game.position.turn is mark
        limits = Limits(nodes=args.nodes if len(game.steps) <= SOUND_PLIES else args.later_nodes)
        report = has_book and book_move(position, rng)
        report = report or choose_move(
            engines[has_book], position, Level.MASTER, rng, limits=limits
        )
        game = game.play(report.best.move)
    score.points.append(points_for(mark, game.outcome))
print(score.describe())
