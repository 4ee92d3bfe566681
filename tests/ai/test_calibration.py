import pytest
from samples import game_of

from uttt_qt.ai.calibration import stated_points
from uttt_qt.ai.limits import Limits
from uttt_qt.ai.scores import ESTIMATE_LIMIT, WIN
from uttt_qt.rules import Rules


@pytest.mark.parametrize("most_boards", [False, True])
def test_stated_points_keep_order_sign_and_proofs(most_boards):
    stated = [stated_points(x, most_boards) for x in range(-ESTIMATE_LIMIT, ESTIMATE_LIMIT + 1)]
    assert stated == sorted(stated) == [-points for points in reversed(stated)]
    assert [stated_points(x, most_boards) for x in (WIN - 7, 8 - WIN)] == [WIN - 7, 8 - WIN]


def test_a_small_lead_is_worth_less_where_draws_are_common():
    assert 0 < stated_points(150, most_boards=False) < stated_points(150, most_boards=True) < 150


@pytest.mark.parametrize("most_boards", [False, True])
def test_a_report_states_calibrated_points(engine, most_boards):
    start = game_of("1-5", Rules(most_boards=most_boards)).position
    best = engine.search(start, Limits(depth=1)).best
    estimate = -engine.evaluate(start.play(best.move))
    assert best.score.value == stated_points(estimate, most_boards) != estimate
