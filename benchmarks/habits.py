"""How each counted level errs, on the same positions, as judged by a far deeper search."""

import random
import statistics

from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import LADDER, Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import takes_board
from uttt_qt.rules.symmetry import twins_of

GAMES, JUDGE, BLUNDER = 30, Limits(nodes=200_000), 0.25


def gives_board(position: Position, move: Move) -> bool:
    after = position.play(move)
    return any(takes_board(after, reply) for reply in after.legal_moves)


def main() -> None:
    engine, rng, chances = Engine(2), random.Random(1), {}
    for _game in range(GAMES):
        position = Position()
        while not position.outcome:
            lines = analyse(engine, position, JUDGE, rank_all=True).lines
            chances[position] = {
                twin: line.score.chance for line in lines for twin in twins_of(position, line.move)
            }
            position = position.play(choose_move(engine, position, Level.LEVEL_6, rng).best.move)
    for level in LADDER[:-1]:
        losses, greedy, careless = [], [], []
        for position, worth in chances.items():
            best = max(worth, key=worth.__getitem__)
            move = choose_move(engine, position, level, rng).best.move
            losses.append(worth[best] - worth[move])
            for habit, seen in ((takes_board, greedy), (gives_board, careless)):
                if not habit(position, best) and any(habit(position, other) for other in worth):
                    seen.append(habit(position, move))
        print(
            f"{level.value}: takes a board that it should leave {statistics.fmean(greedy):.0%}, "
            f"offers one {statistics.fmean(careless):.0%}, loses {statistics.fmean(losses):.1%} "
            f"a move, blunders {statistics.fmean(loss >= BLUNDER for loss in losses):.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
