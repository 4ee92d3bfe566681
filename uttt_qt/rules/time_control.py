"""Whole-game clocks: each side's time and increment, in the tags and comments that PGN has."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from uttt_qt.rules.terms import Mark

TIME_CONTROL_TAG = "TimeControl"
CLOCK_TAGS = (TIME_CONTROL_TAG, "XTimeControl", "OTimeControl")
# The number of events played, and the seconds that the side to move had when the game was paused.
TIME_LEFT_TAG = "TimeLeft"
_CLK = re.compile(r"\s?\[%clk\s{1,9}(\d{1,3}):(\d{1,2}):(\d{1,2}(?:\.\d{1,6})?)\s{0,9}\]")


class TimeControl(NamedTuple):
    """In seconds. The increment is added after each move."""

    base: int
    increment: int = 0

    def __str__(self) -> str:
        return f"{self.base}+{self.increment}"


def parse_time_control(text: str) -> TimeControl | None:
    """None for no clock, and for PGN's other forms, which the app does not keep time by."""
    match = re.fullmatch(r"([1-9][0-9]{0,5})(?:\+([0-9]{1,4}))?", text.strip())
    return TimeControl(int(match[1]), int(match[2] or 0)) if match else None


def time_controls(tags: Mapping[str, str]) -> dict[Mark, TimeControl]:
    """Of the sides that have a clock."""
    both = tags.get(TIME_CONTROL_TAG, "")
    stated = {m: parse_time_control(tags.get(f"{m.name}{TIME_CONTROL_TAG}", both)) for m in Mark}
    return {mark: control for mark, control in stated.items() if control}


def clock_tags(controls: Mapping[Mark, TimeControl]) -> dict[str, str]:
    if controls and controls.get(Mark.X) == controls.get(Mark.O):
        return {TIME_CONTROL_TAG: str(controls[Mark.X])}
    return {f"{mark.name}{TIME_CONTROL_TAG}": str(each) for mark, each in controls.items()}


def take_clock(comment: str) -> tuple[str, float | None]:
    """A comment without its `%clk`, and the seconds in that."""
    match = _CLK.search(comment)
    if not match:
        return comment, None
    rest = comment[: match.start()] + comment[match.end() :]
    return rest.strip(), round(int(match[1]) * 3600 + int(match[2]) * 60 + float(match[3]), 1)


def format_clock(seconds: float) -> str:
    whole, tenths = divmod(round(seconds * 10), 10)
    fraction = f".{tenths}" if tenths else ""
    return f"[%clk {whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}{fraction}]"
