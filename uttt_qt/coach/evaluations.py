"""One figure for each position: the best founded that any search has given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from uttt_qt.engine import book
from uttt_qt.engine.scores import Line, Report, Score
from uttt_qt.rules import Position
from uttt_qt.rules.symmetry import twins_of


class Evaluation(NamedTuple):
    """A position's best line, the depth that found it, and the nodes that it had."""

    best: Line
    depth: int = 0
    effort: float = 0

    def outranks(self, other: "Evaluation") -> bool:
        """A proof gives way only to that of a quicker win."""
        own, known = self.best.score, other.best.score
        if known.proven:
            return own.proven and abs(own.value) > abs(known.value)
        return own.proven or self.effort > other.effort


def evaluation_of(ranking: Report) -> Evaluation:
    """A move's draw is the position's only once no other move can do better."""
    best = ranking.best
    if best.score.is_proven_draw and not all(line.score.proven for line in ranking.lines):
        best = replace(best, score=Score(0, draw=1))
    # A search for the best move alone spends about half its nodes on it.
    return Evaluation(best, ranking.depth, ranking.nodes * min(1, 2 / len(ranking.lines)))


def evaluation_after(listed: Line) -> Evaluation:
    """Of the position after a move that leaves the book. It had its share of that search."""
    reply, *continuation = listed.continuation
    score = replace(listed.score, value=-listed.score.value)
    return Evaluation(Line(reply, score, tuple(continuation)), effort=book.NODES / 9)


def in_the_light_of(best: Line, position: Position, ranked: Sequence[Line]) -> list[Line]:
    """A ranking's lines, led by a better founded one, which no estimate among them then beats."""
    same = twins_of(position, best.move)
    ceiling = replace(best.score, proven=best.score.loses_in is not None)

    def capped(line: Line) -> Line:
        is_over = line.score.value > ceiling.value and not line.score.proven
        return replace(line, score=ceiling) if is_over else line

    return [best, *(capped(line) for line in ranked if line.move not in same)]


class Evaluations(dict[Position, Evaluation]):
    def offer(self, position: Position, evaluation: Evaluation) -> None:
        if position not in self or evaluation.outranks(self[position]):
            self[position] = evaluation
