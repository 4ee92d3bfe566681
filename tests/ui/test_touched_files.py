"""Sync tools, second windows, damage, unreadable files and wrong clocks lose nothing."""

import json
import shutil
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from effort import hurry_the_coach
from histories import enter
from PySide6.QtCore import QLockFile
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import game_of
from tour import NEARLY_WON

from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Game, Mark, Record, format_record, read_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.session import coaching
from uttt_qt.session.exercise import HintStep
from uttt_qt.session.study import Mode
from uttt_qt.storage.lock import Lock
from uttt_qt.storage.query import Category
from uttt_qt.ui.screens.screen import Section

YEAR = 366 * 24 * 3600


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hurry_the_coach(monkeypatch)
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(depth=2))


def stored(home):
    return sorted(" ".join(map(str, read_record(p).game.events)) for p in home.glob("games/*.utn"))


def put(home, name, text):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return home / name


def lose_to_easy(app):
    app.new_game(Level.EASY, Mark.X)
    app.click("5-5")
    app.wait_for_turn()
    app.menu.resign.trigger()
    app.answer("Resign")
    return app.live_game.document.path


def rating(app):
    return app.services.history.rating("Player 1").value


def raise_rating(app):
    for game in range(3):
        enter(app.services.history, "Player 1", f"g{game}", Level.MEDIUM, 1)
    return rating(app)


def analyse(app, *moves):
    app.press(app.window.rail.entries[Section.ANALYSIS])
    app.click(*moves)
    return app.screen.analysis_panel


def moves_on_disk(app):
    return " ".join(app.workspace.study.document.path.read_text().split("\n\n", 1)[1].split())


# A game's file changes while it is open.


def test_a_newer_copy_is_kept_beside_the_next_move(app, home):
    app.new_game()
    app.click("5-5")
    path = app.live_game.document.path
    newer = format_record(Record(game_of("5-5 5-1 1-9"), read_record(path).tags))
    path.write_text(newer)
    app.click("5-2")
    (copy,) = set(home.glob("games/*.utn")) - {path}
    assert (stored(home), copy.read_text()) == (["5-5 5-1 1-9", "5-5 5-2"], newer)
    assert str(copy) in app.file_notice
    app.press(app.window.file_notice.buttons[0])
    app.click("2-2")
    assert (app.file_notice, len(stored(home))) == ("", 2)


def test_an_earlier_state_of_the_same_game_needs_no_copy(app, home):
    app.new_game()
    app.click("5-5")
    earlier = app.live_game.document.path.read_bytes()
    app.click("5-1")
    app.live_game.document.path.write_bytes(earlier)
    app.click("1-9")
    assert (stored(home), app.file_notice) == (["5-5 5-1 1-9"], "")


@pytest.mark.parametrize("change", [{"Title": "Ours"}, {"X": "Ann"}, {"Site": "home"}])
def test_a_copy_that_differs_only_in_a_tag_is_kept(app, home, change):
    app.new_game()
    app.click("5-5")
    record = read_record(app.live_game.document.path)
    app.live_game.document.path.write_text(format_record(Record(record.game, record.tags | change)))
    app.click("5-1")
    assert stored(home) == ["5-5", "5-5 5-1"]


def test_a_file_that_is_damaged_or_unreadable_while_open_is_not_overwritten(app, disk, home):
    app.new_game()
    app.click("5-5")
    path = app.live_game.document.path
    path.write_text("[Format")
    disk.unreadable.add(path)
    app.click("5-1")
    assert "Permission denied" in app.window.unsaved_banner.text.text()
    disk.mend()
    app.services.saves.retry()
    (copy,) = home.glob("games/*.damaged-*")
    assert (stored(home), copy.read_text()) == (["5-5 5-1"], "[Format")
    assert str(copy) in app.file_notice


def test_two_windows_that_could_not_lock_keep_both_moves(make_app, disk, home, monkeypatch):
    path = put(home, "games/a.utn", format_record(Record(game_of("5-5"))))
    first, second = make_app(), make_app()
    with monkeypatch.context() as full:
        disk.fill()
        full.setattr(QLockFile, "tryLock", lambda *_how_long: False)
        full.setattr(QLockFile, "error", lambda _lock: QLockFile.LockError.UnknownError)
        for app, move in ((first, "5-1"), (second, "5-2")):
            app.activate()
            app.open(path)
            app.click(move)
    disk.mend()
    for app in (first, second):
        app.services.saves.retry()
    assert (first.services.saves.error, bool(second.services.saves.error)) == (None, True)
    first.window.close_without_asking()
    second.services.saves.retry()
    assert stored(home) == ["5-5 5-1", "5-5 5-2"]


def test_a_note_on_a_game_that_another_window_has_says_where_it_goes(make_app, home):
    first, second = make_app(), make_app()
    first.new_game()
    first.click("5-5")
    second.activate()
    second.listed_games()
    second.press(second.screen.review_button)
    second.press(second.screen.modes.buttons[Mode.ANALYSIS])
    assert second.file_notice == ""
    QTest.keyClicks(second.screen.analysis_panel.note, "plan")
    (copy,) = set(home.glob("games/*.utn")) - {first.live_game.document.path}
    assert (str(copy) in second.file_notice, "{plan}" in copy.read_text()) == (True, True)


# Ratings, options and puzzles.


def test_a_result_waits_until_the_ratings_can_be_read(make_app, disk, home, tmp_path):
    earned = raise_rating(make_app())
    before = (home / "results.jsonl").read_bytes()
    disk.unreadable.add(home / "results.jsonl")
    app = make_app()
    lose_to_easy(app)
    assert "results.jsonl cannot be read" in app.file_notice
    app.window.close()
    assert "could not be saved" in app.answer("Keep playing")
    disk.unreadable.clear()
    assert (home / "results.jsonl").read_bytes() == before
    assert app.window.close()
    last, *earlier = make_app().services.history.results("Player 1")[::-1]
    assert (len(earlier), round(earned) + last.change) == (3, round(last.rating.value))
    assert earned > last.rating.value > earned / 2 > 200


def test_unreadable_options_are_left_alone_and_get_the_change_later(make_app, disk, home):
    chosen = json.dumps({"version": 1, "volume": 5, "players": ["Ann"], "relay": "https://a.test"})
    disk.unreadable.add(put(home, "settings.json", chosen))
    app = make_app()
    app.services.settings.update(coordinates=True)
    app.services.players.seat("player2", "Bo")
    disk.unreadable.clear()
    assert (home / "settings.json").read_text() == chosen
    app.services.saves.retry()
    for services in (app.services, make_app().services):
        values, names = services.settings.values, [each.name for each in services.roster.everyone()]
        assert (values.volume, values.coordinates, names) == (5, True, ["Ann", "Bo"])
        assert values.relay == "https://a.test"


def test_a_bad_entry_costs_only_itself(make_app, home):
    damaged = {"players": ["Ann", 7, "Bo"], "score_resets": {"easy": 2, "hard": "x"}, "volume": 5}
    put(home, "settings.json", json.dumps(damaged))
    values = make_app().services.settings.values
    assert (values.players, values.score_resets, values.volume) == (("Ann", "Bo"), {"easy": 2}, 5)
    assert [json.loads(copy.read_text()) for copy in home.glob("*.damaged-*")] == [damaged]


@pytest.mark.parametrize("name", ["settings.json", "practice.json", "results.jsonl"])
def test_each_damaged_file_is_kept_and_named_once(make_app, home, name):
    for count, damage in enumerate(('{"version": 1, "pl', '{"version": 1, "play'), 1):
        put(home, name, damage)
        app = make_app()
        app.wait(lambda app=app: app.file_notice)
        copies = {copy.read_text(): copy for copy in home.glob(f"{name}.damaged-*")}
        assert (len(copies), str(copies[damage]) in app.file_notice) == (count, True)
        app.dispose()
    app = make_app()
    app.services.practice.record_of("Ann")
    assert app.file_notice == ""


@pytest.mark.parametrize("harm", ["cut", "empty", "value", "unreadable"])
def test_with_damaged_options_no_invitation_goes_to_a_relay_that_was_not_chosen(
    make_app, home, disk, monkeypatch, harm
):
    whole = json.dumps({"version": 1, "volume": 5, "relay": "http://127.0.0.1:9"})
    damaged = {"cut": whole[:-9], "empty": "", "value": '{"relay": 9}', "unreadable": whole}[harm]
    path = put(home, "settings.json", damaged)
    disk.unreadable.update([path] * (harm == "unreadable"))
    monkeypatch.delenv("UTTT_RELAY")
    monkeypatch.setattr("uttt_qt.net.relay.address.PUBLIC_RELAY", "http://127.0.0.1:9")
    for _launch in range(2):
        app = make_app()
        app.menu.options.trigger()
        app.services.settings.reset_options()
        app.window.options.accept()
        app.navigator.show_lobby()
        app.workspace.lobby.invite()
        assert app.workspace.lobby.invited is None
        assert "not known which relay you chose" in app.workspace.lobby.problem()
    app.services.settings.update(relay="")
    app.workspace.lobby.invite()
    assert app.workspace.lobby.invited


def test_options_changed_by_two_processes_at_once_all_survive(home):
    script = (
        "import sys; from PySide6.QtCore import QCoreApplication; app = QCoreApplication([])\n"
        "from uttt_qt.play.services import Services; settings = Services().settings\n"
        "print(flush=True); input()\n"
        "for n in range(1, 61):\n"
        "    settings.update(**{sys.argv[1]: str(n)}); settings.reset_score('easy')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script, f"player{n}"], **pipes) for n in (1, 2)]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in both:
        process.communicate()
    found = json.loads((home / "settings.json").read_text())
    assert (found["player1"], found["player2"], found["score_resets"]) == (
        "60",
        "60",
        {"easy": 120},
    )


def test_quitting_asks_before_it_drops_puzzles(make_app, disk):
    app = make_app()
    app.menu.puzzles.trigger()
    disk.fill()
    practice = app.workspace.practice
    while not practice.is_over:
        app.wait(lambda: practice.is_asking)
        app.click(practice.solutions[0])
    app.window.close()
    assert "puzzles" in app.answer("Keep playing")
    disk.mend()
    assert app.window.close()
    assert make_app().workspace.services.practice.solved_count("Player 1") == 1


@pytest.mark.parametrize("is_missed", [False, True])
def test_a_puzzle_goes_on_after_quitting_with_its_hint(make_app, is_missed):
    app = make_app()
    app.services.practice.change("Player 1", lambda record: setattr(record, "skill", 6.0))
    app.menu.puzzles.trigger()
    practice = app.workspace.practice
    app.click(practice.solutions[0])
    app.wait(lambda: practice.is_asking)
    if is_missed:
        app.click(
            next(m for m in practice.game.position.legal_moves if m not in practice.solutions)
        )
        app.wait(lambda: practice.misses)
    app.menu.hint.trigger()
    left = (practice.problem, practice.game, HintStep.IDEA, 1, int(is_missed))
    app.dispose()
    app = make_app()
    app.services.rng.random()
    app.menu.puzzles.trigger()
    practice = app.workspace.practice
    assert (practice.problem, practice.game, practice.help, practice.hints, practice.misses) == left
    practice.next()
    record = app.services.practice.record_of("Player 1")
    assert (record.attempt, record.turn, list(record.due)) == (None, 1, [left[0].key])
    assert practice.problem != left[0]


# One identity.


def test_two_analyses_that_differ_only_in_their_titles_are_both_imported(app, home):
    both = [Record(game_of("5-5"), {"Kind": "analysis", "Title": title}) for title in "AB"]
    for expected in ("Added: 2", "Already here: 2"):
        app.paste("\n".join(map(format_record, both)))
        assert expected in app.answer("Close")
    assert sorted(read_record(path).tags["Title"] for path in home.glob("games/*.utn")) == [
        "A",
        "B",
    ]


def test_looking_at_a_rated_game_from_another_home_changes_no_rating(app, home):
    won = game_of("5-5 5-1").resign(Mark.O)
    tags = {"X": "Player 1", "OLevel": "hard", "RatingId": "abcdef012345", "Series": "hard/0"}
    app.open(put(home, "games/theirs.utn", format_record(Record(won, tags))))
    for action in (app.menu.undo, app.menu.redo, app.menu.review):
        action.trigger()
    assert (rating(app), app.services.history.results("Player 1")[::-1]) == (200, [])


def test_a_result_is_on_disk_before_its_game_is(app, home, monkeypatch):
    app.new_game(Level.EASY, Mark.X)
    app.click("5-5")
    app.wait_for_turn()
    known, save = [], app.services.library.save
    monkeypatch.setattr(
        app.services.library,
        "save",
        lambda *what: (known.append((home / "results.jsonl").exists()), save(*what)),
    )
    app.menu.resign.trigger()
    app.answer("Resign")
    assert known == [True]


@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("name", ["{} (conflicted copy)", "{}.sync-conflict-20270101-AB", "0"])
def test_a_copy_of_a_finished_game_scores_once(app, home, name, has_id):
    paths = []
    for _game in range(2):
        app.new_game(None, Mark.X)
        app.click("5-5")
        app.menu.resign.trigger()
        app.answer("Resign")
        paths.append(app.live_game.document.path)
    app.new_game(None, Mark.X)
    for path in paths * (not has_id):
        path.write_text("".join(x for x in path.read_text().splitlines(True) if "GameId" not in x))
    copy = shutil.copy(paths[0], paths[0].with_stem(name.format(paths[0].stem)))
    app.catch_up()
    assert app.wins == (2, 0)
    for path in (copy, *paths):
        app.open(path)
        assert app.wins == (2, 0)
    if has_id:
        app.workspace.delete(paths[0])
        assert app.wins == (2, 0)


# The clock.


def test_a_clock_a_year_ahead_removes_no_deleted_game(app, home, monkeypatch):
    first, second = (
        put(home, f"games/{n}.utn", format_record(Record(game_of("5-5")))) for n in "ab"
    )
    app.workspace.delete(first)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + YEAR)
    app.workspace.delete(second)
    app.catch_up()
    assert len({path.parent for path in home.glob("games/deleted/*/*.utn")}) == 2


def test_a_deleted_game_is_removed_for_good_only_when_the_player_says_so(app, home):
    path = put(home, "games/a.utn", format_record(Record(game_of("5-5"))))
    put(home, "games/a.link", '{"version": 9}')
    app.workspace.delete(path)
    app.listed_games()
    app.press(app.screen.categories.buttons[Category.DELETED])
    for answer, left in (("Back", 2), ("Remove for good", 0)):
        app.press(app.screen.remove_button)
        app.answer(answer)
        assert len(list(home.glob("games/deleted/*/*"))) == left
    assert app.screen.games.rowCount() == 0


# Undo.


def test_every_edit_is_undone_and_redone_in_order(app):
    panel, states = analyse(app, "5-5"), []

    def did():
        states.append(moves_on_disk(app))

    did()
    for edit in (
        lambda: app.click("5-1"),
        lambda: (app.menu.previous_move.trigger(), app.click("5-9")),
        lambda: QTest.keyClicks(panel.note, "a plan"),
        lambda: app.pick(panel.sign, 1),
        lambda: app.more(panel.promote),
        lambda: app.click("9-5"),
        lambda: (app.menu.previous_move.trigger(), app.more(panel.delete)),
    ):
        edit()
        did()
    assert all(before != after for before, after in pairwise(states))
    for action, expected in ((app.menu.undo, states[-2::-1]), (app.menu.redo, states[1:])):
        seen = []
        for _step in expected:
            action.trigger()
            seen.append(moves_on_disk(app))
        assert seen == expected


@pytest.mark.parametrize("way_back", ["rail", "my games"])
def test_a_deleted_tree_comes_back_after_leaving_the_screen(app, way_back):
    panel = analyse(app, "5-5", "5-1", "1-9")
    QTest.keyClicks(panel.note, "deep")
    whole = moves_on_disk(app)
    app.screen.model.look_at(1)
    app.more(panel.delete)
    app.listed_games()
    if way_back == "rail":
        analyse(app)
    else:
        app.press(app.screen.open_button)
    assert moves_on_disk(app) == "*"
    app.menu.undo.trigger()
    assert moves_on_disk(app) == whole


def test_undo_never_takes_out_a_move_that_has_been_played_since(app):
    app.new_game()
    app.click("5-5")
    app.menu.analyse.trigger()
    app.click("5-1")
    app.press(app.screen.back_button)
    app.click("5-1", "1-9")
    app.menu.analyse.trigger()
    app.menu.undo.trigger()
    assert moves_on_disk(app) == "1. 5-5 5-1 2. 1-9 *"


# What is written can be read.


def test_a_long_note_in_another_script_is_stored_copied_and_imported(app, home, tmp_path):
    note = "я" * 660_000
    analyse(app, "5-5")
    app.screen.study.editor.set_comment(note)
    assert app.services.saves.error is None
    app.menu.save_copy.trigger()
    app.choose_file(tmp_path / "copy.utn")
    assert tree_of(read_record(tmp_path / "copy.utn")).end.comment == note
    others = [format_record(Record(game_of(moves), {"X": "Ann"})) for moves in ("1-1", "2-2")]
    long = (tmp_path / "copy.utn").read_text(encoding="utf-8").replace("5-5", "3-3")
    app.open(put(tmp_path, "three.utn", "\n".join([others[0], long, others[1]])))
    assert "Added: 3" in app.answer("Close")
    assert stored(home) == ["1-1", "2-2", "3-3", "5-5"]


def test_a_note_too_long_to_read_again_is_refused(app):
    panel = analyse(app, "5-5")
    panel.note.setPlainText("short")
    panel.note.setPlainText("} " * 360_000)
    assert "too long" in app.answer("Close")
    assert (panel.note.toPlainText(), moves_on_disk(app)) == ("short", "1. 5-5 {short} *")


def test_a_game_that_would_grow_too_large_costs_only_itself_in_an_import(app, home, tmp_path):
    grows = '[X "Bo"]\n\n1. 3-3 {' + "\\" * 600_000 + " } 3-1!\n"
    games = ['[X "Ann"]\n\n1. 1-1 *\n', grows, '[X "Cy"]\n\n1. 2-2 *\n']
    app.open(put(tmp_path, "three.utn", "\n".join(games)))
    assert "Added: 2 · Not readable: 1" in app.answer("Close")
    assert stored(home) == ["1-1", "2-2"]


# What others see.


def test_copying_a_game_leaves_out_what_is_private(app):
    app.new_game(Level.EASY, Mark.X)
    app.click("5-5")
    for tag, value in (("Title", "Secret plan"), ("Starred", "yes")):
        app.workspace.set_label(app.live_game.document.path, tag, value)
    app.menu.copy_game.trigger()
    tags = [
        line.split()[0][1:] for line in QApplication.clipboard().text().splitlines() if "[" in line
    ]
    assert sorted(tags) == ["Date", "Format", "O", "OLevel", "Result", "X"]


def test_a_title_loses_its_direction_controls(app):
    app.paste(Game(NEARLY_WON), Kind="analysis", Title="Plan \u202eabc def")
    assert app.screen.analysis_panel.title.text() == "Plan abc def"
    assert app.listed_games()[0].startswith("Plan abc def")


def test_a_lock_is_waited_for_only_so_long(tmp_path):
    held, other = Lock(tmp_path / "a"), Lock(tmp_path / "a")
    assert (held.lock(), other.lock(0.01)) == (True, False)
    held.release()
    assert other.lock()
