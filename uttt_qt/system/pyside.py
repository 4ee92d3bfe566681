"""Gets PySide going sooner: parts of its start-up are put off, and others run beside it."""

import builtins
import contextlib
import ctypes
import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from uttt_qt.system.preflight import BASE_LIBRARIES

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
_IMPORTED_BY_PYSIDE = ("inspect", "zipfile", "tempfile", "textwrap", "base64")
# Each brings in the libraries that it needs.
_LIBRARIES = (
    ("shiboken6", "Shiboken.abi3.so"),
    ("PySide6", "QtWidgets.abi3.so"),
    ("PySide6", "QtCore.abi3.so"),
    ("PySide6", "Qt/lib/libQt6XcbQpa.so.6"),
    ("PySide6", "Qt/lib/libQt6Svg.so.6"),
)
# What a frozen app has to tell Qt before it is used.
ONCE_IMPORTED: list[Callable[[], object]] = []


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
    while ONCE_IMPORTED:
        ONCE_IMPORTED.pop()()


def load_qt_while_importing(modules: Sequence[str]) -> None:
    """On Linux, load Qt's libraries and the list of fonts while another core imports these.

    None of them may use Qt, which takes the thread that first does so for the main one.
    """

    def import_modules() -> None:
        for name in (*_IMPORTED_BY_PYSIDE, *modules):
            # An import that fails here fails again where it is needed, and is reported there.
            with contextlib.suppress(Exception):
                importlib.import_module(name)

    if sys.platform != "linux":
        return
    thread = threading.Thread(target=import_modules)
    # Without a spare thread, or a library, starting up only takes longer.
    with contextlib.suppress(OSError, AttributeError, RuntimeError):
        thread.start()
        # Unlike CDLL, a call through ctypes lets go of the GIL.
        load = ctypes.CDLL(None).dlopen
        load(b"libfontconfig.so.1", os.RTLD_NOW)
        ctypes.CDLL("libfontconfig.so.1").FcInit()
        for package, file in _LIBRARIES:
            if (spec := importlib.util.find_spec(package)) and spec.origin:
                load(os.fsencode(Path(spec.origin).parent / file), os.RTLD_NOW)
        for name in BASE_LIBRARIES:
            load(name.encode(), os.RTLD_NOW)
    if thread.is_alive():
        thread.join()
