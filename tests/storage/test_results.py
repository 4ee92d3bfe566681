import datetime
import json
import shutil

import pytest
from histories import enter
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import DATA

from uttt_qt.engine.levels import Level
from uttt_qt.players.glicko import Rating
from uttt_qt.players.ratings import GameResult, form
from uttt_qt.storage.results import History
from uttt_qt.storage.save_queue import SaveQueue

SAMPLE = DATA / "results-1.jsonl"


@pytest.fixture
def path(tmp_path, qapp):
    return tmp_path / "results.jsonl"


def win(history, game, player="Ann"):
    return enter(history, player, game, Level.BEGINNER, 1)


def games(history, player="Ann"):
    return [result.game for result in history.results(player)]


def test_version_1_opens_whole(path):
    history = History(shutil.copy(SAMPLE, path), SaveQueue())
    day, rating = datetime.date(2026, 12, 25), Rating(348.4, 300, 1)
    assert history.results("ANN")[::-1] == [
        GameResult("0a1b2c3d4e5f", "second.utn", day, "level-2", 0, rating, None, player="ann"),
        GameResult("f5e4d3c2b1a0", "first.utn", day, "beginner", 1, rating, 148, player="ann"),
    ]
    assert history.with_old_accuracy("Ann") == {"f5e4d3c2b1a0", "0a1b2c3d4e5f"}
    assert history.accuracies("Ann") == {}
    assert history.rating("Zoë") == Rating(51.6, 300, -1)


def test_version_2_opens_whole_and_keeps_the_two_scales_of_accuracy_apart(path):
    history = History(shutil.copy(SAMPLE.with_stem("results-2"), path), SaveQueue())
    assert games(history) == ["f5e4d3c2b1a0", "0a1b2c3d4e5f"]
    assert history.accuracies("Ann") == {"f5e4d3c2b1a0": 0.4375}


def test_the_latest_accuracy_of_a_game_counts_also_in_another_home(path):
    history, other = (History(each, SaveQueue()) for each in (path, path.with_stem("other")))
    for accuracy in (0.45, 0.52, 0.52):
        history.note_accuracy("Ann", "a", accuracy)
    other.add(path.read_bytes())
    assert history.accuracies("Ann") == other.accuracies("Ann") == {"a": 0.52}
    assert path.read_text().count("accuracy") == 2


def test_two_windows_build_on_each_others_games_and_count_each_once(path):
    one, other = History(path, SaveQueue()), History(path, SaveQueue())
    first = win(one, "a")
    assert win(other, "b").rating.value > first.rating.value
    assert (win(other, "a"), games(one)) == (first, ["a", "b"])
    assert games(one, "Bo") == []


def test_a_name_that_looks_like_another_line_is_no_confusion(path):
    history = History(path, SaveQueue())
    for game, player in enumerate(("accuracy", "beginner", 'a"\\b', "0")):
        win(history, str(game), player)
        assert (games(history, player), history.accuracies(player)) == ([str(game)], {})


def test_a_full_disk_loses_nothing_and_doubles_nothing(path, disk):
    history = History(path, queue := SaveQueue())
    disk.fill()
    win(history, "a")
    win(history, "b")
    assert (bool(queue.error), games(history)) == (True, ["a", "b"])
    disk.mend()
    queue.retry()
    assert (queue.error, games(History(path, SaveQueue()))) == (None, ["a", "b"])


def test_a_line_cut_short_and_a_later_version_are_kept_and_passed_over(path):
    later = SAMPLE.read_bytes().replace(b'"version": 1', b'"version": 4').strip()
    path.write_bytes(before := later + b'\n{"version": 1, "pl')
    win(history := History(path, SaveQueue()), "a")
    assert games(history) == ["a"]
    assert path.read_bytes().startswith(later)
    assert [copy.read_bytes() for copy in path.parent.glob("*.damaged-*")] == [before]


ODD_VALUES = st.one_of(st.none(), st.floats(), st.integers(), st.text(), st.lists(st.none()))


@settings(max_examples=150)
@given(st.data())
def test_no_odd_value_stops_the_rating(path, data):
    rows = [json.loads(line) for line in SAMPLE.read_text().splitlines() if line]
    row = data.draw(st.sampled_from(rows))
    row[data.draw(st.sampled_from(sorted(row)))] = data.draw(ODD_VALUES)
    path.write_text("\n".join(map(json.dumps, rows)))
    history = History(path, SaveQueue())
    assert win(history, "new").change >= 0
    assert all(0 <= each.rating.value <= 20_000 for each in history.results("Ann"))
    assert 0 <= form(history.results("Ann")) <= 20_000
