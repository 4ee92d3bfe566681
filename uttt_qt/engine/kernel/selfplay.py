"""One game of the engine against itself, recorded as training positions."""

import numpy as np
from numba import float64, int64

from uttt_qt.engine.features import FREE
from uttt_qt.engine.kernel.board import (
    CLEARS_ALL,
    GOES_ON,
    LOSES,
    WINS,
    play,
    prepare_root,
    refresh,
    scramble,
    set_blank,
    verdict,
)
from uttt_qt.engine.kernel.jit import NETWORK, SAMPLES, STATE, compiled, inlined
from uttt_qt.engine.kernel.root import begin, deepen, list_root_moves
from uttt_qt.engine.kernel.search import INFINITY
from uttt_qt.engine.kernel.state import (
    CLEAR_ALL,
    CLEAR_BOARD,
    LONGEST_GAME,
    MAX_DEPTH,
    MOST_BOARDS,
    MOVER,
    NO_MOVE,
    WAITER,
    Samples,
    Struct,
)
from uttt_qt.engine.scores import DECIDED, ESTIMATE_LIMIT, POINTS_PER_LOGIT

MOST_BOARDS_SHARE = 0.65
CLEAR_BOARD_SHARE = 0.08
CLEAR_ALL_SHARE = 0.06
MOST_RANDOM_OPENING_MOVES = 6
# A search spends most of its time in positions that good play avoids, so some games go there too.
RANDOM_MOVE_CHANCE = 0.025
SKIP_CHANCE = 0.003
NOISE_POINTS = 10
# An impulse is the move that looks best at one ply, give or take a spread that goes by the empty
# cells. The side that is ahead has more of them, which keeps the games close.
_IMPULSE_CHANCE_AHEAD, _IMPULSE_CHANCE_BEHIND = 0.75, 0.4
_IMPULSE_SPREAD = np.interp(
    np.arange(82), (26, 34, 42, 50, 60, 75), (330, 230, 150, 90, 45, 25)
).astype(np.int64)
# A table, since the kernel links to no library of mathematics.
_CHANCE = 1 / (1 + np.exp(np.arange(ESTIMATE_LIMIT, -ESTIMATE_LIMIT - 1, -1) / POINTS_PER_LOGIT))


@inlined
def _luck(s: Struct) -> float:
    """A random number from 0 up to 1."""
    s.dice += 1
    return (scramble(scramble(s.dice)) & 0xFFFFFFFF) / (1 << 32)


@inlined
def _roll(s: Struct, sides: int) -> int:
    return int(_luck(s) * sides)


@inlined
def _impulse(s: Struct) -> int:
    """Call while the root's scores are still the first estimates."""
    chosen, most_appeal = NO_MOVE, -INFINITY
    for index in range(s.root_count):
        appeal = s.root_scores[index] + _roll(s, _IMPULSE_SPREAD[s.empty_cells[0]])
        if appeal > most_appeal:
            chosen, most_appeal = s.root_moves[index], appeal
    return chosen


@inlined
def _begin_thinking(s: Struct, net: Struct) -> None:
    list_root_moves(s)
    for index in range(s.root_count):
        s.bias[s.root_moves[index]] = _roll(s, NOISE_POINTS)
    begin(s, net)


@inlined
def _think(s: Struct, net: Struct, nodes: int) -> None:
    s.node_limit, depth = 8 * nodes, 1
    while s.nodes < nodes and depth < MAX_DEPTH and not s.solved:
        if abs(s.root_scores[0]) > DECIDED:
            break
        depth += 1 if depth < 3 else 2
        deepen(s, net, depth, 0)


@inlined
def _start_from(s: Struct, net: Struct, ply: int, side: int, required: int) -> None:
    for board in range(9):
        s.patterns[0, MOVER, board] = s.patterns[ply, side, board]
    s.required[0] = required
    s.root_side ^= 1
    refresh(s, net, 0)


@inlined
def _label(game: Samples, half_points: int, future_weight: float) -> None:
    """Blend each search score with what followed it. `half_points` is the last mover's result."""
    future = half_points / 2
    for index in range(len(game) - 1, -1, -1):
        sample = game[index]
        if abs(sample.score) > DECIDED:
            future = 1.0 if sample.score > 0 else 0.0
        else:
            own = _CHANCE[ESTIMATE_LIMIT + max(-ESTIMATE_LIMIT, min(ESTIMATE_LIMIT, sample.score))]
            future = own if sample.explored else own + future_weight * (future - own)
        sample.target, sample.half_points = future, half_points
        future, half_points = 1 - future, 2 - half_points


@compiled(int64(STATE, NETWORK, int64, float64, int64, SAMPLES))
def play_game(
    s: Struct, net: Struct, nodes: int, future_weight: float, impulsive: int, out: Samples
) -> int:
    """Write one game's positions to `out`, and return their number."""
    s.most_boards = _luck(s) < MOST_BOARDS_SHARE
    s.clear_board = _luck(s) < CLEAR_BOARD_SHARE
    s.clear_all = _luck(s) < CLEAR_ALL_SHARE
    rules = s.most_boards * MOST_BOARDS + s.clear_board * CLEAR_BOARD + s.clear_all * CLEAR_ALL
    s.root_side = 0
    # What one game taught would only mislead the next.
    for side, kind, slot in np.ndindex(s.corrections.shape):
        s.corrections[side, kind, slot] = 0
    set_blank(s, net, 0)
    prepare_root(s, net)
    random_moves = 1 + _roll(s, MOST_RANDOM_OPENING_MOVES)
    count = 0
    while True:
        _begin_thinking(s, net)
        impulse = _impulse(s) if impulsive else NO_MOVE
        _think(s, net, nodes)
        sample = out[count]
        for board in range(9):
            sample.patterns[board] = s.patterns[0, MOVER, board]
        sample.required, sample.rules = s.required[0], rules
        sample.score = s.root_scores[0]
        count += 1

        luck = _luck(s)
        sample.explored = count <= random_moves or luck < RANDOM_MOVE_CHANCE
        if luck < SKIP_CHANCE and count < LONGEST_GAME - 81:
            _start_from(s, net, 0, WAITER, FREE)
            continue
        move = s.root_moves[_roll(s, s.root_count) if sample.explored else 0]
        urge = _IMPULSE_CHANCE_AHEAD if sample.score > 0 else _IMPULSE_CHANCE_BEHIND
        if impulsive and not sample.explored and _luck(s) < urge:
            sample.explored, move = impulse != move, impulse
        result = verdict(s, 0, move)
        if result != GOES_ON or count == LONGEST_GAME:
            # A game that clears everything, or will not end, is worth what the search made of it.
            sample.explored |= result in (GOES_ON, CLEARS_ALL)
            _label(out[:count], 2 if result == WINS else 0 if result == LOSES else 1, future_weight)
            return count
        play(s, net, 0, move)
        _start_from(s, net, 1, MOVER, s.required[1])
