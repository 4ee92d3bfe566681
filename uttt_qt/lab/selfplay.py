"""Self-play: the engine against itself, recorded as training positions."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from uttt_qt.engine.engine import Engine, prepare_network
from uttt_qt.engine.kernel.state import LONGEST_GAME, SAMPLE, Samples
from uttt_qt.engine.native import calls
from uttt_qt.engine.network import Weights
from uttt_qt.engine.scores import WIN
from uttt_qt.lab.samples import save_samples

GAMES_PER_FILE = 1000


class Effort(NamedTuple):
    """The least nodes for each move, and the share of each target taken from the next one.

    A young network needs a `future` near 1: its own scores would teach it that openings are even.
    `impulsive` games often play a move that only looks good, so the network learns to doubt those.
    """

    nodes: int
    future: float
    impulsive: bool = False


def play_batch(engine: Engine, games: int, effort: Effort, seed: Any) -> Samples:
    engine.forget()
    out = np.zeros(games * LONGEST_GAME, SAMPLE)
    engine.state["dice"] = np.random.default_rng(seed).integers(1 << 62)
    count = 0
    for _game in range(games):
        count += calls.play_game(engine.state, engine.net, *effort, out[count:])
    out = out[:count]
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
