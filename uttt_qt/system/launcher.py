"""How to start another copy of this program, installed or frozen."""

import sys
from pathlib import Path


def own_command(*arguments: str) -> list[str]:
    if not getattr(sys, "frozen", False):
        # -P keeps a folder named uttt_qt in the current directory from being run instead.
        return [sys.executable, "-P", "-m", "uttt_qt", *arguments]
    # The windowed program has no standard streams on Windows; its console twin does.
    program = Path(sys.executable)
    return [str(program.with_name("uttt" + program.suffix)), *arguments]
