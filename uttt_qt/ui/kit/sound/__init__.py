"""The game's sounds. Nothing is loaded, and no device opened, until one is played."""

import functools
from enum import Enum, auto
from typing import TYPE_CHECKING

from uttt_qt.rules import Mark, Move, Step
from uttt_qt.storage.settings import Settings

if TYPE_CHECKING:
    from uttt_qt.ui.kit.sound.device import Speaker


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


@functools.cache
def speaker() -> "Speaker":
    from uttt_qt.ui.kit.sound.device import Speaker

    return Speaker()


def play(sound: Sound, settings: Settings) -> None:
    if settings.sound and settings.volume:
        speaker().play(sound, settings.volume / 100)


def sound_of(step: Step) -> Sound:
    if step.cleared_boards:
        return Sound.CLEARING
    if not isinstance(step.event, Move):
        return Sound.REFUSED
    if step.won_board is not None:
        return Sound.BOARD_WON
    return Sound.MOVE_X if step.mover is Mark.X else Sound.MOVE_O
