"""Kept for the tests that still import it. The cache is in `native/cache.py`."""


def is_compiled() -> bool:
    from uttt_qt.ai.native import cache

    return cache.kernel_file().exists()
