"""How kernel functions are compiled: so that they need nothing of Python or Numba to run."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from uttt_qt.engine.kernel.state import NETWORK_FIELDS, SAMPLE, STATE_FIELDS

Function = TypeVar("Function", bound=Callable[..., Any])

STATE, NETWORK = numba.from_dtype(STATE_FIELDS), numba.from_dtype(NETWORK_FIELDS)
SAMPLES = numba.from_dtype(SAMPLE)[::1]

_OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}


def inlined(function: Function) -> Function:
    """A helper that is only called from other kernel functions."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def compiled(signature: Any, *, fastmath: bool = False) -> Callable[[Function], Function]:
    """A function that is compiled once, as its module is imported, whatever its callers pass."""
    decorator: Callable[[Function], Function] = numba.njit(signature, fastmath=fastmath, **_OPTIONS)
    return decorator
