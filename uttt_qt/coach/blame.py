"""Finds what did the harm, by searching positions from which one thing has been taken away."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Mark, Move, Position
from uttt_qt.rules.terms import points_for

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

BUDGET = Limits(nodes=80_000)
_OF_THE_MARK = (
    Why.WEAK_CELL,
    Why.LEFT_LINES_OPEN,
    Why.MINOR_BOARD,
    Why.DEAD_BOARD,
    Why.TOOK_TOO_SOON,
)


class Blame:
    """A move puts down a mark and sends the opponent. Either may be why it is the `worse`."""

    def __init__(
        self, engine: "Engine", position: Position, worse: Line, better: Line, stop: StopFlag | None
    ) -> None:
        self._engine, self._stop, self._position = engine, stop, position
        self._worse, self._better = worse, better
        self._loss = better.score.chance - worse.score.chance

    @property
    def of_sending(self) -> float:
        """The share of the loss, from 0 to 1, that is due to where the worse move sends."""
        if self._loss <= 0 or not self._crossed:
            return 0
        sent_well, marked_well = self._crossed
        return min(1, max(0, 0.5 + (sent_well - marked_well) / self._loss / 2))

    def of(self, reason: Reason) -> float:
        """The share of the loss that goes when what the reason names is taken away."""
        if self._loss <= 0:
            return 0
        if reason.rows and not reason.is_of_sending:
            changed = without_rows(self._position, reason)
            if changed == self._position:
                return 0
            moves = (self._worse.move, self._better.move)
            worse, better = (self._chance(changed.play(move)) for move in moves)
        elif self._crossed:
            worse, better = self._crossed[reason.why in _OF_THE_MARK], self._better.score.chance
        else:
            # Both moves send to the same place, so only the mark can matter.
            return float(reason.why in _OF_THE_MARK)
        return 1 - (better - worse) / self._loss

    @cached_property
    def _crossed(self) -> tuple[float, float] | None:
        """The chances of the worse mark with the better sending, and of the reverse."""
        after, instead = (self._position.play(line.move) for line in (self._worse, self._better))
        if after.outcome or instead.outcome or after.required == instead.required:
            return None
        return self._chance(_sent(after, instead)), self._chance(_sent(instead, after))

    def _chance(self, after: Position) -> float:
        """For the side that has just moved."""
        if outcome := after.outcome:
            return points_for(after.turn.other, outcome)
        return 1 - analyse(self._engine, after, BUDGET, stop=self._stop).best.score.chance


def _sent(marks: Position, like: Position) -> Position:
    return replace(marks, required=like.required if like.required in marks.open_boards else None)


def without_rows(position: Position, reason: Reason) -> Position:
    """With one mark less in each of the reason's rows that has any."""
    cells, gone = {mark: list(position.cells_of(mark)) for mark in Mark}, set[Move]()
    for row in reason.rows:
        held = [(move, mark) for move in row if (mark := position.mark_at(move))]
        if held and gone.isdisjoint(row):
            move, mark = held[0]
            cells[mark][move.board] ^= 1 << move.cell
            gone.add(move)
    return replace(position, x_cells=tuple(cells[Mark.X]), o_cells=tuple(cells[Mark.O]))
