import json
import os
import shutil
import stat
import sys
import zipfile

import pytest
from effort import hurry_the_coach
from histories import enter
from PySide6.QtWidgets import QApplication, QDialog
from samples import DATA, game_of, run_uttt

from uttt_qt.cli import main
from uttt_qt.engine.levels import Level
from uttt_qt.rules import Record, format_record, read_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.session import backup, sliced_task

pytestmark = pytest.mark.usefixtures("qapp")
ONLINE, ANALYSIS = "games/2026-12-30-061649-3b0529", "games/2026-12-30-061648-6bf00c.utn"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "sqlite" not in path.name)
    return {p.relative_to(folder).as_posix(): (p.read_bytes(), p.stat().st_mtime_ns) for p in files}


@pytest.fixture
def old_home(home, monkeypatch):
    hurry_the_coach(monkeypatch)
    return shutil.copytree(DATA / "home-1.1", home)


@pytest.fixture
def archive(old_home, tmp_path):
    """A backup of the sample, whose home is then moved away."""
    assert main(["backup", str(tmp_path / "all.zip")]) == 0
    old_home.rename(tmp_path / "before")
    return tmp_path / "all.zip"


def restore(archive):
    return main(["restore", str(archive)])


def check_whole(app):
    services = app.services
    values, results = services.settings.values, services.history.results("Zoë")[::-1]
    assert (values.players, values.volume, values.relay) == (
        ("Bo", "Zoë"),
        30,
        "http://127.0.0.1:9",
    )
    assert [(r.level, r.rating.value, r.change) for r in results] == [
        ("easy", 100, 0),
        ("beginner", 100, -100),
    ]
    record = app.services.practice.record_of("Zoë")
    assert (len(record.solved), len(record.mistakes)) == (1, 17)
    assert len(app.listed_games()) == 5
    series = ("human|bo|zoë/0/swapped", "beginner|zoë/0", "easy|zoë/0")
    scores = [services.library.series_tally(each, None).wins for each in series]
    assert scores == [(1, 0), (0, 1), (0, 1)]
    analysis = services.library.read(services.library.folder.parent / ANALYSIS)
    assert (analysis.tags["Title"], tree_of(analysis).end.comment) == ("Centre", "план")
    app.open(services.library.folder.parent / f"{ONLINE}.utn")
    assert (app.events, app.live_game.lineup.second.is_remote) == ("5-5 5-3", True)
    assert (app.file_notice, services.saves.error) == ("", None)


def test_a_home_of_release_1_1_opens_whole(old_home, make_app):
    check_whole(make_app())


def test_a_restore_into_an_empty_home_gives_the_same_home(archive, home, tmp_path, make_app):
    for _time in range(2):
        assert restore(archive) == 0
        assert contents(home) == contents(tmp_path / "before")
    check_whole(make_app())


@pytest.mark.skipif(os.name != "posix", reason="only there are these the permissions")
def test_only_the_owner_can_read_a_backup_or_its_keys(archive, home):
    restore(archive)
    assert [stat.S_IMODE(p.stat().st_mode) for p in (archive, home / f"{ONLINE}.link")] == [
        0o600
    ] * 2


def test_the_commands_need_no_display(old_home, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "none-such")
    assert run_uttt("backup", tmp_path / "a.zip")[::2] == (0, "")
    assert zipfile.ZipFile(tmp_path / "a.zip").testzip() is None
    assert "Games added: 0. Already here: 6" in run_uttt("restore", tmp_path / "a.zip")[1]


def test_a_restore_adds_to_a_home_that_is_in_use_and_overwrites_nothing(archive, home, make_app):
    app = make_app()
    app.services.players.seat("player1", "Zoë")
    app.services.players.seat("player2", "Cy")
    app.services.settings.update(volume=90)
    won = enter(app.services.history, "Zoë", "new", Level.HARD, 1)
    app.services.practice.change("Zoë", lambda record: record.note_solved("new"))
    (home / "games").mkdir()
    (home / ANALYSIS).write_text(
        ours := format_record(Record(game_of("9-9"), {"Kind": "analysis"}))
    )
    results = (home / "results.jsonl").read_bytes()
    app.menu.restore.trigger()
    app.choose_file(archive)
    assert "Added: 6" in app.answer("Close")
    values = app.services.settings.values
    names = [each.name for each in app.services.roster.everyone()]
    assert (names, values.player2, values.volume) == (["Bo", "Cy", "Zoë"], "Cy", 90)
    assert (values.relay, (home / ANALYSIS).read_text()) == ("http://127.0.0.1:9", ours)
    assert (home / "results.jsonl").read_bytes().startswith(results)
    last, middle, first = app.services.history.results("Zoë")[::-1]
    assert (first, round(won.rating.value) + middle.change + last.change) == (
        won,
        round(last.rating.value),
    )
    assert app.services.practice.solved_count("Zoë") == 2
    (theirs,) = home.glob("games/*.conflict-*.utn")
    assert read_record(theirs).tags["Title"] == "Centre"
    before = contents(home)
    assert (restore(archive), contents(home)) == (0, before)


def test_a_game_that_has_gone_on_since_is_not_doubled(old_home, tmp_path, make_app):
    main(["backup", str(tmp_path / "a.zip")])
    app = make_app()
    app.open(old_home / f"{ONLINE}.utn")
    app.click("3-3")
    app.dispose()
    before = contents(old_home)
    assert (restore(tmp_path / "a.zip"), contents(old_home)) == (0, before)


def test_a_later_state_of_an_online_game_takes_over_from_an_earlier(old_home, tmp_path, make_app):
    app = make_app()
    app.open(old_home / f"{ONLINE}.utn")
    app.click("3-3")
    app.dispose()
    main(["backup", str(tmp_path / "later.zip")])
    shutil.copytree(DATA / "home-1.1", old_home, dirs_exist_ok=True)
    for link in old_home.glob("games/*.link"):
        link.touch()
    restore(tmp_path / "later.zip")
    app = make_app()
    app.workspace.look_for_online_games()
    (summary,) = app.workspace.online_games
    assert summary.state.events == ("5-5", "5-3", "3-3")
    app.dispose()
    before = contents(old_home)
    assert (restore(tmp_path / "later.zip"), contents(old_home)) == (0, before)


@pytest.mark.parametrize("suffix", [".utn", ".link"])
def test_a_damaged_file_gives_way_to_a_whole_one_and_is_kept(archive, home, suffix, capsys):
    restore(archive)
    path = home / f"{ONLINE}{suffix}"
    whole = path.read_bytes()
    path.write_bytes(whole[:20])
    restore(archive)
    (copy,) = home.glob("games/*.damaged-*")
    assert (path.read_bytes(), copy.read_bytes()) == (whole, whole[:20])
    assert str(copy) in capsys.readouterr().err


def add_member(name, data=b"5-5", **how):
    def harm(path):
        info = zipfile.ZipInfo(name)
        for field, value in how.items():
            setattr(info, field, value)
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)

    return harm


def rewritten(change):
    def harm(path):
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        change(members)
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return harm


def flip_a_late_bit(path):
    with zipfile.ZipFile(path) as archive:
        at = archive.getinfo("settings.json").header_offset + 80
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


OUTSIDE = ("../x.utn", "games/../../x.utn", "/tmp/x.utn", "C:/x.utn", "games\\..\\..\\x.utn")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        *((add_member(name), "leads elsewhere") for name in OUTSIDE),
        (add_member("games/a.utn", external_attr=(stat.S_IFLNK | 0o777) << 16), "leads elsewhere"),
        (add_member("games/big.utn", bytes(65 << 20)), "more than a backup can hold"),
        (flip_a_late_bit, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (rewritten(lambda members: members.pop("practice.json")), "damaged"),
        (rewritten(lambda members: members.pop(backup.LIST_NAME)), "not a backup"),
        (rewritten(lambda members: members.update({backup.LIST_NAME: "[]"})), "damaged"),
        (rewritten(lambda m: m.update({backup.LIST_NAME: '{"version": 2}'})), "later version"),
        (lambda path: path.unlink(), "cannot be read"),
    ],
)
def test_a_bad_archive_is_refused_whole(archive, home, harm, cause, capsys):
    harm(archive)
    assert (restore(archive), contents(home)) == (1, {})
    assert cause in capsys.readouterr().err


def test_an_archive_that_unpacks_to_too_much_is_refused(archive, home, monkeypatch, capsys):
    monkeypatch.setattr(backup, "MOST_BYTES", 10_000)
    assert (restore(archive), contents(home)) == (1, {})
    assert "more than a backup can hold" in capsys.readouterr().err


def test_the_sample_of_version_1_is_restored_whole(home, make_app):
    assert restore(DATA / "backup-1.zip") == 0
    check_whole(make_app())


def test_a_backup_is_whole_or_is_not_made(old_home, disk, tmp_path, capsys):
    disk.unreadable.add(old_home / ANALYSIS)
    assert (main(["backup", str(tmp_path / "a.zip")]), list(tmp_path.iterdir())) == (1, [old_home])
    assert "6bf00c.utn: Permission denied" in capsys.readouterr().err


def test_a_backup_replaces_only_a_backup(old_home, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Bo")
    statuses = [main(["backup", str(tmp_path / name)]) for name in ("a", "a", "letter.txt")]
    assert (statuses, (tmp_path / "letter.txt").read_text()) == ([0, 0, 1], "Dear Bo")


@pytest.mark.skipif(sys.platform != "linux", reason="only there may a name be any bytes")
def test_games_with_names_that_other_systems_refuse_come_back(home, tmp_path):
    (home / "games").mkdir(parents=True)
    for name in ("10:30", "10?30", os.fsdecode(b"caf\xe9")):
        (home / "games" / f"{name}.utn").write_text("5-5")
    main(["backup", str(tmp_path / "a.zip")])
    shutil.rmtree(home)
    assert (restore(tmp_path / "a.zip"), len(contents(home))) == (0, 3)


def test_a_backup_shows_its_progress_and_can_be_stopped(old_home, make_app, tmp_path, monkeypatch):
    monkeypatch.setattr(sliced_task, "_SLICE_SECONDS", 0)
    (out := tmp_path / "out").mkdir()
    app = make_app()
    for is_stopped in (True, False):
        app.menu.back_up.trigger()
        app.choose_file(out / "a.zip")
        (dialog,) = (d for d in app.window.findChildren(QDialog) if d.isVisible())
        while not dialog.bar.value():
            QApplication.processEvents()
        if is_stopped:
            app.press(dialog.stop_button)
            assert list(out.iterdir()) == []
    assert "6 games" in app.answer("Close")
    assert json.loads(zipfile.ZipFile(out / "a.zip").read(backup.LIST_NAME))["version"] == 1
