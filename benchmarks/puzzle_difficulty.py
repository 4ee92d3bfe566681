"""How often the engine's weaker levels find every move of a puzzle, by its stated difficulty."""

import random
from itertools import groupby

from uttt_qt.coach.puzzles.bundled import Puzzle, bundled_puzzles
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import Level, choose_move

LEVELS = (Level.BEGINNER, Level.EASY, Level.MEDIUM)


def solves(engine: Engine, level: Level, puzzle: Puzzle, rng: random.Random) -> bool:
    position = puzzle.position
    for number, move in enumerate(puzzle.solution):
        if number % 2 == 0:
            chosen = choose_move(engine, position, level, rng).best.move
            if chosen != move:
                outcome = position.play(chosen).outcome
                return bool(outcome and outcome.winner)
        position = position.play(move)
    return True


def main() -> None:
    engine, rng = Engine(1), random.Random(0)
    print("difficulty", "puzzles", *(level.value for level in LEVELS), sep="\t")
    for difficulty, group in groupby(bundled_puzzles(), lambda puzzle: puzzle.difficulty):
        puzzles = list(group)
        counts = (sum(solves(engine, level, each, rng) for each in puzzles) for level in LEVELS)
        print(difficulty, len(puzzles), *(f"{n / len(puzzles):.0%}" for n in counts), sep="\t")


if __name__ == "__main__":
    main()
