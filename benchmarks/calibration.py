"""How the chances that the engine states compare with how its own games against itself end."""

import random
import statistics
from collections import defaultdict

from uttt_qt.ai.engine import Engine
from uttt_qt.ai.levels import Level, choose_move
from uttt_qt.ai.limits import Limits
from uttt_qt.lab.match import random_openings
from uttt_qt.rules import Mark, Rules

GAMES, NODES, BANDS = 300, 5000, 5


def main() -> None:
    engine, rng = Engine(), random.Random(0)
    bands: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for rules in (Rules(), Rules(most_boards=True)):
        openings, x_points = random_openings(rules, 4, seed=1), []
        for _game in range(GAMES):
            position, stated = next(openings).position, []
            while not (outcome := position.outcome):
                best = choose_move(
                    engine, position, Level.MASTER, rng, limits=Limits(nodes=NODES)
                ).best
                if not best.score.proven:
                    stated.append((position.turn, best.score.chance))
                position = position.play(best.move)
            points = {
                mark: 0.5 if outcome.winner is None else outcome.winner is mark for mark in Mark
            }
            x_points.append(points[Mark.X])
            for mover, chance in stated:
                bands[int(chance * BANDS)].append((chance, points[mover]))
        print(f"X scores {statistics.fmean(x_points):.0%} with rules {rules.draw_rules}")
    for _band, pairs in sorted(bands.items()):
        said, scored = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"stated {said:.0%}, scored {scored:.0%} ({len(pairs)} positions)")


if __name__ == "__main__":
    main()
