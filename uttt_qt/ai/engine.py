"""The engine's Python face. Importing it compiles the kernel, or loads it from the cache."""

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from uttt_qt.ai import network
from uttt_qt.ai.features import FREE
from uttt_qt.ai.kernel import board, cache, root, table
from uttt_qt.ai.kernel.evaluate import evaluate, prepare_network
from uttt_qt.ai.kernel.state import MOVER, Struct, aligned_zeros, new_state
from uttt_qt.ai.limits import Limits, StopFlag
from uttt_qt.ai.patterns import patterns_of
from uttt_qt.ai.scores import DECIDED, WIN, Line, Report, Score
from uttt_qt.errors import IllegalMoveError
from uttt_qt.i18n import _
from uttt_qt.rules import Move, Position

DEFAULT_TABLE_MEGABYTES = 16
_LONGEST_CONTINUATION = 24
# The first depths pass so fast that reporting them would cost more than searching them.
_QUIET_SECONDS = 0.05
_NO_NODE_LIMIT = 1 << 62
# Reductions can hide a faster win, so a decided search goes on this far past the win's length.
_PLIES_PAST_A_WIN = 6

with contextlib.suppress(OSError):
    cache.mark_compiled()


@functools.cache
def load_network(path: Path = network.SHIPPED) -> Struct:
    return prepare_network(network.load_weights(path))


def encode(move: Move) -> int:
    return move.board << 4 | move.cell


def decode(code: int) -> Move:
    return Move(int(code) >> 4, int(code) & 15)


class Engine:
    """One search at a time, on the calling thread, without the GIL. The table outlives it."""

    def __init__(self, megabytes: int = DEFAULT_TABLE_MEGABYTES, net: Struct = None) -> None:
        self.net = load_network() if net is None else net
        self.state = new_state()
        buckets = 1 << ((megabytes << 20) // table.BUCKET_BYTES).bit_length() - 1
        self._table = aligned_zeros(buckets * table.BUCKET_BYTES, np.dtype(np.uint8))
        self._stop = StopFlag()
        self.state["table_address"] = self._table.ctypes.data
        self.state["table_mask"] = buckets - 1
        self.state["stop_address"] = self._stop.address

    def forget(self) -> None:
        """Empty the table, so that the next search does not depend on earlier ones."""
        self._table.fill(0)
        self.state["age"] = 0

    def evaluate(self, position: Position) -> int:
        """The network's own opinion, without search."""
        self.set_position(position)
        return evaluate(self.state, self.net, 0)

    def perft(self, position: Position, depth: int, stop: StopFlag | None = None) -> int | None:
        """The number of move sequences of this length, or None if it was stopped."""
        if depth == 0 or position.outcome:
            return int(depth == 0)
        self.set_position(position)
        self.state["stopped"] = False
        with self._watching(stop, None):
            count = board.perft(self.state, self.net, 0, depth)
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
        on_depth: Callable[[Report], None] | None = None,
    ) -> Report:
        """Find the best of `moves` (all legal ones by default), or with `rank_all` score each.

        `bias` adds points to moves when choosing among them; reported scores leave it out.
        """
        started = time.perf_counter()
        state = self.state
        self._begin(position, moves, bias or {})
        state["node_limit"] = _NO_NODE_LIMIT if limits.nodes is None else limits.nodes
        last_depth = min(limits.depth or root.MAX_DEPTH, root.MAX_DEPTH)
        depth = 1

        def report() -> Report:
            nodes = int(state["nodes"])
            lines = [self._line(i, rank_all) for i in range(state["root_count"] if rank_all else 1)]
            state["nodes"] = nodes
            return Report(tuple(lines), depth, nodes, time.perf_counter() - started)

        with self._watching(stop, limits.seconds):
            while depth < last_depth and not self._is_finished(depth, rank_all):
                if on_depth and time.perf_counter() - started > _QUIET_SECONDS:
                    on_depth(report())
                (root.rank if rank_all else root.deepen)(state, self.net, depth + 1)
                if state["stopped"]:
                    break
                depth += 1
        return report()

    def set_position(self, position: Position) -> None:
        state, rules = self.state, position.rules
        state["patterns"][0, MOVER, :9] = patterns_of(position, position.turn)
        state["required"][0] = FREE if position.required is None else position.required
        state["most_boards"] = rules.most_boards
        state["clear_board"] = rules.clear_board
        state["clear_all"] = rules.clear_all
        board.prepare_root(state, self.net)

    def _begin(
        self, position: Position, moves: Sequence[Move] | None, bias: Mapping[Move, int]
    ) -> None:
        if position.outcome:
            raise IllegalMoveError(_("The game is over."))
        state = self.state
        self.set_position(position)
        root.list_root_moves(state)
        if moves:
            for move in moves:
                position.check(move)
            codes = sorted({encode(move) for move in moves})
            state["root_count"] = len(codes)
            state["root_moves"][: len(codes)] = codes
        state["bias"] = 0
        state["bias"][[encode(move) for move in bias]] = list(bias.values())
        root.begin(state, self.net)

    @contextlib.contextmanager
    def _watching(self, stop: StopFlag | None, seconds: float | None) -> Iterator[None]:
        self._stop = stop or StopFlag()
        self._stop.rearm()
        self.state["stop_address"] = self._stop.address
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

    def _is_finished(self, depth: int, rank_all: bool) -> bool:
        state = self.state
        if state["solved"]:
            return True
        score = abs(int(state["root_scores"][0]))
        return not rank_all and score > DECIDED and depth >= WIN - score + _PLIES_PAST_A_WIN

    def _line(self, index: int, rank_all: bool) -> Line:
        state = self.state
        value = int(state["root_scores"][index])
        # A move's draw is the position's draw only once no other move can do better.
        proven = bool(state["root_proven"][index]) and bool(rank_all or state["solved"])
        codes = [int(state["root_moves"][index])]
        while len(codes) <= _LONGEST_CONTINUATION:
            reply = root.follow(state, self.net, len(codes) - 1, codes[-1])
            if reply == table.NO_MOVE:
                break
            codes.append(reply)
        move, *continuation = map(decode, codes)
        return Line(move, Score(value, proven or abs(value) > DECIDED), tuple(continuation))
