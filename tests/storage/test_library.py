import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from network_rig import spin
from samples import game_of
from work import calls_made_by

from uttt_qt.players.scores import new_id_tag
from uttt_qt.rules import Mark, Record, format_record
from uttt_qt.storage import game_file
from uttt_qt.storage.index import FILE_NAME
from uttt_qt.storage.library import InUseError, Library
from uttt_qt.storage.lock import Lock
from uttt_qt.storage.query import Query
from uttt_qt.storage.save_queue import SaveQueue

TAGS = {"X": "Ann", "O": "Computer", "OLevel": "easy", "Series": "easy/0"}
WON, LOST = (Record(game_of("5-5").resign(mark), TAGS) for mark in (Mark.O, Mark.X))
DAY = 24 * 3600


@pytest.fixture
def folder(home):
    (home / "games").mkdir(parents=True)
    return home / "games"


@pytest.fixture
def open_library(qapp, folder):
    opened = []

    def make():
        opened.append(Library(folder, SaveQueue()))
        opened[-1].indexer.watch(True)
        return opened[-1]

    yield make
    for library in opened:
        library.close()


def another(record):
    return Record(record.game, record.tags | new_id_tag())


def put(folder, name, record):
    (folder / f"{name}.utn").write_text(format_record(another(record)))
    return folder / f"{name}.utn"


def wins(library):
    return library.series_tally("easy/0", library.folder / "none").wins


def test_files_copied_in_changed_or_removed_by_hand_are_noticed(folder, open_library):
    first = put(folder, "a", WON)
    library = open_library()
    spin(lambda: wins(library) == (1, 0))
    put(folder, "b", WON)
    spin(lambda: wins(library) == (2, 0))
    first.unlink()
    spin(lambda: wins(library) == (1, 0))
    put(folder, "b", LOST)
    library.indexer.look_again()
    spin(lambda: wins(library) == (0, 1))
    assert [entry.name for entry in library.index.find(Query(), 9)] == ["b.utn"]


def damage_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


def another_schema(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("DROP TABLE totals")


def a_folder_in_its_place(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"junk" * 5000),
        lambda path: path.write_bytes(path.read_bytes()[:6000]),
        damage_a_page,
        another_schema,
        a_folder_in_its_place,
    ],
    ids=["missing", "empty", "junk", "cut", "page", "schema", "folder"],
)
def test_a_missing_or_damaged_index_is_rebuilt_in_the_background(folder, open_library, harm):
    for number in range(60):
        put(folder, number, WON if number % 3 else LOST)
    library = open_library()
    library.indexer.catch_up()
    library.close()
    harm(folder.with_name(FILE_NAME))
    library = open_library()
    assert wins(library) == (0, 0)
    spin(lambda: wins(library) == (40, 20))


def test_a_second_launch_answers_at_once_and_reads_no_file(folder, open_library, monkeypatch):
    put(folder, "a", WON)
    open_library().indexer.catch_up()
    monkeypatch.setattr(game_file, "read_bytes", lambda path: pytest.fail(f"read {path}"))
    library = open_library()
    assert wins(library) == (1, 0)
    library.indexer.catch_up()


def test_no_question_takes_more_work_in_a_larger_library(folder, open_library):
    def work_with(count):
        for number in range(count):
            put(folder, number, WON)
        put(folder, "open", Record(game_of("5-5"), TAGS))
        library, steps = open_library(), []
        library.indexer.catch_up()
        library.index._database._connection.set_progress_handler(lambda: steps.append(1), 1)

        def ask():
            assert library.newest_unfinished()[0].path.stem == "open"
            assert wins(library) == (count, 0)
            assert len(library.index.find(Query(), 5)) == 5

        return calls_made_by(ask) + len(steps)

    assert work_with(10) * 1.2 > work_with(600)


def test_two_processes_share_the_index(folder, open_library):
    script = (
        "from PySide6.QtCore import QCoreApplication; app = QCoreApplication([])\n"
        "from uttt_qt.play.services import Services; library = Services().library\n"
        "from uttt_qt.rules import parse_record\n"
        f"record = parse_record({format_record(LOST)!r})\n"
        "for _each in range(40): library.save(library.new_file(), record)"
    )
    library, saved = open_library(), 0
    with subprocess.Popen([sys.executable, "-c", script]) as other:
        while other.poll() is None:
            library.save(library.new_file(), WON)
            saved += 1
            time.sleep(0.005)
    assert other.returncode == 0
    spin(lambda: wins(library) == (saved, 40))


def test_an_index_that_another_window_holds_up_costs_no_move(folder, open_library):
    library = open_library()
    library.indexer.catch_up()
    with closing(sqlite3.connect(folder.with_name(FILE_NAME))) as other:
        other.execute("BEGIN IMMEDIATE")
        library.save(library.new_file(), WON)
        assert (library.unsaved, wins(library)) == ({}, (0, 0))
    spin(lambda: wins(library) == (1, 0))


@pytest.mark.skipif(sys.platform != "linux", reason="only there may a name be any bytes")
def test_a_file_name_that_is_not_text_is_indexed(folder, open_library):
    put(folder, os.fsdecode(b"caf\xe9"), WON)
    library = open_library()
    library.indexer.catch_up()
    assert library.read(folder / library.index.find(Query(), 1)[0].name).game == WON.game


@pytest.mark.parametrize("lock", ["", "junk", "1\nuttt\nanother-machine\nid\nboot\n"])
def test_a_stale_lock_is_cleared_and_a_live_one_is_not(folder, open_library, lock):
    path, library = put(folder, "a", WON), open_library()
    (folder / "a.utn.lock").write_text(lock)
    file, record = library.claim(path)
    assert record.game == WON.game
    library.indexer.catch_up()
    with pytest.raises(InUseError):
        open_library().claim(path)
    library.release(file)
    assert Lock(path).lock()


def test_what_a_kill_leaves_behind_is_cleared_away(folder, home, open_library):
    old = [folder / ".0123456789ab.tmp", home / ".0123456789ab.tmp", folder / "gone.utn.lock"]
    kept = [folder / ".ba9876543210.tmp", folder / "mine.tmp"]
    for path in (*old, *kept):
        path.touch()
    for path in (*old, kept[1]):
        os.utime(path, (1e9, 1e9))
    open_library().indexer.catch_up()
    assert [path for path in (*old, *kept) if path.exists()] == kept


def test_a_deleted_game_is_kept_with_its_ticket(folder, open_library):
    for days in (29, 31):
        day = folder / "deleted" / str(days)
        day.mkdir(parents=True)
        put(day, "old", WON)
        os.utime(day, (time.time() - days * DAY,) * 2)
    library, path = open_library(), put(folder, "a", WON)
    path.with_suffix(".link").write_text("{}")
    moved = library.delete(path)
    assert sorted(path.parent.name for path in folder.glob("deleted/*/old.utn")) == ["29", "31"]
    assert (wins(library), list(folder.glob("a.*"))) == ((0, 0), [])
    library.restore(moved)
    assert (wins(library), len(list(folder.glob("a.*")))) == ((1, 0), 2)


@pytest.mark.parametrize("name", ["2026-01-01-120000-{:06x}", "copy {}"])
def test_indexing_a_game_takes_no_more_work_among_many_like_it(folder, open_library, name):
    library, text, work = open_library(), format_record(WON), []
    for count in (10, 300):
        for number in range(count):
            (folder / f"{name.format(number)}.utn").write_text(text)
        library.indexer.catch_up()
        steps = []
        library.index._database._connection.set_progress_handler(lambda s=steps: s.append(1), 1)
        library.save(library.claim(folder / f"{name.format(5)}.utn")[0], WON)
        library.close()
        library = open_library()
        work.append(len(steps))
    assert work[0] * 1.2 > work[1]
    assert wins(library) == (1 if "copy" in name else 300, 0)
