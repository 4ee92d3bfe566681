"""How the stated chances of a win, a draw and a loss compare with how fresh games end.

python benchmarks/calibration.py [--rules RULE...] [--games N] [--seed N]
"""

import argparse

import numpy as np

from uttt_qt.lab.calibrate import forecasts
from uttt_qt.rules import Rules
from uttt_qt.rules.house_rules import DRAW_RULES

BANDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=list(DRAW_RULES), default=[])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2, help="the shipped table was fitted with 1")
    args = parser.parse_args()
    seen = list(forecasts(Rules.named(args.rules), args.games, args.seed))
    games, results = np.array([(each.game, each.result) for each in seen]).T
    stated = np.array([each.stated.chances for each in seen]).T
    for name, points, said in zip(("win", "draw", "loss"), (1, 0.5, 0), stated, strict=True):
        gaps, bands = (results == points) - said, np.minimum(said * BANDS, BANDS - 1).astype(int)
        shown, mean = [], 0.0
        for band in (bands == number for number in np.unique(bands)):
            gap = gaps[band].mean()
            # A game's positions all end alike, so it is the games that are independent.
            by_game = np.bincount(games[band].astype(int), gaps[band] - gap)
            error = np.sqrt((by_game**2).sum()) / band.sum()
            shown.append(f"{said[band].mean():.0%} {100 * gap:+.1f} (±{100 * error:.1f})")
            mean += abs(gap) * band.mean()
        print(f"{name}: off by {100 * mean:.1f} points on average; by band: {', '.join(shown)}")


if __name__ == "__main__":
    main()
