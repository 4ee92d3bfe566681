"""Each sound as a few struck notes, like those of a wooden xylophone."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from uttt_qt.ui.kit.sound.names import Sound

RATE = 44_100
Wave = NDArray[np.float32]
_PEAK = 0.5
_ATTACK_SECONDS = 0.004
# A bar's overtone lies two octaves up, and dies away sooner than its note.
_OVERTONE, _OVERTONE_SHARE = 4, 0.18


class Tone(NamedTuple):
    """`pitch` counts semitones from middle C; `start` and `length` are in seconds."""

    pitch: float
    start: float = 0
    length: float = 0.16
    strength: float = 1


def _run(pitches: list[float], apart: float, ring: float, strength: float = 0.7) -> list[Tone]:
    """Notes one after another, the last left ringing."""
    lengths = [ring / 2] * (len(pitches) - 1) + [ring]
    notes = enumerate(zip(pitches, lengths, strict=True))
    return [Tone(pitch, place * apart, length, strength) for place, (pitch, length) in notes]


NOTES = {
    Sound.MOVE_X: [Tone(12, strength=0.7)],
    Sound.MOVE_O: [Tone(7, strength=0.7)],
    Sound.BOARD_WON: _run([12, 16, 19], 0.06, 0.35),
    Sound.CLEARING: _run([26, 24, 21, 19, 16, 14], 0.045, 0.25, 0.45),
    Sound.TICK: [Tone(28, length=0.05, strength=0.45)],
    Sound.REFUSED: _run([-3, -4], 0.08, 0.16),
    Sound.WIN: [*_run([12, 16, 19, 24], 0.11, 0.8), Tone(28, 0.33, 0.8, 0.3)],
    Sound.LOSS: _run([10, 7, 3], 0.17, 0.6, 0.55),
    Sound.DRAW: _run([14, 14], 0.18, 0.5, 0.55),
    Sound.FRIEND: _run([21, 26], 0.13, 0.5, 0.6),
}


def _struck(note: Tone) -> Wave:
    time = np.arange(round(note.length * RATE)) / RATE
    turn, left = 2 * np.pi * 261.63 * 2 ** (note.pitch / 12) * time, 1 - time / note.length
    ring = np.sin(turn) * left**3 + _OVERTONE_SHARE * np.sin(_OVERTONE * turn) * left**12
    attack = np.minimum(1, time / _ATTACK_SECONDS)
    return np.asarray(note.strength * _PEAK * attack * ring, np.float32)


@functools.cache
def wave_of(sound: Sound) -> Wave:
    parts = [(round(note.start * RATE), _struck(note)) for note in NOTES[sound]]
    wave = np.zeros(max(start + len(part) for start, part in parts), np.float32)
    for start, part in parts:
        wave[start : start + len(part)] += part
    return wave
