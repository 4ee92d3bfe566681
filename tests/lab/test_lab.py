import math
import sys

import numpy as np
import pytest

from uttt_qt.cli import main
from uttt_qt.engine import network
from uttt_qt.engine.kernel.state import CLEAR_ALL, CLEAR_BOARD, MOST_BOARDS, SAMPLE
from uttt_qt.lab import train
from uttt_qt.lab.bench import fingerprint
from uttt_qt.lab.gradients import loss_and_gradient
from uttt_qt.lab.match import MatchScore, elo
from uttt_qt.lab.samples import (
    load_samples,
    save_samples,
)
from uttt_qt.rules.notation.reader import read_games


def test_self_play_and_training(tmp_path, monkeypatch):
    def self_play(name, seed):
        assert (
            main(
                [
                    "lab",
                    "selfplay",
                    str(tmp_path / name),
                    "--games=120",
                    "--nodes=30",
                    f"--seed={seed}",
                ]
            )
            == 0
        )
        return load_samples([tmp_path / name])

    samples = self_play("a", 1)
    assert np.array_equal(samples, self_play("b", 1))
    assert not np.array_equal(samples[:999], self_play("c", 2)[:999])
    (batch,) = (tmp_path / "a").iterdir()
    written = batch.stat().st_mtime_ns
    self_play("a", 1)
    assert batch.stat().st_mtime_ns == written
    assert all((samples["rules"] & bit).any() for bit in (MOST_BOARDS, CLEAR_BOARD, CLEAR_ALL))
    assert (samples["rules"] == 0).any()
    assert np.corrcoef(samples["target"], samples["half_points"])[0, 1] > 0.4

    # The trainer's arithmetic agrees with the kernel's network, and its slopes with differences.
    unturned = np.zeros(len(samples), np.int64)
    weights, slopes = train.random_weights(0), train.zero_weights()
    untrained = loss_and_gradient(weights, samples, unturned, slopes)
    assert (
        loss_and_gradient(network.dequantise(network.load_weights()), samples, unturned + 5)
        < untrained / 2
    )
    for layer, slope in zip(weights, slopes, strict=True):
        place = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        losses = []
        for nudge in (0.002, -0.004, 0.002):
            layer[place] += nudge
            losses.append(loss_and_gradient(weights, samples, unturned))
        assert (losses[0] - losses[1]) / 0.004 == pytest.approx(slope[place], rel=0.1)

    monkeypatch.setattr(train, "BATCH", 64)
    plan, whole, resumed = train.Plan(3, 0.003, 0), tmp_path / "whole.bin", tmp_path / "resumed.bin"
    train.train(samples, whole, plan)
    assert (
        loss_and_gradient(network.dequantise(network.load_weights(whole)), samples, unturned)
        < untrained * 0.8
    )
    with monkeypatch.context() as patch:
        patch.setattr("builtins.print", lambda *_words, **_how: sys.exit())
        with pytest.raises(SystemExit):
            train.train(samples, resumed, plan)
    assert resumed.with_suffix(".checkpoint.npz").exists()
    train.train(samples, resumed, plan)
    assert resumed.read_bytes() == whole.read_bytes()


def test_impulsive_games_often_leave_the_best_move_unplayed(tmp_path):
    def share_explored(name, *options):
        folder = tmp_path / name
        assert main(["lab", "selfplay", str(folder), "--games=40", "--nodes=300", *options]) == 0
        return load_samples([folder])["explored"].mean()

    assert share_explored("calm") < 0.12
    # Random moves in their place would be marked over half of the time.
    assert 0.2 < share_explored("impulsive", "--impulsive") < 0.4


def test_networks_are_averaged_weight_by_weight(tmp_path, capsys):
    paths = [tmp_path / f"{value}.bin" for value in (-4, 2, 11)]
    for path in paths:
        layers = (layer + int(path.stem) for layer in network.blank_weights())
        network.save_weights(network.Weights(*layers), path)
    output = tmp_path / "new" / "mean.bin"
    command = ["lab", "average", *map(str, paths), f"--output={output}"]
    assert main(command) == 0
    assert all((layer == 3).all() for layer in network.load_weights(output))

    written = output.read_bytes()
    paths[1].write_bytes(b"no network")
    assert main(command) == 1
    assert "2.bin is damaged" in capsys.readouterr().err
    assert output.read_bytes() == written


def test_self_play_from_release_1_0_still_loads(tmp_path):
    fields = [("most_boards", x[1]) if x[0] == "rules" else x for x in SAMPLE.descr]
    old = np.zeros(2, fields)
    old["most_boards"], old["score"] = (0, 1), (7, -7)
    save_samples(old, tmp_path / "old.npy")
    assert load_samples([tmp_path])[["rules", "score"]].tolist() == [(0, 7), (MOST_BOARDS, -7)]


def test_error_bars_count_pairs():
    standing = MatchScore([1, 1, 1, 0, 0.5, 0.5, 1, 1])
    assert standing.score == 0.75
    assert standing.interval == pytest.approx((0.75 - 1.96 * math.sqrt(1 / 12) / 2, 1))
    assert (elo(0.5), round(elo(0.75))) == (0, 191)


def test_a_match_over_ugi(capsys):
    assert main(["lab", "match", "hard", "random", "--games", "4", "--rules", "clear-all"]) == 0
    assert "+4 =0 -0" in capsys.readouterr().out


def test_openspiel_as_an_opponent(capsys):
    pytest.importorskip("pyspiel")
    assert main(["lab", "match", "openspiel:300", "random", "--games", "2"]) == 0
    assert "+2 =0 -0" in capsys.readouterr().out


def test_an_engine_that_breaks_the_rules_is_named(tmp_path, capsys):
    script = tmp_path / "stubborn.py"
    script.write_text(
        "import sys\n"
        "answers = {'ugi': 'ugiok', 'isready': 'readyok', 'go': 'bestmove 1-1'}\n"
        "for line in sys.stdin:\n"
        "    if line == 'quit\\n': break\n"
        "    print(answers.get(line.strip(), ''), flush=True)\n"
    )
    assert main(["lab", "match", f'"{sys.executable}" "{script}"', "random"]) == 1
    assert "stubborn.py played an illegal move: 1-1." in capsys.readouterr().err


def test_the_bench_count_is_pinned():
    """A change to the search or the network moves it. Pin the new count once a match is won."""
    assert fingerprint(12)[0] == 26_855


def test_the_games_of_a_match_are_saved_as_a_collection(tmp_path, capsys):
    path = tmp_path / "match.utn"
    assert main(["lab", "match", "easy", "random", "--games", "4", "--output", str(path)]) == 0
    records = [found.record for found in read_games(path.read_bytes())]
    assert [(it.tags["X"], it.tags["Round"]) for it in records] == [
        (name, str(number)) for number, name in enumerate(["easy", "random"] * 2, 1)
    ]
    wins = sum(it.result == ("1-0" if it.tags["X"] == "easy" else "0-1") for it in records)
    assert f"easy against random: +{wins} " in capsys.readouterr().out
