"""Imports PySide, and puts off the parts of its start-up that a game does not need."""

import builtins
import importlib
from typing import Any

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
