"""How many positions, 32 plies into strong games under the standard rules, a second proves."""

import argparse
import random
from collections import Counter

from uttt_qt.ai.engine import Engine
from uttt_qt.ai.levels import Level, choose_move
from uttt_qt.ai.limits import Limits
from uttt_qt.rules import Position

PLIES = 32
PLAY = Limits(nodes=100_000)


def strong_position(engine: Engine, seed: int) -> Position:
    """Master plays both sides from the empty board. It varies its own first moves."""
    rng, position = random.Random(seed), Position()
    engine.forget()
    for _ply in range(PLIES):
        best = choose_move(engine, position, Level.MASTER, rng, limits=PLAY).best
        position = position.play(best.move)
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    engine, results = Engine(), Counter()
    for position in [strong_position(engine, seed) for seed in range(args.positions)]:
        engine.forget()
        score = engine.search(position, Limits(seconds=1), threads=args.threads).best.score
        results["draws" if score.is_proven_draw else "decided" if score.proven else "open"] += 1
    proven = args.positions - results["open"]
    print(f"{proven} of {args.positions} proven, {results['draws']} of them draws")


if __name__ == "__main__":
    main()
