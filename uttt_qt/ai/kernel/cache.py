"""Where the compiled kernel is kept between launches."""

import functools
import hashlib
import sys
from pathlib import Path

from uttt_qt import __version__
from uttt_qt.system.folders import cache_folder

_KERNEL = Path(__file__).resolve().parent
# Modules outside this folder whose constants and tables are compiled into the kernel.
_COMPILED_IN = ("../patterns.py", "../features.py", "../network.py", "../scores.py")


@functools.cache
def kernel_cache() -> Path:
    """A folder named after every source: Numba alone misses a change in a callee's file."""
    digest = hashlib.sha256(f"{__version__} {sys.version} {_KERNEL}".encode(errors="replace"))
    for source in [*sorted(_KERNEL.glob("*.py")), *(_KERNEL / name for name in _COMPILED_IN)]:
        digest.update(source.read_bytes())
    return cache_folder() / f"kernel-{digest.hexdigest()[:16]}"


def is_compiled() -> bool:
    return (kernel_cache() / "complete").exists()


def mark_compiled() -> None:
    (kernel_cache() / "complete").touch()
