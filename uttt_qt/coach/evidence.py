"""Searches around a move until it is clear whether it lost anything."""

from functools import partial
from typing import TYPE_CHECKING

from uttt_qt.coach.evaluations import Evaluation, Evaluations, evaluation_after, evaluation_of
from uttt_qt.coach.lines import last_move, leading_to, with_whole_win
from uttt_qt.coach.looks import Comparison, are_enough, needs_a_second_opinion, show_a_fault
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.book import book_line, book_ranking
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import count_empty
from uttt_qt.rules.symmetry import twins, twins_of

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# The nodes of each search in a move's first look, its second, and so on.
LOOKS = (100_000, 400_000, 1_200_000, 2_400_000)
_AFTER_A_PROOF = 20_000
# The opening's figures settle sooner, so with more empty cells than this a search is half as long.
_CALM_CELLS = 69
# The last look is for proofs. Where none is in reach it only breaks a tie, and is no long one.
_PROVABLE_CELLS = 46


class Evidence:
    """`known` gathers the best founded evaluation of each position that is looked at.

    Each look sees the board from another side. The third and later ones share an `allowance` of
    nodes. Once it is spent, they are brief, and are taken only for a second opinion. What the book
    has is not searched.
    """

    def __init__(
        self, engine: "Engine", known: Evaluations, stop: StopFlag | None, allowance: float
    ) -> None:
        self._engine, self.known, self._stop, self._allowance = engine, known, stop, allowance
        self._searched: dict[tuple[Position, int], Line] = {}
        self._looks: dict[tuple[Position, Move], list[Comparison]] = {}
        self._refuted: dict[Position, Line] = {}

    def evaluation(self, position: Position) -> Evaluation:
        self._best(position, 0)
        return self.known[position]

    def has_examined(self, position: Position, move: Move) -> bool:
        return (position, move) in self._looks

    def examine(self, position: Position, move: Move) -> None:
        """Take the looks that are called for. Done again, it repeats no search."""
        same = twins_of(position, move)
        looks: list[Comparison] = []
        for level in range(len(LOOKS)):
            played = self._played(position, move, level)
            best = self._best(position, level)
            looks.append(
                Comparison(count_empty(position), best.score, played.score, best.move in same)
            )
            best_founded = self._best_founded(position, move)
            if are_enough(looks, best_founded) or len(same) == len(position.legal_moves):
                break
            can_look_on = self._allowance >= LOOKS[-2] or (position, level + 1) in self._searched
            if level and not (can_look_on or needs_a_second_opinion(looks, best_founded)):
                break
        self._looks[position, move] = looks

    def is_at_fault(self, position: Position, move: Move) -> bool:
        return show_a_fault(self._looks[position, move], self._best_founded(position, move))

    def _best_founded(self, position: Position, move: Move) -> Comparison:
        if (after := position.play(move)).outcome:
            played = last_move(position, move)
        else:
            played = leading_to(move, self.known[after].best)
        return Comparison(count_empty(position), self.known[position].best.score, played.score)

    def _played(self, position: Position, move: Move, level: int) -> Line:
        after = position.play(move)
        if after.outcome:
            line = last_move(position, move)
        elif (listed := book_line(position, move)) and not book_ranking(after):
            line = listed
            self.known.offer(after, evaluation_after(listed))
        else:
            line = leading_to(move, self._best(after, level))
        # A proof holds for the position before, too.
        if line.score.loses_in is not None:
            self._refuted[position] = line
        if line.score.wins_in or (line.score.proven and len(position.legal_moves) == 1):
            self._best(position, 0)
            self.known.offer(position, Evaluation(line))
        return line

    def _best(self, position: Position, level: int) -> Line:
        known = self.known.get(position)
        if known and known.best.score.proven:
            return known.best
        if (position, level) not in self._searched:
            found = self._search(position, level)
            self._searched[position, level] = found.best
            self.known.offer(position, found)
        return self._searched[position, level]

    def _search(self, position: Position, level: int) -> Evaluation:
        if listed := book_ranking(position):
            return evaluation_of(listed)
        refuted = self._refuted.get(position)
        groups = twins(position).values()
        moves = [group[0] for group in groups if not (refuted and refuted.move in group)]
        if refuted and not moves:
            return Evaluation(refuted)
        cells = count_empty(position)
        is_brief = self._allowance < LOOKS[level] or (level > 2 and cells > _PROVABLE_CELLS)
        nodes = LOOKS[min(level, 1) if is_brief else level] // (2 if cells > _CALM_CELLS else 1)
        limits = Limits(nodes=nodes, after_proof=_AFTER_A_PROOF)
        report = analyse(
            self._engine,
            position,
            limits,
            view=level,
            stop=self._stop,
            moves=moves,
            refine=partial(with_whole_win, self._engine, self._stop),
        )
        self._allowance -= report.nodes * (level > 1)
        if refuted and refuted.score.value > report.best.score.value:
            return Evaluation(refuted)  # The others lose sooner.
        return Evaluation(report.best, report.depth, report.nodes)
