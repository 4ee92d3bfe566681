import os
import random
import sys

import pytest

from uttt_qt.engine import engine as engine_module
from uttt_qt.engine import threads
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.play import engine_jobs
from uttt_qt.rules import Position


def result_of(qtbot, work):
    service, results = engine_jobs.EngineService(), []
    engine_jobs.JobSlot(service, results.append).start(
        lambda engine, *_unused: work(engine), results.append
    )
    qtbot.waitUntil(lambda: bool(results), timeout=60_000)
    service.shut_down()
    return results[0]


def test_the_windows_engine_uses_half_the_cores_except_below_master(qtbot, monkeypatch):
    started = []

    def note_start(work):
        started.append(work)
        return threads.start_thread(work)

    def helpers_by_level(engine):
        counts = []
        for level in Level:
            started.clear()
            choose_move(engine, Position(), level, random.Random(0), limits=Limits(depth=5))
            counts.append(len(started))
        return counts

    monkeypatch.setattr(engine_jobs, "half_the_cores", lambda: 3)
    monkeypatch.setattr(engine_module, "start_thread", note_start)
    assert result_of(qtbot, helpers_by_level) == [0] * (len(Level) - 1) + [2]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a thread's priority so")
def test_a_job_gives_way_to_the_window(qtbot, monkeypatch):
    own = os.nice(0)
    monkeypatch.setattr(threads, "_LINUX_NICENESS", own + 1)
    assert (result_of(qtbot, lambda _engine: os.nice(0)), os.nice(0)) == (min(own + 1, 19), own)
