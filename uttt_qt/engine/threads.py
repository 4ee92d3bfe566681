"""Threads that can hold the engine, and how many of them to search with."""

import contextlib
import ctypes
import os
import sys
import threading
from collections.abc import Callable

# Loading the kernel overflows the 512 KiB that macOS gives a thread. Unused pages cost nothing.
STACK_BYTES = 16 << 20
MOST_THREADS = 64
_LINUX_NICENESS = 10
_WINDOWS_BELOW_NORMAL = -1
_MACOS_UTILITY = 0x11
# The stack size is one setting for the whole process.
_STARTING = threading.Lock()


def half_the_cores() -> int:
    """As many threads as may search beside a window, and at least one."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores // 2, MOST_THREADS))


def start_thread(work: Callable[[], None]) -> threading.Thread:
    """Start a thread with a large stack. Raises RuntimeError if the system has no room for it."""
    thread = threading.Thread(target=work, daemon=True)
    with _STARTING:
        usual = threading.stack_size(STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread


def lower_priority() -> None:
    """Let the calling thread give way to others, for the rest of its life."""
    if sys.platform == "linux":
        # Here niceness belongs to the thread. A sandbox may forbid changing it.
        with contextlib.suppress(OSError):
            os.nice(max(0, _LINUX_NICENESS - os.nice(0)))
    elif sys.platform == "win32":
        this_thread = ctypes.c_void_p(-2)
        ctypes.windll.kernel32.SetThreadPriority(this_thread, _WINDOWS_BELOW_NORMAL)
    elif sys.platform == "darwin":
        ctypes.CDLL(None).pthread_set_qos_class_self_np(_MACOS_UTILITY, 0)
