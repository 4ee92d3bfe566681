"""Gets PySide going sooner: parts of its start-up are put off, and others run beside it."""

import builtins
import contextlib
import ctypes
import importlib
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

from uttt_qt.system.preflight import BASE_LIBRARIES, X11_LIBRARIES

# PySide compiles these from source at every launch, some 30 ms before the first paint. They
# describe its signatures, for type stubs and for the message of a wrong call. `mapping` cannot
# wait: PySide's C++ reads its names directly, and aborts without them.
_RARELY_USED = {
    f"shibokensupport/signature/{name}.py"
    for name in ("errorhandler", "layout", "parser", "lib/enum_sig", "lib/pyi_generator")
}
_ON_FIRST_USE = """
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    del globals()["__getattr__"]
    exec(compile({source!r}, {filename!r}, "exec"), globals())
    return getattr(__import__("sys").modules[__name__], name)
"""


def import_pyside() -> None:
    plain_import, plain_compile = builtins.__import__, builtins.compile

    def compile_or_put_off(source: Any, filename: Any, *args: Any, **options: Any) -> Any:
        if filename in _RARELY_USED:
            source = _ON_FIRST_USE.format(source=source, filename=filename)
        return plain_compile(source, filename, *args, **options)

    builtins.compile = compile_or_put_off
    try:
        importlib.import_module("PySide6.QtCore")
    finally:
        builtins.compile = plain_compile
        # PySide replaces `import` to support `__feature__`, which we do not use, and from then on
        # reads the source of every module that is imported.
        builtins.__import__ = plain_import


@contextlib.contextmanager
def reading_fonts_meanwhile() -> Iterator[None]:
    """On Linux, another core loads the system's libraries and its list of fonts for Qt.

    Qt's own libraries are left alone: it takes the thread that first uses it for the main one.
    """

    def load() -> None:
        if sys.platform == "linux":
            with contextlib.suppress(OSError, AttributeError):
                ctypes.CDLL("libfontconfig.so.1").FcInit()
                for name in BASE_LIBRARIES | X11_LIBRARIES:
                    # Unlike CDLL, a call through ctypes lets go of the GIL.
                    ctypes.CDLL(None).dlopen(name.encode(), os.RTLD_NOW)

    thread = threading.Thread(target=load)
    thread.start()
    try:
        yield
    finally:
        thread.join()
