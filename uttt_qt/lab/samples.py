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
        ("most_boards", "u1"),
        ("target", "f4"),
        ("score", "i2"),
        ("half_points", "u1"),
        ("explored", "u1"),
    ],
    align=True,
)
Samples = NDArray[Any]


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
    if batch.dtype != SAMPLE:
        raise UtttError(f"{path} is not self-play data.")
    return batch
