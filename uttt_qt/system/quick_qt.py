"""Loads PySide without two aids for developers that would delay every first paint."""

import builtins
import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# It writes .pyi files, and PySide compiles it from source on each import.
_STUB_WRITER = "shibokensupport.signature.lib.pyi_generator"


def import_qt() -> None:
    empty = ModuleType(_STUB_WRITER)
    empty.__spec__ = ModuleSpec(_STUB_WRITER, None)
    sys.modules.setdefault(_STUB_WRITER, empty)
    # PySide replaces `import` to support `__feature__`, which we do not use, and from then on
    # reads the source of every module that is imported.
    plain_import = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
