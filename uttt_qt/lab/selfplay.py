"""Self-play: the engine against itself, recorded as training positions."""

from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from tqdm import tqdm

from uttt_qt.ai.engine import Engine
from uttt_qt.ai.features import FREE
from uttt_qt.ai.kernel.board import (
    CLEARS_ALL,
    GOES_ON,
    LOSES,
    WINS,
    play,
    prepare_root,
    refresh,
    set_blank,
    verdict,
)
from uttt_qt.ai.kernel.evaluate import prepare_network
from uttt_qt.ai.kernel.root import MAX_DEPTH, begin, deepen, list_root_moves
from uttt_qt.ai.kernel.state import MOVER, WAITER, Struct
from uttt_qt.ai.network import Weights
from uttt_qt.ai.scores import DECIDED, POINTS_PER_LOGIT, WIN
from uttt_qt.lab.samples import CLEAR_ALL, CLEAR_BOARD, MOST_BOARDS, SAMPLE, Samples, save_samples

GAMES_PER_FILE = 1000
MOST_BOARDS_SHARE = 0.65
CLEAR_BOARD_SHARE = 0.08
CLEAR_ALL_SHARE = 0.06
MOST_RANDOM_OPENING_MOVES = 6
# A search spends most of its time in positions that good play avoids, so some games go there too.
RANDOM_MOVE_CHANCE = 0.025
SKIP_CHANCE = 0.003
NOISE_POINTS = 10
_LONGEST_GAME = 128


class Effort(NamedTuple):
    """The least nodes for each move, and the share of each target taken from the next one.

    A young network needs a `future` near 1: its own scores would teach it that openings are even.
    """

    nodes: int
    future: float


@numba.njit
def _think(s: Struct, net: Struct, nodes: int) -> None:
    for index in range(s.root_count):
        s.bias[s.root_moves[index]] = np.random.randint(NOISE_POINTS)
    s.node_limit = 8 * nodes
    begin(s, net)
    depth = 1
    while s.nodes < nodes and depth < MAX_DEPTH and not s.solved:
        if abs(s.root_scores[0]) > DECIDED:
            break
        depth += 1 if depth < 3 else 2
        deepen(s, net, depth, 0)


@numba.njit
def _start_from(s: Struct, net: Struct, ply: int, side: int, required: int) -> None:
    for board in range(9):
        s.patterns[0, MOVER, board] = s.patterns[ply, side, board]
    s.required[0] = required
    s.root_side ^= 1
    refresh(s, net, 0)


@numba.njit
def _label(game: Samples, half_points: int, future_weight: float) -> None:
    """Blend each search score with what followed it. `half_points` is the last mover's result."""
    future = half_points / 2
    for index in range(len(game) - 1, -1, -1):
        sample = game[index]
        if abs(sample.score) > DECIDED:
            future = 1.0 if sample.score > 0 else 0.0
        else:
            own = 1 / (1 + np.exp(-sample.score / POINTS_PER_LOGIT))
            future = own if sample.explored else own + future_weight * (future - own)
        sample.target, sample.half_points = future, half_points
        future, half_points = 1 - future, 2 - half_points


@numba.njit
def _play_game(s: Struct, net: Struct, effort: Effort, out: Samples) -> int:
    s.most_boards = np.random.random() < MOST_BOARDS_SHARE
    s.clear_board = np.random.random() < CLEAR_BOARD_SHARE
    s.clear_all = np.random.random() < CLEAR_ALL_SHARE
    rules = s.most_boards * MOST_BOARDS + s.clear_board * CLEAR_BOARD + s.clear_all * CLEAR_ALL
    s.root_side = 0
    # What one game taught would only mislead the next.
    for side, kind, slot in np.ndindex(s.corrections.shape):
        s.corrections[side, kind, slot] = 0
    set_blank(s, net, 0)
    prepare_root(s, net)
    random_moves = np.random.randint(1, MOST_RANDOM_OPENING_MOVES + 1)
    count = 0
    while True:
        list_root_moves(s)
        _think(s, net, effort.nodes)
        sample = out[count]
        for board in range(9):
            sample.patterns[board] = s.patterns[0, MOVER, board]
        sample.required, sample.rules = s.required[0], rules
        sample.score = s.root_scores[0]
        count += 1

        luck = np.random.random()
        sample.explored = count <= random_moves or luck < RANDOM_MOVE_CHANCE
        if luck < SKIP_CHANCE and count < _LONGEST_GAME - 81:
            _start_from(s, net, 0, WAITER, FREE)
            continue
        move = s.root_moves[np.random.randint(s.root_count) if sample.explored else 0]
        result = verdict(s, 0, move)
        if result != GOES_ON or count == _LONGEST_GAME:
            # A game that clears everything, or will not end, is worth what the search made of it.
            sample.explored |= result in (GOES_ON, CLEARS_ALL)
            _label(out[:count], 2 if result == WINS else 0 if result == LOSES else 1, effort.future)
            return count
        play(s, net, 0, move)
        _start_from(s, net, 1, MOVER, s.required[1])


@numba.njit(nogil=True)
def _play_games(s: Struct, net: Struct, effort: Effort, games: int, seed: int, out: Samples) -> int:
    np.random.seed(seed)
    count = 0
    for _game in range(games):
        count += _play_game(s, net, effort, out[count:])
    return count


def play_batch(engine: Engine, games: int, effort: Effort, seed: Any) -> Samples:
    engine.forget()
    out = np.zeros(games * _LONGEST_GAME, SAMPLE)
    number = int(np.random.SeedSequence(seed).generate_state(1)[0])
    out = out[: _play_games(engine.state, engine.net, effort, games, number, out)]
    # The search sees a win in one without the network, which therefore need not learn it.
    kept: Samples = out[out["score"] != WIN - 1]
    return kept


def self_play(folder: Path, weights: Weights, games: int, effort: Effort, seed: int) -> None:
    """Write `games` games to the folder. Files that are already there are not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    engine = Engine(megabytes=1, net=prepare_network(weights))
    with tqdm(total=games, unit="game", desc="self-play", disable=None) as progress:
        for first in range(0, games, GAMES_PER_FILE):
            count = min(GAMES_PER_FILE, games - first)
            path = folder / f"seed{seed}-games{first}-{first + count}.npy"
            if not path.exists():
                save_samples(play_batch(engine, count, effort, (seed, first)), path)
            progress.update(count)
