"""Training positions on disk: a folder of NumPy files, each one batch of self-play games."""

import io
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from uttt_qt.engine.kernel.state import SAMPLE, Samples
from uttt_qt.errors import UtttError
from uttt_qt.system.folders import write_atomically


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
