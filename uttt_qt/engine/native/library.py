"""Loads the kernel: an installer's library, or else what was compiled here from source."""

import contextlib
import ctypes
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.native import processors
from uttt_qt.errors import EngineError
from uttt_qt.i18n import _
from uttt_qt.system.assets import RESOURCES

BUNDLED = RESOURCES / "kernel"
SUFFIXES = {"linux": ".so", "win32": ".dll", "darwin": ".dylib"}
# -P keeps a folder named uttt_qt in the current directory from being run instead.
_COMPILER = (sys.executable, "-P", "-m", "uttt_qt.engine.native.compiler")
_POLL_SECONDS = 0.05


class Kernel(NamedTuple):
    name: str
    find: Callable[[str], int]


_loading = threading.Lock()
_loaded: Kernel | None = None


def load(
    stop: StopFlag | None = None, on_compile: Callable[[], None] = lambda: None
) -> Kernel | None:
    """Loads only once. If that takes a compilation, it says so first, and gives None if stopped."""
    global _loaded
    with _loading:
        try:
            _loaded = _loaded or _from_library() or _from_source(stop or StopFlag(), on_compile)
        except OSError as error:
            raise EngineError(_("The engine cannot be loaded: {cause}", cause=error)) from error
        return _loaded


def kernel() -> Kernel:
    loaded = load()
    assert loaded
    return loaded


def usable_libraries(folder: Path) -> list[Path]:
    """Those that this processor and this system can run, the best last."""
    usable, suffix = list(processors.ARM), SUFFIXES[sys.platform]
    if (baseline := folder / f"{processors.X86[0].name}{suffix}").exists():
        probe = ctypes.CDLL(str(baseline))
        usable = processors.usable(processors.ask(probe.uttt_cpuid, probe.uttt_xgetbv))
    return [folder / f"{processor.name}{suffix}" for processor in usable]


def _from_library() -> Kernel | None:
    if named := os.environ.get("UTTT_KERNEL"):
        path = Path(named).absolute()
    elif getattr(sys, "frozen", False):
        path = usable_libraries(BUNDLED)[-1]
    else:
        return None
    symbols = ctypes.CDLL(str(path))
    return Kernel(path.stem, lambda name: ctypes.cast(symbols[name], ctypes.c_void_p).value or 0)


def _from_source(stop: StopFlag, on_compile: Callable[[], None]) -> Kernel | None:
    from uttt_qt.engine.native import cache, host

    path = cache.kernel_file()
    if not (machine_code := cache.read(path)):
        on_compile()
        if not (machine_code := _compile(stop)):
            return None
        if path == cache.kernel_file():  # unless the sources changed meanwhile
            cache.write(path, machine_code)
    return Kernel("source", host.link(machine_code))


def _compile(stop: StopFlag) -> bytes | None:
    """In another process: compiling holds the GIL for seconds, and never gives its memory back."""
    # It must compile this very copy of the sources, whatever else is installed or set.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    search = filter(None, (str(Path(__file__).resolve().parents[3]), variables.get("PYTHONPATH")))
    variables["PYTHONPATH"] = os.pathsep.join(search)
    pipe = subprocess.PIPE
    with subprocess.Popen(_COMPILER, stdin=pipe, stdout=pipe, stderr=pipe, env=variables) as child:
        try:
            while not stop.is_set:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return _object_in(*child.communicate(timeout=_POLL_SECONDS))
            return None
        finally:
            child.kill()


def _object_in(printed: bytes, complaints: bytes) -> bytes:
    """Whatever else that Python prints must not pass for machine code."""
    if found := re.search(rb"^kernel ([0-9a-f]+)\r?\n", printed, re.MULTILINE):
        return bytes.fromhex(found[1].decode())
    *_earlier, cause = ["no result", *complaints.decode(errors="replace").strip().splitlines()]
    raise ChildProcessError(cause)
