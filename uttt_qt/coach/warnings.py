"""What a move gives away in plain sight, by the rules alone. "Look again?" and lessons say it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from uttt_qt.coach.pictures import Picture, picture_of
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.variation import Variation, can_take_a_board, is_inviting, winning_moves
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.rules import Move, Position
from uttt_qt.rules.position import takes_board
from uttt_qt.rules.symmetry import twins_of

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

# A few hundredths of a second, so that it is done before a player has chosen.
BUDGET = Limits(nodes=60_000)
# A gift is well spent if it beats every move without it by this many points: at even, about 3%.
_WELL_SPENT = 30


class Oversight(NamedTuple):
    reason: Reason
    picture: Picture


def rank_moves(engine: "Engine", position: Position, stop: StopFlag | None) -> dict[Move, int]:
    lines = analyse(engine, position, BUDGET, stop=stop, rank_all=True).lines
    return {twin: line.score.value for line in lines for twin in twins_of(position, line.move)}


def oversight(
    position: Position, move: Move, worth: Mapping[Move, int] | None = None
) -> Oversight | None:
    """The worst thing that this move gives away and another does not.

    With the `worth` of each move, a board or a free choice that is well spent goes unmentioned.
    """
    own = Variation(position, [move])
    after = own.after
    wins = winning_moves(position)
    if wins and move not in wins:
        missed = own.claim(Why.MISSED_WIN)
        return _seen(position, Variation(position, wins[:1]).with_rows(missed, 0), wins[0])

    def is_avoidable(gives: Callable[[Position], object], at_any_price: bool = False) -> bool:
        others = [each for each in position.legal_moves if not gives(position.play(each))]
        if worth and not at_any_price:
            others = [each for each in others if worth[move] - worth[each] < _WELL_SPENT]
        return bool(gives(after) and others)

    if is_avoidable(winning_moves, at_any_price=True):
        line = Variation(position, [move, winning_moves(after)[0]])
        return _seen(position, line.with_rows(line.claim(Why.ALLOWED_WIN, 1), 1))
    is_free = own.sends_to_closed(0)
    if is_avoidable(can_take_a_board):
        taking = next(reply for reply in after.legal_moves if takes_board(after, reply))
        line = Variation(position, [move, taking])
        gift = line.event(Why.GAVE_BOARD, 1)
        return _seen(position, line.claim(Why.GAVE_FREE_CHOICE, 1, None, gift) if is_free else gift)
    if is_free and is_avoidable(is_inviting):
        return _seen(position, own.claim(Why.GAVE_FREE_CHOICE))
    return None


def _seen(position: Position, reason: Reason, *better: Move) -> Oversight:
    return Oversight(reason, picture_of(position, reason, better))
