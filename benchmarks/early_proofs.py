"""How many positions, 32 plies into strong games under the standard rules, one second proves.

python benchmarks/early_proofs.py [ENGINE...]    each a UGI command; by default this checkout's
"""

import argparse
import random
import shlex
import subprocess
from collections import Counter

from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Position, format_position
from uttt_qt.system.launcher import own_command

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


def result(command: list[str], position: Position, threads: int) -> str:
    script = (
        f"setoption name Threads value {threads}\nisready\n"
        f"position fen {format_position(position)}\ngo movetime 1000\nuginewgame\nquit\n"
    )
    said = subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout
    return "draws" if "proven draw" in said else "decided" if " mate " in said else "open"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", type=shlex.split, default=[own_command("engine")])
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    engine, counts = Engine(), [Counter() for _command in args.engines]
    for seed in range(args.seed, args.seed + args.positions):
        position = strong_position(engine, seed)
        # They take turns, since a machine's speed varies.
        for command, count in zip(args.engines, counts, strict=True):
            count[result(command, position, args.threads)] += 1
    for command, count in zip(args.engines, counts, strict=True):
        proven = args.positions - count["open"]
        print(f"{shlex.join(command)}: {proven} of {args.positions} proven, {count['draws']} draws")


if __name__ == "__main__":
    main()
