"""Command-line parsing that reports bad input in one line."""

import argparse
import contextlib
import os
import re
import sys
from collections.abc import Callable
from typing import NoReturn

from uttt_qt.errors import excerpt


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


class CommandLineEchoes:
    """macOS hands each word of the command line, even the script, back as a file to open."""

    def __init__(self) -> None:
        self._words = {*sys.orig_argv[1:], *sys.argv}

    def take(self, file: str) -> bool:
        """Whether this is such an echo. The same file may be opened in earnest afterwards."""
        path = os.path.realpath(file)
        echoed = {word for word in self._words if os.path.realpath(word) == path}
        self._words -= echoed
        return bool(echoed)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(
                f"expected a whole number from {least} to {most}, not '{excerpt(text)}'"
            )
        return int(text)

    return parse


def fraction(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not '{excerpt(text)}'")
