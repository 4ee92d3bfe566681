"""A whole home folder, as release 1.0 wrote it, opens with the same games and scores."""

import os
import shutil

import pytest
from samples import DATA, game_of

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.rules import format_record, parse_record, read_record

WRITTEN = DATA / "home-1.0"
NETWORK_GAME = "2026-12-25-112057-e3bd7d"


@pytest.fixture
def old_app(home, make_app):
    shutil.copytree(WRITTEN, home)
    # Git keeps no times. The imported game came first, and the others in the order of their names.
    for number, path in enumerate(sorted(home.glob("games/*.utn"))):
        when = 1e9 + (0 if path.name.startswith("imported") else 1 + number)
        os.utime(path, (when, when))
    return make_app


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("games/**/*.utn")}


def test_the_scores_are_the_same(old_app, home):
    app = old_app()
    for level, score in (
        (None, ("Ann", 3, "Bo", 3, (1, 0))),
        (Level.BEGINNER, ("Ann", 0, "Chick", 4, (0, 0))),
        (Level.EASY, ("Ann", 0, "Frog", 0, (0, 0))),
        (Level.HARD, ("Ann", 0, "Wolf", 1, (0, 0))),
    ):
        app.new_game(level)
        assert app.scoreboard == score
        assert app.game.rules.most_boards
    assert contents(home) == contents(WRITTEN)


def test_every_game_is_listed_and_opens(old_app, home):
    app = old_app()
    rows = app.listed_games()
    assert len(rows) == 17
    assert sum("Unfinished" in row for row in rows) == 2
    assert rows[-1].startswith("Cy against Di\nDi wins")
    finished = [path for path in home.glob("games/*.utn") if b'"*"' not in path.read_bytes()]
    assert len(finished) == 15
    for path in finished:
        app.open(path)
        assert f'[Result "{app.game.outcome.result}"]' in path.read_text(encoding="utf-8")
    assert contents(home) == contents(WRITTEN)


def test_the_unfinished_game_goes_on(old_app):
    app = old_app()
    app.press(app.screen.continue_button)
    assert (app.events, app.scoreboard) == ("5-5 5-8", ("Ann", 0, "Wolf", 1, (0, 0)))


def test_the_network_game_opens_with_its_score_and_goes_on_here(old_app, home):
    link = home / "games" / f"{NETWORK_GAME}.link"
    before, app = link.read_bytes(), old_app()
    app.open(link.with_suffix(".utn"))
    assert (app.events, app.scoreboard) == ("1-1 1-5", ("Ann", 1, "Eve", 0, (0, 0)))
    assert "this game goes on here" in app.message
    assert (link.read_bytes(), app.file_notice) == (before, "")


def test_a_stored_game_is_not_changed_by_tags_that_release_1_0_passed_over():
    record = read_record(DATA / "format-1-foreign-tags.utn")
    assert (record.game, record.tags["Player1"]) == (game_of("5-5 5-1"), "x")
    assert "Blitz" in record.tags.values()
    assert parse_record(format_record(record)) == record


def test_progress_counts_the_games_from_before_there_were_ratings(old_app, qtbot):
    app = old_app()
    app.menu.progress.trigger()
    rows = app.navigator.progress.levels.rows

    def shown():
        return {level: parts[-1].text() for level, parts in rows.items() if parts[-1].isVisible()}

    expected = {Level.BEGINNER: wording.results(0, 0, 4), Level.HARD: wording.results(0, 0, 1)}
    qtbot.waitUntil(lambda: shown() == expected)
    assert not app.services.history.results("Ann")
    app.pick(app.screen.player, 1)
    assert shown() == {}
