"""A move puts down a mark and sends the opponent. This finds out which of the two did the harm."""

from dataclasses import replace
from typing import TYPE_CHECKING

from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Position

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

BUDGET = Limits(nodes=25_000)


def blame(
    engine: "Engine", position: Position, worse: Line, better: Line, stop: StopFlag | None
) -> float:
    """The share of the loss, from 0 to 1, that is due to where the worse move sends.

    It searches two positions that no move reaches: each move's mark with the other's sending.
    """
    after, instead = position.play(worse.move), position.play(better.move)
    loss = better.score.chance - worse.score.chance
    if after.outcome or instead.outcome or after.required == instead.required or loss <= 0:
        return 0

    def chance(marks: Position, board: int | None) -> float:
        crossed = replace(marks, required=board if board in marks.open_boards else None)
        return 1 - analyse(engine, crossed, BUDGET, stop=stop).best.score.chance

    for_sending_well = chance(after, instead.required) - chance(instead, after.required)
    return min(1, max(0, 0.5 + for_sending_well / loss / 2))
