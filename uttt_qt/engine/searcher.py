"""One thread's share of a search: its own state, deepened step by step."""

from collections.abc import Iterator, Mapping, Sequence

from uttt_qt.engine import proofs
from uttt_qt.engine.calibration import stated_score
from uttt_qt.engine.features import FREE
from uttt_qt.engine.kernel.state import MAX_DEPTH, MOVER, NO_MOVE, Struct, new_state
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.native import calls
from uttt_qt.engine.patterns import patterns_of
from uttt_qt.engine.scores import DECIDED, WIN, Line
from uttt_qt.rules import Mark, Move, Position, Rules

_LONGEST_CONTINUATION = 24
_NO_NODE_LIMIT = 1 << 62
# Reductions can hide a faster win, so a decided search goes on this far past the win's length.
_PLIES_PAST_A_WIN = 6
# One ply adds little to a search this selective, so each step goes further.
_PLIES_PER_STEP = 2
# Once a proof is within reach, the solver gets this many nodes for each of the search's.
_SOLVER_SHARE = 12


def encode(move: Move) -> int:
    return move.board << 4 | move.cell


def decode(code: int) -> Move:
    return Move(int(code) >> 4, int(code) & 15)


class Searcher:
    def __init__(self, net: Struct) -> None:
        self.net, self.state = net, new_state()
        self.depth, self._rules = 1, Rules()

    def set_position(self, position: Position) -> None:
        state, rules = self.state, position.rules
        self._rules = rules
        state["patterns"][0, MOVER, :9] = patterns_of(position, position.turn)
        state["required"][0] = FREE if position.required is None else position.required
        state["root_side"] = position.turn is Mark.O
        state["most_boards"] = rules.most_boards
        state["clear_board"] = rules.clear_board
        state["clear_all"] = rules.clear_all
        calls.prepare_root(state, self.net)

    def begin(
        self, position: Position, moves: Sequence[Move] | None, bias: Mapping[Move, int]
    ) -> None:
        """Search one ply deep."""
        state, self.depth = self.state, 1
        self.set_position(position)
        calls.list_root_moves(state)
        if moves:
            codes = sorted({encode(move) for move in moves})
            state["root_count"] = len(codes)
            state["root_moves"][: len(codes)] = codes
        state["bias"] = 0
        state["bias"][[encode(move) for move in bias]] = list(bias.values())
        calls.begin(state, self.net)
        if proofs.can_solve(state):
            proofs.recall_wins(state, self.net)

    def steps(self, limits: Limits, rank_all: bool, lead: int) -> Iterator[None]:
        """Search ever deeper, yielding before each step. `lead` adds plies to the first."""
        state, nodes_searched = self.state, 0
        last_depth = min(limits.depth or MAX_DEPTH, MAX_DEPTH)
        node_limit = _NO_NODE_LIMIT if limits.nodes is None else limits.nodes
        while self.depth < last_depth and not self._is_finished(rank_all):
            yield
            if self.has_proof and limits.after_proof is not None:
                node_limit = min(node_limit, self.nodes + limits.after_proof)
            depth, lead = min(self.depth + _PLIES_PER_STEP + lead, last_depth), 0
            state["node_limit"], nodes_before = node_limit, self.nodes
            calls.deepen(state, self.net, depth, int(rank_all))
            if state["stopped"]:
                return
            self.depth, spent = depth, self.nodes - nodes_before
            nodes_searched += spent
            is_open = not state["solved"] and (rank_all or not self._is_decided)
            if is_open and proofs.is_within_reach(state, nodes_searched, node_limit):
                state["node_limit"] = min(node_limit, self.nodes + _SOLVER_SHARE * spent)
                (proofs.prove_all if rank_all else proofs.prove_best)(state, self.net)

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"])

    @property
    def _is_decided(self) -> bool:
        return abs(int(self.state["root_scores"][0])) > DECIDED

    @property
    def has_proof(self) -> bool:
        """Whether the position's result is known."""
        return bool(self.state["solved"]) or self._is_decided

    def _is_finished(self, rank_all: bool) -> bool:
        if not (self.state["solved"] if rank_all else self.has_proof):
            return False
        scores = self.state["root_scores"][: self.state["root_count"] if rank_all else 1].tolist()
        longest = max((WIN - abs(score) for score in scores if abs(score) > DECIDED), default=0)
        return longest <= 2 or self.depth >= longest + _PLIES_PAST_A_WIN

    def lines(self, rank_all: bool) -> tuple[Line, ...]:
        count = self.state["root_count"] if rank_all else 1
        return tuple(self._line(index, rank_all) for index in range(count))

    def _line(self, index: int, rank_all: bool) -> Line:
        state = self.state
        # A move's draw is the position's draw only once no other move can do better.
        proven = bool(state["root_proven"][index]) and bool(rank_all or state["solved"])
        codes = [int(state["root_moves"][index])]
        while len(codes) <= _LONGEST_CONTINUATION:
            reply = calls.follow(state, self.net, len(codes) - 1, codes[-1])
            if reply == NO_MOVE:
                break
            codes.append(reply)
        move, *continuation = map(decode, codes)
        points, cells = int(state["root_scores"][index]), int(state["empty_cells"][0])
        return Line(move, stated_score(points, proven, self._rules, cells), tuple(continuation))
