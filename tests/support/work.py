"""Counts work in calls, which unlike time is the same on every machine."""

import sys


def calls_made_by(work):
    count = 0

    def note(*_frame):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count
