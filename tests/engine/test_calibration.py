import numpy as np
import pytest
from samples import EVERY_RULE_SET, game_of

from uttt_qt.cli import main
from uttt_qt.engine.calibration import CELLS, POINTS, SHIPPED, read_tables, stated_score
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import ESTIMATE_LIMIT, WIN, Score
from uttt_qt.lab import calibrate
from uttt_qt.rules import Rules


def test_the_shipped_table_has_the_rows_and_columns_that_the_code_expects():
    header, *rows = (line.split("\t") for line in SHIPPED.read_text().splitlines())
    assert tuple(map(int, header[2:])) == POINTS
    assert tuple(int(row[1]) for row in rows) == CELLS * len(EVERY_RULE_SET)


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_stated_scores_keep_order_sign_and_proofs(rules):
    for cells in (5, *CELLS, 81):
        searched = range(-ESTIMATE_LIMIT, ESTIMATE_LIMIT + 1, 20)
        scores = [stated_score(points, False, rules, cells) for points in searched]
        values = [score.value for score in scores]
        assert values == sorted(values) == [-value for value in reversed(values)]
        assert all(sum(score.chances) == pytest.approx(1, abs=0.002) for score in scores)
        assert (values[0] < -1000, any(score.proven for score in scores)) == (True, False)
    assert stated_score(WIN - 7, False, rules, 30) == Score(WIN - 7, proven=True)
    assert stated_score(0, True, rules, 30).chances == (0, 1, 0)


def test_each_set_of_rules_has_its_own_share_of_draws():
    standard, most_boards, clear_all = (
        stated_score(0, False, Rules.named(names), 50).draw
        for names in ([], ["most-boards"], ["clear-all"])
    )
    assert 1 > standard > most_boards > 0.2 > 0.01 > clear_all


@pytest.mark.parametrize("rules", EVERY_RULE_SET[:4])
def test_a_report_states_calibrated_points(engine, rules):
    start = game_of("1-5", rules).position
    best = engine.search(start, Limits(depth=1)).best
    estimate = -engine.evaluate(start.play(best.move))
    assert best.score == stated_score(estimate, False, rules, 80) != Score(estimate)


def test_the_fit_finds_the_chances_that_games_were_drawn_from():
    rng = np.random.default_rng(1)
    seen = []
    for game, (cells, points) in enumerate(rng.integers((20, -500), (70, 500), (30_000, 2))):
        win, loss = 1 / (1 + np.exp(1.5 - np.array([points, -points]) / 150))
        result = rng.choice([1, 0.5, 0], p=[win, 1 - win - loss, loss])
        seen.append(calibrate.Forecast(game, cells, points // 10 * 10 + 5, Score(0), result))
    middle = slice(4, -4)
    assert calibrate.fit(seen)[:, middle] == pytest.approx(
        np.tile(np.array(POINTS[middle]) / 150 - 1.5, (len(CELLS), 1)), abs=0.5
    )


def test_calibrating_one_set_of_rules_keeps_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(calibrate, "OTHER_NODES", 30)
    (output := tmp_path / "chances.tsv").write_bytes(SHIPPED.read_bytes())
    assert (
        main(["lab", "calibrate", "--rules", "most-boards", "--games=20", f"--output={output}"])
        == 0
    )
    read_tables.cache_clear()
    same = {
        name: (table == read_tables()[name]).all() for name, table in read_tables(output).items()
    }
    assert ([name for name, is_same in same.items() if not is_same], len(same)) == (
        ["most-boards"],
        8,
    )
