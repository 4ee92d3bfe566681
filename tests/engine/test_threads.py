import os
import sys
import threading

import numba
import numpy as np
import pytest

from uttt_qt.engine import engine as engine_module
from uttt_qt.engine import threads
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.kernel import table
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import WIN
from uttt_qt.rules import Position


def test_an_entry_torn_between_two_writes_matches_neither():
    bucket_of, probe, store = map(
        numba.njit, (table.bucket_of.py_func, table.probe.py_func, table.store.py_func)
    )
    engine, keys = Engine(1), (1 << 40 | 5, 1 << 40 | 6)
    words = engine._memory.view(np.int64)
    first = (bucket_of(engine.state, keys[0]) - words.ctypes.data) // 8
    written = []
    for key, score in zip(keys, (10, WIN - 9), strict=True):
        engine.forget()
        store(engine.state, key, 0, 0, 5, table.EXACTLY, score)
        assert probe(engine.state, key) != table.MISSING
        written.append(words[first : first + 2].copy())
    for one, other in (written, written[::-1]):
        words[first : first + 2] = one[0], other[1]
        assert [probe(engine.state, key) for key in keys] == [table.MISSING] * 2


def test_a_stop_ends_every_thread(engine):
    before, stop, counts = threading.active_count(), StopFlag(), []

    def stop_soon(_report):
        counts.append(threading.active_count())
        stop.set()

    report = engine.search(Position(), Limits(), stop=stop, threads=3, on_depth=stop_soon)
    assert report.best.move in Position().legal_moves
    assert counts[0] == before + 2
    assert threading.active_count() == before


def test_helpers_leave_the_stop_flag_usable(engine):
    stop = StopFlag()
    for _search in range(2):
        assert engine.search(Position(), Limits(depth=9), stop=stop, threads=2).depth == 9
    assert not stop.is_set


def test_a_search_goes_on_without_the_threads_that_are_refused(engine, monkeypatch):
    def refuse(_work):
        raise RuntimeError

    monkeypatch.setattr(engine_module, "start_thread", refuse)
    assert engine.search(Position(), Limits(depth=7), threads=4).depth == 7


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a thread's priority so")
@pytest.mark.parametrize("is_polite", [True, False])
def test_only_a_polite_engines_helpers_give_way(monkeypatch, is_polite):
    own, seen = os.nice(0), []

    def start_and_watch(work):
        return threads.start_thread(lambda: (work(), seen.append(os.nice(0))))

    monkeypatch.setattr(engine_module, "start_thread", start_and_watch)
    monkeypatch.setattr(threads, "_LINUX_NICENESS", own + 1)
    Engine(1, is_polite=is_polite).search(Position(), Limits(depth=3), threads=2)
    assert (seen, os.nice(0)) == ([min(own + is_polite, 19)], own)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the count comes from another call")
@pytest.mark.parametrize(("cores", "half"), [(1, 1), (2, 1), (7, 3), (16, 8), (500, 64)])
def test_half_the_cores(monkeypatch, cores, half):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: set(range(cores)))
    assert threads.half_the_cores() == half
