"""How much of a game clock to spend on one move. Times are in milliseconds."""

_MOVES_TO_PLAN_FOR = 18
_SHARE_OF_INCREMENT = 0.8
# On a busy machine any move can be late by a time slice or two, however brief its search.
_RESERVE = 60
_LATE_BY = 3


def time_for_move(left: int, increment: int, moves_to_go: int | None) -> float:
    spare = left - _RESERVE
    share = spare / (moves_to_go or _MOVES_TO_PLAN_FOR) + increment * _SHARE_OF_INCREMENT
    return max(0, min(spare / 2, share) - _LATE_BY)
