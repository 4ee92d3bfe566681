"""How kernel functions are compiled: without the GIL or reference counts, and cached on disk."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from uttt_qt.ai.kernel.cache import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged cache or a full disk costs a compilation, never the computer opponent."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # The folder's name vouches for the sources. Numba would stamp a frozen app's cache with
        # its executable, and the window and the process that compiles for it have different ones.
        self._cache_file._source_stamp = kernel_cache().name

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Numba's own method first imports every implementation it has, SciPy's included.
            # Cached code needs none of them, and they cost 60 MB and half a second.
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


def inlined(function: Function) -> Function:
    """A helper that is only called from other kernel functions."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def compiled(signature: Any) -> Callable[[Function], Function]:
    """Compile, or load from the cache, as the module is imported.

    The signature is required: without one, a cached caller of a recursive function crashes.
    """

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(**_OPTIONS)(function)
        numba.config.CACHE_DIR = str(kernel_cache())
        with contextlib.suppress(RuntimeError):  # no folder can be written to
            dispatcher._cache = _ForgivingCache(function)
        with numba.core.typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return decorate
