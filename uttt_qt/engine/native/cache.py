"""Where a kernel that was compiled from source is kept between launches."""

import contextlib
import hashlib
import sys
from importlib import metadata
from pathlib import Path

from uttt_qt.engine.native import host
from uttt_qt.system.folders import cache_folder, write_atomically

_PACKAGE = Path(__file__).resolve().parents[2]
# Whatever shapes the machine code. Other modules' constants and tables are compiled into it.
SOURCES = (
    "engine/kernel/*.py",
    "engine/native/calls.py",
    "engine/native/compiler.py",
    "engine/native/host.py",
    "engine/features.py",
    "engine/network.py",
    "engine/patterns.py",
    "engine/scores.py",
    "rules/grid.py",
)
_TOOLS = ("numba", "llvmlite", "numpy")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def kernel_file() -> Path:
    """Named after the sources, the tools and the processor, so that none can be out of date."""
    circumstances = (sys.platform, sys.version, *map(metadata.version, _TOOLS), *host.processor())
    digest = hashlib.sha256(repr(circumstances).encode())
    for pattern in SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return cache_folder() / f"kernel-{digest.hexdigest()[:16]}.bin"


def _checksum(path: Path, machine_code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + machine_code).digest()


def read(path: Path) -> bytes | None:
    """None if it is missing or damaged: damaged machine code would crash every launch."""
    with contextlib.suppress(OSError):
        data = path.read_bytes()
        checksum, machine_code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, machine_code):
            return machine_code
    return None


def write(path: Path, machine_code: bytes) -> None:
    """A full or read-only disk costs the next launch a compilation, and no more."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _checksum(path, machine_code) + machine_code)
