"""How the chances that the engine states compare with how its own games against itself end."""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator

from uttt_qt.ai.engine import Engine
from uttt_qt.ai.levels import Level, choose_move
from uttt_qt.ai.limits import Limits
from uttt_qt.ai.scores import Score
from uttt_qt.lab.match import random_openings
from uttt_qt.rules import Rules

BANDS = 5


def statements(rules: Rules, games: int, nodes: int, seed: int) -> Iterator[tuple[Score, float]]:
    """Each score that is not a proof, with the points that its side went on to take."""
    engine, rng, limits = Engine(), random.Random(seed), Limits(nodes=nodes)
    openings = random_openings(rules, 4, seed)
    for _game in range(games):
        position, stated = next(openings).position, []
        while not (outcome := position.outcome):
            best = choose_move(engine, position, Level.MASTER, rng, limits=limits).best
            if not best.score.proven:
                stated.append((position.turn, best.score))
            position = position.play(best.move)
        for mover, score in stated:
            yield score, 0.5 if outcome.winner is None else float(outcome.winner is mover)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="under each of two sets of rules")
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    bands: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    for name, rules in (("standard", Rules()), ("most-boards", Rules(most_boards=True))):
        for score, points in statements(rules, args.games, args.nodes, args.seed):
            for group in (name, "both"):
                bands[group, min(int(score.chance * BANDS), BANDS - 1)].append(
                    (score.chance, points)
                )
    for (group, _band), pairs in sorted(bands.items()):
        said, scored = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"{group}: stated {said:.1%}, scored {scored:.1%} ({len(pairs)} positions)")


if __name__ == "__main__":
    main()
