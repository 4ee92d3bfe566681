"""Checks the engine's proofs, their moves and their lengths against an exhaustive search."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

from exhaustive import wins_within

from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import Line
from uttt_qt.lab.match import random_openings
from uttt_qt.rules import Position, Rules

EMPTY_CELLS = range(17, 28)
MOST_BOARDS_SHARE = 0.25
# From searches that are cut short to ones in which the solver takes part.
LEAST_NODES, MOST_NODES = 5_000, 1_000_000


def late_positions(engine: Engine, rng: random.Random) -> Iterator[Position]:
    """One position from each of many quick games."""
    while True:
        rules = Rules(most_boards=rng.random() < MOST_BOARDS_SHARE)
        position = next(random_openings(rules, 8, rng.getrandbits(30))).position
        empty = rng.choice(EMPTY_CELLS)
        while not position.outcome:
            if sum(position.empty_cells(board).bit_count() for board in range(9)) <= empty:
                yield position
                break
            position = position.play(engine.search(position, Limits(nodes=300)).best.move)


def is_true(position: Position, line: Line, known: dict[object, bool]) -> bool:
    def wins(*question: object) -> bool:
        if question not in known:
            known[question] = wins_within(*question)
        return known[question]

    mover, after, score = position.turn, position.play(line.move), line.score
    if score.wins_in:
        return wins(after, mover, 2 * score.wins_in - 1)
    if score.loses_in:
        return wins(position, mover.other, 2 * score.loses_in + 1)
    return not wins(position, mover) and not wins(after, mover.other)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000, help="how many must be proven")
    wanted = parser.parse_args().positions
    # The table is small and never emptied, so that entries are overwritten and fought over.
    player, engines = Engine(1), {threads: Engine(1, is_polite=False) for threads in (1, 2)}
    rng, counts = random.Random(0), {threads: Counter() for threads in engines}
    for position in late_positions(player, rng):
        nodes, known = round(LEAST_NODES * (MOST_NODES / LEAST_NODES) ** rng.random()), {}
        for threads, engine in engines.items():
            best = engine.search(position, Limits(nodes=nodes), threads=threads).best
            if best.score.proven:
                kind = (
                    "wins" if best.score.wins_in else "losses" if best.score.loses_in else "draws"
                )
                counts[threads].update(["proven", kind])
                counts[threads]["false"] += not is_true(position, best, known)
        if min(count["proven"] for count in counts.values()) >= wanted:
            break
    for threads, count in counts.items():
        print(f"threads {threads}:", ", ".join(f"{n} {kind}" for kind, n in sorted(count.items())))


if __name__ == "__main__":
    main()
