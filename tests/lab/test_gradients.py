import numpy as np
import pytest

from uttt_qt.lab.gradients import costs


def test_each_slope_is_that_of_its_cost():
    rng = np.random.default_rng(1)
    logits, targets = rng.normal(0, 1.5, 500), rng.uniform(0.01, 0.99, 500)
    importance = rng.uniform(0.03, 3, 500)
    above, below = (costs(logits + nudge, targets, importance)[0] for nudge in (1e-6, -1e-6))
    assert (above - below) / 2e-6 == pytest.approx(costs(logits, targets, importance)[1], abs=1e-5)


def test_underrating_a_move_costs_more_than_overrating_it():
    # A high logit flatters the side to move, and so underrates the move that led here.
    (underrated, exact, overrated), _slopes = costs(np.array([0.3, 0, -0.3]), np.full(3, 0.5), 1)
    assert exact == pytest.approx(0, abs=1e-12)
    assert underrated / overrated == pytest.approx(1.44, abs=0.01)


def test_a_large_error_pulls_harder_than_its_size_up_to_a_limit():
    targets = np.array([0.499, 0.45, 0.2, 0.05])
    pulls = costs(np.zeros(4), targets, 1)[1] / (0.5 - targets)
    assert pulls / pulls[0] == pytest.approx([1, 1.72, 3.94, 3.94], abs=0.01)
