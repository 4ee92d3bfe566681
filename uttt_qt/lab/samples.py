"""Training positions on disk: a folder of NumPy files, each one batch of self-play games."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from uttt_qt.errors import UtttError
from uttt_qt.system.folders import write_atomically

# Everything is as the side to move sees it. `target` runs from 0 (lost) to 1 (won), `half_points`
# is how the game ended, and `explored` marks a position whose best move was not the one played.
SAMPLE = np.dtype(
    [
        ("patterns", "u2", (9,)),
        ("required", "u1"),
        ("rules", "u1"),
        ("target", "f4"),
        ("score", "i2"),
        ("half_points", "u1"),
        ("explored", "u1"),
    ],
    align=True,
)
Samples = NDArray[Any]
# The bits of `rules`.
MOST_BOARDS, CLEAR_BOARD, CLEAR_ALL = 1, 2, 4


def save_samples(samples: Samples, path: Path) -> None:
    buffer = io.BytesIO()
    np.save(buffer, samples)
    write_atomically(path, buffer.getvalue())


def load_samples(folders: Iterable[Path]) -> Samples:
    batches = []
    for folder in folders:
        paths = sorted(folder.glob("*.npy"))
        if not paths:
            raise UtttError(f"{folder} holds no self-play data.")
        batches += [_load(path) for path in paths]
    return np.concatenate(batches)


def _load(path: Path) -> Samples:
    try:
        batch: Samples = np.load(path)
    except (ValueError, EOFError) as error:
        raise UtttError(f"{path} is damaged; delete it and run self-play again.") from error
    # Release 1.0 knew only the first bit of `rules`, and named the field after it.
    fields = [("rules", x[1]) if x[0] == "most_boards" else x for x in batch.dtype.descr]
    if fields != SAMPLE.descr:
        raise UtttError(f"{path} is not self-play data.")
    return batch.view(SAMPLE)
