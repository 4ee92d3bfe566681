"""Confirms the bundled puzzles by exhaustive search, which shares nothing with their miner."""

import argparse
import csv
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from exhaustive import new_memory, wins_within

from uttt_qt.rules import Move, Position, parse_event, parse_position
from uttt_qt.system.assets import RESOURCES


def read_rows(path: Path = RESOURCES / "puzzles.tsv") -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def faults_of(row: dict[str, str]) -> Iterator[str]:
    position, line = parse_position(row["position"]), [*map(parse_event, row["solution"].split())]
    if len(line) % 2 == 0:
        yield "it ends with a reply"
    solver, check = position.turn, {"win": _win_faults, "draw": _draw_faults}[row["goal"]]
    wins = partial(wins_within, known=new_memory())
    for number, move in enumerate(line):
        if position.turn is solver:
            faults = check(wins, position, move, len(line) - number)
            yield from (f"{move}: {fault}" for fault in faults)
        position = position.play(move)
    if row["goal"] == "win" and not (position.outcome and position.outcome.winner is solver):
        yield "it does not end in a win"


def _win_faults(
    wins: Callable[..., bool], position: Position, move: Move, plies: int
) -> Iterator[str]:
    """If each step wins in exactly the plies that are left, each reply is a longest defence."""
    solver = position.turn
    if not wins(position.play(move), solver, plies - 1):
        yield "a defence lasts longer"
    if plies > 1:
        if wins(position, solver, plies - 2):
            yield "there is a shorter win"
        if any(wins(after, solver) for after in _instead(position, move)):
            yield "another move wins too"


def _draw_faults(
    wins: Callable[..., bool], position: Position, move: Move, _plies: int
) -> Iterator[str]:
    solver = position.turn
    if wins(position, solver) or wins(position.play(move), solver.other):
        yield "it is no draw"
    if not all(wins(after, solver.other) for after in _instead(position, move)):
        yield "another move holds too"


def _instead(position: Position, move: Move) -> list[Position]:
    return [position.play(other) for other in position.legal_moves if other != move]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=RESOURCES / "puzzles.tsv")
    rows, faulty = read_rows(parser.parse_args().file), 0
    for row in rows:
        if faults := list(faults_of(row)):
            faulty += 1
            print(row["position"], *faults, sep="\n  ", flush=True)
    print(f"{len(rows) - faulty} of {len(rows)} confirmed in {time.process_time():.0f} s")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
