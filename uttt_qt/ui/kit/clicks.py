"""Tells a double click from the second half of one whose first half changed the screen."""

import time

from PySide6.QtGui import QGuiApplication


class FirstClick:
    def __init__(self) -> None:
        self._at = -float("inf")

    def note(self) -> None:
        self._at = time.monotonic()

    @property
    def was_here(self) -> bool:
        # Twice the interval: the first click may have taken a while to answer.
        longest = 2 * QGuiApplication.styleHints().mouseDoubleClickInterval() / 1000
        return time.monotonic() - self._at < longest
