"""How long a search may run, and how to end it early."""

import ctypes
from dataclasses import dataclass, field
from typing import TypeVar

Amount = TypeVar("Amount", int, float)


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """A search ends at the first of these that it reaches. With none, it ends when stopped."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    # The nodes that may go to finding a quicker win, once the result is proven.
    after_proof: int | None = field(default=None, repr=False)

    def within(self, other: "Limits") -> "Limits":
        """The tighter of each pair of limits."""
        return Limits(
            seconds=_least(self.seconds, other.seconds),
            nodes=_least(self.nodes, other.nodes),
            depth=_least(self.depth, other.depth),
            after_proof=_least(self.after_proof, other.after_proof),
        )


def _least(first: Amount | None, second: Amount | None) -> Amount | None:
    return min((limit for limit in (first, second) if limit is not None), default=None)


class StopFlag:
    """Set from any thread, it ends the searches it was given to within microseconds."""

    def __init__(self) -> None:
        self._cancelled = False
        # The kernel watches this byte, which a search's own deadline sets too.
        self._byte = ctypes.c_uint8(0)

    @property
    def is_set(self) -> bool:
        return self._cancelled

    @property
    def address(self) -> int:
        return ctypes.addressof(self._byte)

    def set(self) -> None:
        self._cancelled = True
        self._byte.value = 1

    def interrupt(self) -> None:
        """End the search that is running now, but not later ones."""
        self._byte.value = 1

    def rearm(self) -> None:
        self._byte.value = 0
        if self._cancelled:
            self._byte.value = 1
