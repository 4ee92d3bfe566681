import random

import pytest

from uttt_qt.cli import main
from uttt_qt.lab.sprt import Sprt


def test_the_evidence_is_the_ratio_of_two_normal_likelihoods():
    # Mean 0.6; with the five imagined pairs the variance is 0.0445. 35 Elo is a score of 0.5502.
    pairs = [1] * 20 + [0.5] * 80
    assert Sprt(0, 35).evidence(pairs) == pytest.approx(100 * 0.0502 * 0.0749 / 0.0445, rel=0.01)
    assert Sprt(-35, 0).evidence([1 - pair for pair in pairs]) == pytest.approx(-8.45, rel=0.01)


def test_a_few_like_pairs_settle_nothing():
    assert not any(Sprt(0, 20).is_settled([score] * 5) for score in (0, 0.5, 1))


@pytest.mark.parametrize(("score", "wrong"), [(0.5, "passed"), (0.64, "failed")])
def test_about_one_answer_in_twenty_is_wrong(score, wrong):
    rng, sprt, answers = random.Random(0), Sprt(0, 100), []
    for _match in range(300):
        pairs = []
        while not sprt.is_settled(pairs):
            pairs.append(sum(rng.random() < score for _game in range(2)) / 2)
        answers.append(sprt.describe(pairs))
    assert 3 <= sum(wrong in answer for answer in answers) <= 24


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["--sprt", "-400", "-200"], "passed"),
        (["--sprt", "200", "400"], "failed"),
        (["--sprt", "0", "5", "--games", "6"], "undecided"),
    ],
)
def test_a_match_ends_with_its_test(capsys, options, answer):
    assert main(["lab", "match", "random", "random", *options]) == 0
    _score, games, verdict, *_times = capsys.readouterr().out.splitlines()
    assert answer in verdict
    assert int(games.split()[-1]) < 100


def test_the_hypotheses_must_rise(capsys):
    assert main(["lab", "match", "random", "random", "--sprt", "5", "5"]) == 1
    assert "lower Elo first" in capsys.readouterr().err
