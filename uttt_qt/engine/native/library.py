"""Loads the kernel: an installer's library, or else what was compiled here from source."""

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
# The compiler prints about 140 steps. Its last stage prints none, and takes as long as 20.
_STEPS = 160

OnProgress = Callable[[float], None]


class Kernel(NamedTuple):
    name: str
    find: Callable[[str], int]


_loading = threading.Lock()
_loaded: Kernel | None = None


def load(
    stop: StopFlag | None = None, on_compile: OnProgress = lambda _share: None
) -> Kernel | None:
    """Loads only once. A compilation reports the share that is done, and gives None if stopped."""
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


def _from_source(stop: StopFlag, on_compile: OnProgress) -> Kernel | None:
    from uttt_qt.engine.native import cache, host

    path = cache.kernel_file()
    if not (machine_code := cache.read(path)):
        if not (machine_code := _compile(stop, on_compile)):
            return None
        if path == cache.kernel_file():  # unless the sources changed meanwhile
            cache.write(path, machine_code)
    return Kernel("source", host.link(machine_code))


def _compile(stop: StopFlag, on_progress: OnProgress) -> bytes | None:
    """In another process: compiling holds the GIL for seconds, and never gives its memory back."""
    # It must compile this very copy of the sources, whatever else is installed or set.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    search = filter(None, (str(Path(__file__).resolve().parents[3]), variables.get("PYTHONPATH")))
    variables["PYTHONPATH"] = os.pathsep.join(search)
    pipe, both = subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(
        _COMPILER, stdin=pipe, stdout=pipe, stderr=both, env=variables, errors="replace"
    ) as child:
        lines: list[str] = []
        reader = threading.Thread(target=lines.extend, args=(child.stdout,))
        reader.start()
        while reader.is_alive() and not stop.is_set:
            on_progress(min(len(lines) / _STEPS, 0.99))
            reader.join(_POLL_SECONDS)
        child.kill()
        reader.join()
    return None if stop.is_set else _object_in(lines)


def _object_in(lines: list[str]) -> bytes:
    """Whatever else that Python prints must not pass for machine code."""
    if found := re.search(r"^kernel ([0-9a-f]+)\n", "".join(lines), re.MULTILINE):
        return bytes.fromhex(found[1])
    *_earlier, cause = ["no result", *(line for line in map(str.strip, lines) if line != "step")]
    raise ChildProcessError(cause)
