"""Does a fresh and longer search agree with the book's move, in positions picked at random?"""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor

from uttt_qt.engine import book
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Position, parse_position
from uttt_qt.rules.symmetry import twins_of

CLOSE = 0.03


def shortfall(position: Position, nodes: int) -> float:
    """It sees a mirror image that none of the book's searches did."""
    listed = book.book_ranking(position)
    assert listed
    own = twins_of(position, listed.best.move)
    lines = analyse(Engine(256), position, Limits(nodes=nodes), view=7, rank_all=True).lines
    return lines[0].score.chance - next(it.score.chance for it in lines if it.move in own)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("positions", 200), ("nodes", 30_000_000), ("seed", 1), ("threads", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    rows = [
        (row, rules) for rules in book.RULES for row in book.read_book(book.book_path(rules)).rows
    ]
    chosen = [
        parse_position(*each) for each in random.Random(args.seed).sample(rows, args.positions)
    ]
    with ThreadPoolExecutor(args.threads) as pool:
        gaps = list(pool.map(shortfall, chosen, [args.nodes] * len(chosen)))
    print(f"{sum(gap <= CLOSE for gap in gaps)} of {len(gaps)} are within 3 points")
    print(f"mean {100 * sum(gaps) / len(gaps):.2f}, largest {100 * max(gaps):.1f}")
