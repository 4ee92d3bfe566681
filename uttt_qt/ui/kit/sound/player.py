"""Plays a sound as the options say. No library is loaded, and no device opened, until then."""

import functools

from uttt_qt.options import Settings
from uttt_qt.ui.kit.sound.device import Speaker
from uttt_qt.ui.kit.sound.names import Sound


@functools.cache
def speaker() -> Speaker:
    return Speaker()


def play(sound: Sound, settings: Settings) -> None:
    if settings.sound and settings.volume:
        speaker().play(sound, settings.volume / 100)
