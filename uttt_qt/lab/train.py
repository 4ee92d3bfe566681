"""Fits the network to self-play positions with AdamW, one resumable epoch at a time."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from uttt_qt.engine import features
from uttt_qt.engine.kernel.state import Samples, aligned_zeros
from uttt_qt.engine.native import calls
from uttt_qt.engine.network import LAYERS, Weights, dequantise, limit_runs, quantise, save_weights
from uttt_qt.errors import UtttError
from uttt_qt.lab.gradients import Floats, loss_and_gradient
from uttt_qt.system.folders import write_atomically

BATCH = 4096
WARM_UP_STEPS = 100
HELD_OUT_SHARE = 0.01


@dataclass(frozen=True)
class Plan:
    epochs: int
    rate: float
    seed: int


def zero_weights() -> Weights:
    kind = np.dtype(np.float32)
    return Weights(*(aligned_zeros(math.prod(x.shape), kind).reshape(x.shape) for x in LAYERS))


def random_weights(seed: int) -> Weights:
    rng, weights = np.random.default_rng(seed), zero_weights()
    for layer, spread in ((weights.inputs, 0.03), (weights.hidden, 0.1), (weights.output, 0.2)):
        layer[:] = rng.normal(0, spread, layer.shape)
    # Both factors of each product must start above zero, or neither ever gets a slope.
    weights.inputs[features.RULE :] += 0.35
    return weights


def average(networks: Sequence[Weights]) -> Weights:
    """Runs from one start end near each other, and their mean has less of the noise of each."""
    layers = zip(*map(dequantise, networks), strict=True)
    return quantise(Weights(*(np.mean(versions, axis=0) for versions in layers)))


class _Trainer:
    def __init__(self, plan: Plan, start: Weights | None, identity: str) -> None:
        self.plan, self.identity, self.epoch = plan, identity, 0
        self.weights, self.means = random_weights(plan.seed), zero_weights()
        self.squares = zero_weights()
        self.gradient = zero_weights()
        if start:
            for layer, values in zip(self.weights, dequantise(start), strict=True):
                layer[:] = values

    @property
    def _arrays(self) -> list[Floats]:
        return [*self.weights, *self.means, *self.squares]

    def save(self, path: Path) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, *self._arrays, epoch=self.epoch, identity=self.identity)
        write_atomically(path, buffer.getvalue())

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if saved["identity"] != self.identity:
                raise UtttError(f"{path} belongs to a run with other data or options; delete it.")
            self.epoch = int(saved["epoch"])
            for index, array in enumerate(self._arrays):
                array[:] = saved[f"arr_{index}"]

    def run_epoch(self, samples: Samples) -> float:
        rng = np.random.default_rng((self.plan.seed, self.epoch))
        order = rng.permutation(len(samples))
        starts = range(0, len(order), BATCH)
        total = 0.0
        label = f"epoch {self.epoch + 1}/{self.plan.epochs}"
        for number, first in enumerate(
            tqdm(starts, label, unit="batch", leave=False, disable=None)
        ):
            batch = samples.take(order[first : first + BATCH])
            turns = rng.integers(8, size=len(batch))
            total += loss_and_gradient(self.weights, batch, turns, self.gradient)
            step, steps = self.epoch * len(starts) + number, self.plan.epochs * len(starts)
            rate = self.plan.rate * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
            parts = zip(self.weights, self.gradient, self.means, self.squares, strict=True)
            for arrays, layer in zip(parts, LAYERS, strict=True):
                calls.adam_step(*(array.reshape(-1) for array in arrays), rate, layer.limit)
            limit_runs(self.weights.hidden)
        self.epoch += 1
        return total / len(samples)


def train(samples: Samples, output: Path, plan: Plan, start: Weights | None = None) -> float:
    """Write the trained network to `output`, and return its loss on the held-out games."""
    split = len(samples) - max(1, int(len(samples) * HELD_OUT_SHARE))
    training, held_out = samples[:split], samples[split:]
    trainer = _Trainer(plan, start, identity=f"{plan} {len(samples)}")
    checkpoint = output.with_suffix(".checkpoint.npz")
    if checkpoint.exists():
        trainer.resume(checkpoint)

    def held_out_loss() -> float:
        unturned = np.zeros(len(held_out), np.int64)
        return loss_and_gradient(trainer.weights, held_out, unturned) / len(held_out)

    while trainer.epoch < plan.epochs:
        loss = trainer.run_epoch(training)
        trainer.save(checkpoint)
        print(f"epoch {trainer.epoch}: loss {loss:.5f}, held out {held_out_loss():.5f}", flush=True)
    save_weights(quantise(trainer.weights), output)
    checkpoint.unlink()
    return held_out_loss()
