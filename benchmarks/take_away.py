"""Takes away what each reason names, and sees whether the loss goes with it.

The coach does the same to choose a reason. This takes another mark of each row than the coach
does, and searches for longer and from another side. As a control, it also takes away a mark of the
opponent's from a board that the reason is not about.

python benchmarks/take_away.py [--cases N] [--seed N]
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

from verdicts import play

from uttt_qt.coach.judge import judge
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.verdicts import ERRORS, Verdict
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import LADDER
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Mark, Move, Position

LEVELS = LADDER[:10]
GLANCE, SEARCH, VIEW = Limits(nodes=8000), Limits(nodes=400_000), 5
# A reason is common if it has this share of the errors.
COMMON = 0.05
OF_THE_MARK = {"weak-cell", "left-lines-open", "minor-board", "dead-board", "took-too-soon"}
NO_FEATURE = {"worse-chances", "allowed-forced-win", "missed-forced-win", "lost-game"}


def chance(engine: Engine, after: Position, limits: Limits = SEARCH) -> float:
    """For the side that has just moved."""
    if outcome := after.outcome:
        return {None: 0.5, after.turn: 0}.get(outcome.winner, 1)
    return 1 - analyse(engine, after, limits, view=VIEW).best.score.chance


def errors(engine: Engine, seed: int) -> Iterator[tuple[Position, Verdict]]:
    """A glance picks the moves that are worth the coach's time."""
    rng = random.Random(seed)
    for _game in count():
        game = play(engine, rng, rng.choice(LEVELS), rng.choice(LEVELS))
        positions = [game.position_after(index) for index in range(len(game.steps) + 1)]
        chances = [chance(engine, each, GLANCE) for each in positions]
        for position, move, (before, after) in zip(
            positions, game.events, pairwise(chances), strict=False
        ):
            is_suspect = isinstance(move, Move) and 1 - before - after > 0.07
            if is_suspect and (verdict := judge(engine, position, move)).grade in ERRORS:
                yield position, verdict


def without(position: Position, cells: set[Move]) -> Position:
    def kept(mark: Mark) -> tuple[int, ...]:
        gone = [sum(1 << each.cell for each in cells if each.board == board) for board in range(9)]
        return tuple(own & ~lost for own, lost in zip(position.cells_of(mark), gone, strict=True))

    return replace(position, x_cells=kept(Mark.X), o_cells=kept(Mark.O))


def loss_in(engine: Engine, position: Position, verdict: Verdict) -> float:
    best, played = (position.play(line.move) for line in (verdict.best, verdict.played))
    return chance(engine, best) - chance(engine, played)


def loss_without_the_feature(engine: Engine, position: Position, verdict: Verdict) -> float:
    reason, gone = verdict.reason.feature, set[Move]()
    for row in () if reason.is_of_sending else reason.rows:
        if gone.isdisjoint(row):
            gone.update([cell for cell in row if position.mark_at(cell)][-1:])
    if gone:
        return loss_in(engine, without(position, gone), verdict)
    best, played = (position.play(line.move) for line in (verdict.best, verdict.played))
    marks, sent = (best, played) if reason.why.value in OF_THE_MARK else (played, best)
    crossed = replace(marks, required=sent.required if sent.required in marks.open_boards else None)
    return chance(engine, best) - chance(engine, crossed)


def bystanders(position: Position, verdict: Verdict) -> list[Move]:
    moves = (verdict.played.move, verdict.best.move)
    named = {verdict.reason.feature.board, *(place for move in moves for place in move)}
    cells = (Move(board, cell) for board in position.open_boards for cell in range(9))
    return [
        each
        for each in cells
        if each.board not in named and position.mark_at(each) is position.turn.other
    ]


def main(cases: int, seed: int) -> None:
    engine, rng = Engine(), random.Random(seed)
    seen, tried, passed, resent = (Counter[str]() for _count in range(4))
    control = Counter[bool]()
    for position, verdict in errors(engine, seed):
        reason = verdict.reason
        code = (reason if reason.why is Why.WORSE_CHANCES else reason.feature).why.value
        seen[code] += 1
        if tried[code] < cases and code not in NO_FEATURE:
            tried[code] += 1
            passed[code] += loss_without_the_feature(engine, position, verdict) < verdict.loss / 2
            resent[code] += reason.feature.is_of_sending
        if control.total() < 2 * cases and (others := bystanders(position, verdict)):
            changed = without(position, {rng.choice(others)})
            control[loss_in(engine, changed, verdict) < verdict.loss / 2] += 1
        if seen.total() % 100 == 0:
            print(f"{seen.total()} errors so far", file=sys.stderr, flush=True)
        common = (each for each, n in seen.items() if n >= COMMON * seen.total())
        if all(seen[each] >= cases for each in common):
            break
    print(f"Of {seen.total()} errors:")
    for code, number in seen.most_common():
        share = number / seen.total()
        print(
            f"{code}: {share:.1%}, most of the loss goes in {passed[code]} of {tried[code]}", end=""
        )
        print(f", {resent[code]} of them tested by sending elsewhere" if resent[code] else "")
    print(f"Control: in {control[True]} of {control.total()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100, help="for each common reason")
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
