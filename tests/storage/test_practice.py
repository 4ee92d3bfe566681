import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QLockFile
from samples import DATA, O_WON, X_WON, position

from uttt_qt.coach.puzzles.record import Mistake, PlayerRecord
from uttt_qt.coach.reasons import Why
from uttt_qt.coach.review import review_game
from uttt_qt.rules import Game, Mark, Move, Rules
from uttt_qt.storage.practice import FILE_NAME, PracticeStore
from uttt_qt.storage.save_queue import SaveQueue

BOARDS = {1: X_WON, 2: X_WON, 3: "xx.x.....", 7: O_WON, 8: O_WON, 9: "oo......."}
CHANCE = position(BOARDS, required=3, rules=Rules(most_boards=True))
SAMPLE = DATA / "practice-1.json"


@pytest.fixture
def queue(qapp):
    queue = SaveQueue()
    yield queue
    queue.close()


@pytest.fixture
def store(home, queue):
    home.mkdir()
    return PracticeStore(home, queue)


def solve(store, key, name="Ann"):
    store.change(name, lambda record: record.note_solved(key))


def test_version_1_is_read_whole_and_written_alike(store, home):
    shutil.copy(SAMPLE, home / FILE_NAME)
    assert store.record_of("ZOË") == PlayerRecord(
        skill=4.25,
        turn=3,
        solved={"0a1b2c3d", "ffeeddcc"},
        due={"12345678": 11},
        mistakes=[Mistake("game.utn", CHANCE, Move(2, 8), Move(2, 2), "missed-win")],
    )
    solve(store, "0a1b2c3d", "Zoë")
    assert json.loads((home / FILE_NAME).read_bytes()) == json.loads(SAMPLE.read_bytes())
    assert (store.solved_count("Zoë"), store.solved_count("Ann")) == (2, 0)


def test_a_players_mistakes_are_kept_once_and_the_opponents_not(store, home, engine):
    game = Game(CHANCE).play_all([Move(2, 8), Move(8, 8)])
    findings = list(review_game(engine, game))
    store.keep_mistakes("Ann", Path("a.utn"), game, Mark.X, findings)
    written = (home / FILE_NAME).stat().st_ino
    store.keep_mistakes("ann", Path("a.utn"), game, Mark.X, findings)
    assert (home / FILE_NAME).stat().st_ino == written
    (kept,) = store.record_of("Ann").mistakes
    assert (kept.position, kept.played, kept.kind) == (CHANCE, Move(2, 8), Why.MISSED_WIN)
    store.keep_mistakes("Ann", Path("b.utn"), game, Mark.X, findings)
    assert store.record_of("Ann").commonest_mistakes == [(Why.MISSED_WIN, 2)]


def test_two_windows_keep_each_others_work(store, home, queue):
    other = PracticeStore(home, queue)
    for number, window in enumerate([store, other] * 2):
        solve(window, str(number))
    solve(other, "9", "Bo")
    assert (store.record_of("Ann").solved, store.solved_count("Bo")) == (set("0123"), 1)


@pytest.mark.parametrize("trouble", ["fsync", "replace", "lock"])
def test_what_cannot_be_written_counts_and_is_saved_later_once(store, home, queue, disk, trouble):
    solve(store, "a")
    disk.fault, lock = trouble, QLockFile(f"{home / FILE_NAME}.lock")
    if trouble == "lock":
        lock.lock()
    store.change("Ann", lambda record: record.note_try("b", 1, 0))
    queue.retry()
    other = PracticeStore(home, SaveQueue())
    assert (bool(queue.error), store.record_of("Ann").turn) == (True, 1)
    assert other.record_of("Ann") == PlayerRecord(solved={"a"})
    disk.mend()
    lock.unlock()
    solve(other, "c")
    queue.retry()
    record = other.record_of("Ann")
    assert (queue.error, record.turn, record.solved) == (None, 1, {"a", "c"})
    assert store.record_of("Ann") == record


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff{", b"[" * 100_000, b"{" * 100_000])
def test_a_damaged_file_is_set_aside(store, home, damage):
    (home / FILE_NAME).write_bytes(damage)
    assert store.record_of("Zoë") == PlayerRecord()
    solve(store, "a")
    assert [copy.read_bytes() for copy in home.glob("*.damaged-*")] == [damage]
    assert store.solved_count("Ann") == 1


def test_a_file_cut_short_anywhere_keeps_what_came_before_and_invents_nothing(store, home, queue):
    shutil.copy(SAMPLE, home / FILE_NAME)
    whole, data, counts = store.record_of("Zoë"), SAMPLE.read_bytes(), []
    for length in range(0, len(data), 3):
        (home / FILE_NAME).write_bytes(data[:length])
        record = PracticeStore(home, queue).record_of("Zoë")
        assert record.solved <= whole.solved
        assert record.due.items() <= whole.due.items()
        assert record.skill in (PlayerRecord().skill, whole.skill)
        counts.append(len(record.solved) + len(record.due) + len(record.mistakes))
    assert (counts == sorted(counts), counts[-1]) == (True, 4)


def test_a_later_releases_file_is_left_alone(store, home, queue):
    later = json.dumps({"version": 2, "players": {"ann": {"solved": ["z"]}}})
    (home / FILE_NAME).write_text(later)
    solve(store, "a")
    assert ((home / FILE_NAME).read_text(), store.record_of("Ann").solved) == (later, {"a"})
    assert "later version" in str(queue.error)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(max_examples=100)
@given(
    st.sampled_from(
        ["skill", "turn", "due", "mistakes", "game", "position", "rules", "moves", "why"]
    ),
    ANYTHING,
)
def test_a_bad_value_costs_no_others(store, home, name, value):
    stored = json.loads(SAMPLE.read_bytes())
    player = stored["players"]["zoë"]
    (player if name in player else player["mistakes"][0])[name] = value
    (home / FILE_NAME).write_text(json.dumps(stored))
    store.change("Zoë", lambda record: record.note_try("new", 5, 1))
    record = store.record_of("Zoë")
    assert (len(record.solved), 1 <= record.skill <= 11) == (2, True)
