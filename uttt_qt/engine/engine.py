"""The engine's Python face. The first engine made loads the kernel."""

import contextlib
import functools
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from uttt_qt.engine import network
from uttt_qt.engine.features import HEADS, RULE, SENT_STATUS, STATUSES
from uttt_qt.engine.kernel.state import (
    AGES,
    BUCKET_BYTES,
    CLAIM_SLOTS,
    LINE_BYTES,
    NETWORK_FIELDS,
    Struct,
    aligned_zeros,
)
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.native import calls
from uttt_qt.engine.network import HIDDEN, ROW_SHIFT, WIDTH, Weights
from uttt_qt.engine.scores import Report
from uttt_qt.engine.searcher import Searcher
from uttt_qt.engine.threads import lower_priority, start_thread
from uttt_qt.errors import IllegalMoveError
from uttt_qt.i18n import _
from uttt_qt.rules import Move, Position

DEFAULT_TABLE_MEGABYTES = 16
# The first depths pass so fast that reporting them would cost more than searching them.
_QUIET_SECONDS = 0.05


def prepare_network(weights: Weights) -> Struct:
    """Lay the weights out for the kernel. Any number of searches can share the result."""
    net = aligned_zeros(1, NETWORK_FIELDS)[0]
    net["inputs"], net["ones"] = weights.inputs, 1
    rounded = (weights.inputs[SENT_STATUS:].astype(np.int32) + (1 << ROW_SHIFT - 1)) >> ROW_SHIFT
    net["sent_status_rows"] = rounded[: RULE - SENT_STATUS].reshape(9, STATUSES, WIDTH)
    net["rule_rows"] = rounded[RULE - SENT_STATUS :]
    net["hidden"] = weights.hidden.reshape(HEADS, -1, 4, HIDDEN).swapaxes(2, 3).reshape(HEADS, -1)
    net["hidden_bias"] = weights.hidden_bias
    net["output"] = weights.output
    net["output_bias"] = weights.output_bias
    calls.fill_rows(net)
    return net


@functools.cache
def load_network(path: Path = network.SHIPPED) -> Struct:
    return prepare_network(network.load_weights(path))


class Engine:
    """One search at a time, on the calling thread, without the GIL. The table outlives it.

    A search uses `threads` in all. The further ones give way to other work if it `is_polite`.
    """

    def __init__(
        self,
        megabytes: int = DEFAULT_TABLE_MEGABYTES,
        net: Struct = None,
        *,
        threads: int = 1,
        is_polite: bool = True,
    ) -> None:
        self.net = load_network() if net is None else net
        self._threads, self._is_polite = threads, is_polite
        self._memory = aligned_zeros(megabytes << 20, np.dtype(np.uint8))
        self._memory.fill(0)  # The system would otherwise hand out each page during a search.
        self._claims = np.zeros(CLAIM_SLOTS, np.int64)
        self._stop = StopFlag()
        self._searchers = [self._new_searcher()]
        self.state = self._searchers[0].state
        # The last search's position, and the move that it chose.
        self._played: tuple[Position, Move] | None = None

    def _new_searcher(self) -> Searcher:
        searcher, memo_bytes = Searcher(self.net), len(self._memory) // 4
        state, address = searcher.state, self._memory.ctypes.data
        state["memo_address"], state["memo_lines"] = address, memo_bytes // LINE_BYTES
        state["table_address"] = address + memo_bytes
        state["table_buckets"] = (len(self._memory) - memo_bytes) // BUCKET_BYTES
        state["stop_address"] = self._stop.address
        return searcher

    def forget(self) -> None:
        """Empty the table, so that the next search does not depend on earlier ones."""
        if self.state["age"] >= AGES // 2:
            self._memory.fill(0)
            self.state["age"] = 0
        self.state["salt"], self._played = secrets.randbits(63), None
        for searcher in self._searchers:
            searcher.state["corrections"] = 0

    def go_on_to(self, position: Position) -> None:
        """Forget, unless the last search's move, and at most one reply, lead to this position."""
        if self._played:
            before, move = self._played
            after = before.play(move)
            replies = (each for each in after.legal_moves if position.mark_at(each) is not None)
            if position == after or position in map(after.play, replies):
                return
        self.forget()

    def set_position(self, position: Position) -> None:
        self._searchers[0].set_position(position)

    def evaluate(self, position: Position) -> int:
        """The network's own opinion, without search."""
        self.set_position(position)
        return calls.evaluate(self.state, self.net, 0)

    def perft(self, position: Position, depth: int, stop: StopFlag | None = None) -> int | None:
        """The number of move sequences of this length, or None if it was stopped."""
        if depth == 0 or position.outcome:
            return int(depth == 0)
        self.set_position(position)
        self.state["stopped"] = False
        with self._watching(stop, None):
            count = calls.perft(self.state, self.net, 0, depth)
        return None if self.state["stopped"] else count

    def search(
        self,
        position: Position,
        limits: Limits,
        *,
        stop: StopFlag | None = None,
        moves: Sequence[Move] | None = None,
        bias: Mapping[Move, int] | None = None,
        rank_all: bool = False,
        threads: int | None = None,
        on_depth: Callable[[Report], None] | None = None,
    ) -> Report:
        """Find the best of `moves` (all legal ones by default), or with `rank_all` score each.

        `bias` adds points to moves when choosing among them; reported scores leave it out.
        `threads` replaces the engine's own number. Several divide a node limit between them, and
        do not repeat themselves exactly.
        """
        started = time.perf_counter()
        if position.outcome:
            raise IllegalMoveError(_("The game is over."))
        for move in moves or ():
            position.check(move)
        main, *helpers = team = self._team(threads or self._threads)
        share = replace(limits, nodes=limits.nodes and limits.nodes // len(team))

        def report(searcher: Searcher) -> Report:
            lines, nodes = searcher.lines(rank_all), sum(each.nodes for each in team)
            return Report(lines, searcher.depth, nodes, time.perf_counter() - started)

        def assist(helper: Searcher) -> None:
            if self._is_polite:
                lower_priority()
            # Half of the helpers search the depths that the main thread steps over.
            for _step in helper.steps(share, rank_all, team.index(helper) % 2):
                pass
            if helper.state["solved"]:
                self._stop.interrupt()

        with self._watching(stop, limits.seconds):
            for searcher in team:
                searcher.begin(position, moves, bias or {})
            with self._helped_by([functools.partial(assist, helper) for helper in helpers]):
                for _step in main.steps(share, rank_all, lead=0):
                    if on_depth and time.perf_counter() - started > _QUIET_SECONDS:
                        on_depth(report(main))

        def standing(searcher: Searcher) -> tuple[bool, bool, int]:
            return bool(searcher.state["solved"]), searcher.has_proof, searcher.depth

        found = report(max(team, key=standing))
        self._played = position, found.best.move
        return found

    def _team(self, size: int) -> list[Searcher]:
        self._searchers += [self._new_searcher() for _more in range(size - len(self._searchers))]
        team = self._searchers[: max(1, size)]
        for searcher in team:
            searcher.state["age"], searcher.state["salt"] = self.state["age"], self.state["salt"]
            searcher.state["claims_address"] = self._claims.ctypes.data if size > 1 else 0
        return team

    @contextlib.contextmanager
    def _helped_by(self, tasks: Sequence[Callable[[], None]]) -> Iterator[None]:
        running = []
        try:
            # Where the system refuses a thread, the search makes do with fewer.
            with contextlib.suppress(RuntimeError):
                for task in tasks:
                    running.append(start_thread(task))
            yield
        finally:
            if running:
                self._stop.interrupt()
            for thread in running:
                thread.join()

    @contextlib.contextmanager
    def _watching(self, stop: StopFlag | None, seconds: float | None) -> Iterator[None]:
        self._stop = stop or StopFlag()
        self._stop.rearm()
        for searcher in self._searchers:
            searcher.state["stop_address"] = self._stop.address
        if seconds == 0:
            self._stop.interrupt()
        if not seconds:
            yield
            return
        deadline = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._stop.interrupt)
        deadline.start()
        try:
            yield
        finally:
            deadline.cancel()
            deadline.join()
