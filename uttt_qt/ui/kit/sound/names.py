"""Which sounds there are, and which one a move makes."""

from enum import Enum, auto

from uttt_qt.rules import Mark, Move, Step


class Sound(Enum):
    MOVE_X = auto()
    MOVE_O = auto()
    BOARD_WON = auto()
    CLEARING = auto()
    TICK = auto()
    REFUSED = auto()
    WIN = auto()
    LOSS = auto()
    DRAW = auto()
    FRIEND = auto()


def sound_of(step: Step) -> Sound:
    if step.cleared_boards:
        return Sound.CLEARING
    if not isinstance(step.event, Move):
        return Sound.REFUSED
    if step.won_board is not None:
        return Sound.BOARD_WON
    return Sound.MOVE_X if step.mover is Mark.X else Sound.MOVE_O
