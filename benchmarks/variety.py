"""How many different games each level plays against an opponent that never varies."""

import random

from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Game, Mark

GAMES = 20
# Games that differ this early are different games, so the count is a lower bound.
PLIES = 12


def opening(level: Level, side: Mark, player: Engine, opponent: Engine, seed: int) -> Game:
    game, rng = Game(), random.Random(seed)
    player.forget()
    while len(game.steps) < PLIES:
        if game.position.turn is side:
            report = choose_move(player, game.position, level, rng)
        else:
            opponent.forget()
            report = opponent.search(game.position, Limits(depth=6))
        game = game.play(report.best.move)
    return game


if __name__ == "__main__":
    engines = Engine(), Engine(1)
    for each in Level:
        for mark in Mark:
            games = {opening(each, mark, *engines, seed) for seed in range(GAMES)}
            print(f"{each.value} as {mark.name}: {len(games)} of {GAMES} differ", flush=True)
