"""Standard input, for a program that goes on working while it waits for a line."""

import os
import sys
from typing import TextIO


def private_input() -> TextIO:
    """On Windows a library that looks at standard input as it loads waits for any pending read.

    NumPy does, and would hang on a thread until the next line came. So it is shown nothing.
    """
    if sys.platform != "win32" or sys.stdin is not sys.__stdin__ or sys.stdin.isatty():
        return sys.stdin
    lines = os.fdopen(os.dup(0), encoding=sys.stdin.encoding, errors="replace")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return lines
