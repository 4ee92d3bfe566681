import datetime
import os

import pytest
from effort import hurry_the_coach
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit
from samples import DATA, game_of, random_game
from tour import AMBIGUOUS, NEARLY_WON

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.engine.levels import Level
from uttt_qt.play.services import Services
from uttt_qt.rules import Game, Move, Record, format_record, read_record
from uttt_qt.rules.notation.reader import read_games
from uttt_qt.session import sliced_task
from uttt_qt.storage import reviews
from uttt_qt.storage.query import Category
from uttt_qt.ui.dialogs.progress import ProgressDialog
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.question import Question

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def dated(days_ago):
    return f'[Date "{datetime.date.today() - datetime.timedelta(days_ago):%Y.%m.%d}"]'


GAMES = {
    "zoe": f'[X "Zoë"] [O "Computer"] [OLevel "hard"] {dated(0)} 5-5 5-1 1-9 1-0',
    "ann": f'[X "Ann"] [O "Bo"] {dated(3)} 5-5 {{a 100% SLY trap}} 0-1',
    "draw": f'[X "Player 1"] [O "Computer"] [OLevel "easy"] {dated(20)} 1-1 1-2 1/2-1/2',
    "open": f'[X "Cy"] [O "Ann"] {dated(400)} 1-1 1-2 2-1 1-3',
    "study": f'[Kind "analysis"] [Title "Best openings"] {dated(100)} 5-5 (1-1 {{corner}})',
}


@pytest.fixture
def category(app, home):
    (home / "games").mkdir(exist_ok=True)
    for age, (name, text) in enumerate(GAMES.items()):
        path = home / "games" / f"{name}.utn"
        path.write_text(text, encoding="utf-8")
        os.utime(path, (1e9 - age, 1e9 - age))
    app.listed_games()
    return app


def listed(app):
    games = app.screen.games
    return " ".join(path.stem for path in games.paths_in(0, games.rowCount() - 1))


def finish(app):
    app.wait(lambda: not app.window.findChildren(sliced_task.SlicedTask) or app.boxes)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("zoe", "zoe"),
        ("ANN", "ann open"),
        ("ann cy", "open"),
        ("sly", "ann"),
        ("%", "ann"),
        ("openings corner", "study"),
        ("hard", "zoe"),
        ("' OR 1 --", ""),
    ],
)
def test_search_by_name_title_or_note(category, text, found):
    category.key("f", CONTROL)
    QTest.keyClicks(category.screen.filters.search, text)
    assert listed(category) == found
    if not found:
        category.press(category.screen.message.buttons[0])
        assert listed(category) == " ".join(GAMES)


def test_search_knows_the_default_names_in_the_windows_language(category):
    category.services.settings.update(language="de")
    category.screen.filters.search.setText("Spieler 1 frosch")
    assert listed(category) == "draw"


def test_each_filter_and_order(category):
    def each(dropdown):
        found = []
        for index in range(1, dropdown.count()):
            category.pick(dropdown, index)
            found.append(listed(category))
        category.pick(dropdown, 0)
        return found

    filters = category.screen.filters
    category.services.settings.update(player1="Ann")
    by_level = [{"easy": "draw", "hard": "zoe"}.get(level.value, "") for level in Level]
    assert each(filters.opponent) == ["ann open", "zoe draw", *by_level]
    assert each(filters.result) == ["zoe", "draw", "ann", "open", "study"]
    assert each(filters.period) == ["zoe", "zoe ann", "zoe ann draw", "zoe ann draw study", "open"]
    assert each(filters.order) == [
        "zoe ann draw study open",
        "open study draw ann zoe",
        "ann study open draw zoe",
        "open zoe draw ann study",
    ]


def test_several_games_are_starred_deleted_and_restored_after_a_restart(category, make_app, home):
    screen = category.screen
    category.key(Key.Key_Down)
    category.key(Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert (screen.count.text(), screen.open_button.isEnabled()) == ("2 of 5 selected", False)
    category.press(screen.star_button)
    finish(category)
    assert (listed(category), screen.star_button.text()) == (" ".join(GAMES), "Unstar")
    assert "a 100% SLY trap" in (home / "games" / "ann.utn").read_text()
    category.press(screen.categories.buttons[Category.STARRED])
    assert listed(category) == "ann draw"
    category.activate()
    category.key("a", CONTROL)
    category.key(Key.Key_Delete)
    finish(category)
    assert screen.message.text.text() == "2 games were deleted."
    category.window.close_without_asking()
    next(home.glob("index-*.sqlite")).unlink()

    app = make_app()
    assert len(app.listed_games()) == 3
    app.press(app.screen.categories.buttons[Category.DELETED])
    assert listed(app) == "ann draw"
    app.press(app.screen.restore_button)
    finish(app)
    app.press(app.screen.categories.buttons[Category.STARRED])
    assert listed(app) == "ann"


def test_a_game_that_another_window_has_open_is_named_and_the_rest_deleted(
    category, make_app, home
):
    make_app().open(home / "games" / "open.utn")
    category.activate()
    category.key("a", CONTROL)
    category.press(category.screen.delete_button)
    category.wait(lambda: category.boxes)
    assert "open.utn: Another window" in category.boxes[0].findChild(QPlainTextEdit).toPlainText()
    assert listed(category) == "open"


def test_the_place_in_the_list_is_kept_through_a_review(app, home):
    (home / "games").mkdir(exist_ok=True)
    for number in range(60):
        (home / "games" / f"{number}.utn").write_text("5-5 5-1 1-0")
    app.listed_games()
    screen, bar = app.screen, app.screen.list.verticalScrollBar()
    for _page in range(4):
        app.key(Key.Key_PageDown)
    place = (bar.value(), screen.list.currentIndex().row())
    assert min(place) > 0
    app.press(screen.review_button)
    app.press(app.screen.back_button)
    app.catch_up()
    assert (bar.value(), screen.list.currentIndex().row()) == place


def many(count):
    return "\n".join(format_record(Record(random_game(seed))) for seed in range(count))


def test_a_file_of_many_games_is_imported_once_and_its_failures_listed(app, tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text(many(3) + '\n[X "Bad"]\n\n5-5 5-5 *\n\n[X "Late"]\n\n5-5 {a} *\n')
    app.open(path)
    app.wait(lambda: app.boxes)
    failures = app.boxes[0].findChild(QPlainTextEdit).toPlainText()
    assert failures.startswith("Game 4: Line ")
    assert "Added: 4 · Not readable: 1" in app.answer("Close")
    assert app.screen.games.rowCount() == 4
    path.write_text(many(4) + '\n[X "Late"]\n\n5-5 *\n\n[X "Late"]\n\n5-5 {another note} *\n')
    app.open(path)
    assert "Added: 2 · Already here: 4" in app.answer("Close")
    app.menu.home.trigger()
    assert not app.screen.continue_button.isVisible()


def test_an_import_shows_its_progress_and_can_be_stopped(app, monkeypatch):
    monkeypatch.setattr(sliced_task, "_SLICE_SECONDS", 0)
    app.paste(many(60))
    (dialog,) = app.window.findChildren(ProgressDialog)
    dialog.bar.valueChanged.connect(lambda value: value > 20 and dialog.stop_button.click())
    assert "The import was stopped." in app.answer("Close")
    assert 10 < app.screen.games.rowCount() < 20


def test_a_full_disk_stops_an_import_and_says_so(app, disk):
    disk.fill()
    app.paste(many(2))
    assert "No space left" in app.answer("Close")


def test_the_command_line_imports_a_file_of_many_games(qtbot, heard):
    window = open_window(parse_arguments([str(DATA / "brought" / "two-games.utn")]), Services())
    qtbot.waitUntil(lambda: bool(window.findChildren(Question)), timeout=40_000)
    assert window.navigator.library.games.rowCount() == 2
    window.findChild(Question).reject()
    window.close_without_asking()


def test_the_window_asks_where_moves_could_mean_two_things(app):
    app.paste(AMBIGUOUS)
    choices = app.boxes[0].findChild(Choices)
    opened = set()
    for index in range(choices.count()):
        if index:
            app.menu.home.trigger()
            app.paste(AMBIGUOUS)
        app.pick(app.boxes[0].findChild(Choices), index)
        app.answer("Open")
        opened.add(app.events)
    assert {"4-4", "5-5"} <= opened


@pytest.mark.parametrize("with_grades", [False, True])
def test_many_games_are_exported_with_notes_and_grades(
    category, tmp_path, monkeypatch, with_grades
):
    hurry_the_coach(monkeypatch)
    category.paste(Game(NEARLY_WON).play_all([Move(2, 8), Move(8, 2)]))
    stored = category.live_game.document.path
    before = stored.read_bytes()
    category.listed_games()
    category.key("a", CONTROL)
    category.press(category.screen.export_button)
    category.boxes[0].findChild(QCheckBox).setChecked(with_grades)
    category.answer("Choose a file…")
    category.choose_file(tmp_path / "all.utn")
    finish(category)
    text = (tmp_path / "all.utn").read_text(encoding="utf-8")
    games = [found.record.game for found in read_games(text)]
    assert (len(games), games[1]) == (6, game_of("5-5 5-1 1-9").resign(games[1].position.turn))
    assert "SLY trap" in text
    assert "(1. 1-1 {corner})" in text
    assert ("3-9?? {Blunder. Another move would have won" in text) == with_grades
    assert bool(reviews.load_review(stored, read_record(stored).game)) == with_grades
    assert stored.read_bytes() == before


def test_between_people_won_and_lost_are_those_of_whoever_is_playing(category):
    filters = category.screen.filters
    for name, expected in (("Ann", ["zoe", "ann"]), ("Bo", ["zoe ann", ""]), ("Cy", ["zoe", ""])):
        category.services.settings.update(player1=name)
        found = []
        for label in ("Won", "Lost"):
            category.pick(filters.result, filters.result.findText(label))
            found.append(listed(category))
        assert found == expected


def test_the_undo_key_brings_deleted_games_back(category):
    category.press(category.screen.delete_button)
    finish(category)
    category.activate()
    category.key("z", CONTROL)
    finish(category)
    assert sorted(listed(category).split()) == sorted(GAMES)


def test_with_no_games_the_main_action_is_to_play_one(app):
    app.menu.library.trigger()
    app.press(app.screen.message.buttons[0])
    assert app.screen.live_game.lineup.second.level is app.services.roster.level
