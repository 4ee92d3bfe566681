import os
import random
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QCheckBox
from samples import DATA, SUPPORT, game_of

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Penalty, format_position, parse_record, read_record
from uttt_qt.ui.shell.crash import CrashReporter

KILLS = int(os.environ.get("UTTT_KILLS", "4"))


@pytest.fixture
def playing(app):
    app.navigator.play_new(None, Mark.X)
    app.click("5-5", "5-1")
    return app


def resign(app):
    app.menu.resign.trigger()
    app.answer("Resign")


def test_forced_kills_lose_no_move_that_was_shown(home):
    rng = random.Random(0)
    for _kill in range(KILLS):
        with subprocess.Popen(
            [sys.executable, SUPPORT / "player_process.py", "local"],
            stdout=subprocess.PIPE,
            text=True,
        ) as child:
            lines = [child.stdout.readline()]
            time.sleep(rng.uniform(0, 0.3))
            child.kill()
            lines += child.stdout.readlines()
        name, *shown = [line for line in lines if line.endswith("\n")][-1].split()
        stored = {path.name: read_record(path) for path in (home / "games").glob("*.utn")}
        assert shown
        assert list(map(str, stored[name].game.events))[: len(shown)] == shown


def test_two_windows_never_overwrite_each_others_game(playing, make_app):
    other = make_app()
    other.press(other.screen.continue_button)
    assert "this is a copy" in other.message
    other.click("1-9")
    playing.click("1-2")
    assert read_record(playing.live_game.document.path).game == game_of("5-5 5-1 1-2")
    assert read_record(other.live_game.document.path).game == game_of("5-5 5-1 1-9")


def test_the_score_survives_rematches_undo_and_restarts_until_it_is_reset(make_app):
    def scores(app):
        return [*map(str, app.wins)], app.live_game.score.tally.shots

    app = make_app(turn_seconds=5, penalty=Penalty.DRINK)
    app.navigator.play_new(None, Mark.X)
    app.click("5-5", "5-1")
    app.run_out_of_time()
    app.click("1-1")
    resign(app)
    app.menu.undo.trigger()
    assert scores(app) == (["1", "0"], (1, 0))
    app.menu.redo.trigger()
    app.menu.rematch.trigger()
    app.click("5-5")
    resign(app)
    app.window.close()

    app = make_app(turn_seconds=5, penalty=Penalty.DRINK)
    app.navigator.play_new(None, Mark.O)
    app.click("5-5", "5-1")
    app.run_out_of_time()
    assert scores(app) == (["1", "1"], (1, 1))
    app.menu.reset_score.trigger()
    app.answer("Keep the score")
    assert scores(app) == (["1", "1"], (1, 1))
    app.menu.reset_score.trigger()
    app.answer("Reset the score")
    assert scores(app) == (["0", "0"], (0, 0))
    resign(app)
    assert scores(app) == (["1", "0"], (0, 0))


def test_closing_in_mid_game_asks_until_told_not_to(playing, make_app):
    playing.window.close()
    assert "saved" in playing.answer("Keep playing")
    assert playing.window.isVisible()
    playing.window.close()
    playing.boxes[0].findChild(QCheckBox).setChecked(True)
    playing.answer("Quit")
    assert not playing.window.isVisible()
    again = make_app()
    again.press(again.screen.continue_button)
    assert again.window.close()


def test_a_damaged_file_is_reported_and_left_as_it_is(playing, home):
    damaged = home / "games" / "damaged.utn"
    damaged.write_text("5-5 5-5")
    playing.menu.open.trigger()
    playing.choose_file(damaged)
    assert "Line 1, at “5-5”" in playing.answer("Close")
    assert (playing.events, damaged.read_text()) == ("5-5 5-1", "5-5 5-5")
    playing.menu.home.trigger()
    playing.wait(playing.screen.note.text)
    assert "damaged.utn" in playing.screen.note.text()


def test_saving_a_copy_and_dropping_it_never_touches_that_file(playing, tmp_path):
    copy = tmp_path / "copy.utn"
    playing.menu.save_copy.trigger()
    playing.choose_file(copy)
    written = copy.read_bytes()
    playing.click("1-2")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(copy)])
    playing.window.dropEvent(
        QDropEvent(
            QPointF(9, 9),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    playing.answer("Leave the game")
    playing.click("1-9")
    assert (playing.events, copy.read_bytes()) == ("5-5 5-1 1-9", written)


def test_a_file_dialog_opens_in_the_last_folder(playing, make_app, tmp_path):
    folder = tmp_path / "a folder whose name is far longer than any player’s"
    folder.mkdir()
    playing.menu.save_copy.trigger()
    playing.choose_file(folder / "copy.utn")
    make_app().menu.open.trigger()
    assert QApplication.activeModalWidget().directory().absolutePath() == folder.as_posix()


def test_copying_the_game_the_position_and_a_picture(playing, tmp_path):
    clipboard = QApplication.clipboard()
    playing.menu.copy_game.trigger()
    assert parse_record(clipboard.text()).game == playing.game
    playing.menu.undo.trigger()
    playing.menu.copy_notes.trigger()
    assert clipboard.text().endswith("1. 5-5 (1. 5-5 5-1) *\n")
    playing.menu.copy_game.trigger()
    assert clipboard.text().endswith("\n1. 5-5\n")
    playing.menu.copy_position.trigger()
    assert clipboard.text() == format_position(playing.game.position)
    playing.menu.copy_picture.trigger()
    playing.menu.save_picture.trigger()
    playing.choose_file(tmp_path / "board.png")
    saved = QImage(str(tmp_path / "board.png"))
    assert (
        saved.pixelColor(600, 600).name()
        == clipboard.image().pixelColor(600, 600).name()
        == "#1f63d6"
    )


def test_pasting_says_what_was_assumed_or_what_is_wrong(app):
    app.paste("x/x/x/o/o/o/x/o/x x -")
    assert "impossible" in app.answer("Close")
    app.paste("55 51")
    assert app.events == "5-5 5-1"
    assert "counting from the top left" in app.message


def test_opening_one_file_twice_stores_it_once(app):
    for _time in range(2):
        app.window.opener.open(DATA / "format-1.utn")
        app.navigator.play_new(None)
    assert len(app.listed_games()) == 1


def test_a_name_shows_as_typed(app):
    app.paste(game_of("5-5"), O="<b>x</b>")
    for label in (app.screen.cards[1].name, app.screen.heading):
        assert "<b>x</b>" in label.text()
        assert label.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize(
    ("words", "events", "first_mark"),
    [
        (["play", "--resume"], 2, Mark.X),
        ([str(DATA / "format-1.utn")], 6, Mark.X),
        (["play", "--opponent", "human", "--side", "o"], 0, Mark.O),
    ],
)
def test_the_command_line_opens_a_game(playing, words, events, first_mark):
    playing.window.close_without_asking()
    window = open_window(parse_arguments(words), Services())
    live = window.workspace.live_game
    assert (len(live.game.steps), live.lineup.first_mark) == (events, first_mark)
    window.close_without_asking()


def test_resuming_says_that_a_newer_game_is_damaged(playing, home):
    playing.window.close_without_asking()
    os.utime(next(home.glob("games/*.utn")), (1e9, 1e9))
    (home / "games" / "newer.utn").write_text("5-5 5-5")
    window = open_window(parse_arguments(["play", "--resume"]), Services())
    assert "newer.utn" in window.navigator.game.message.text.text()
    window.close_without_asking()


def test_an_uncaught_error_is_logged_and_shown(playing, home, monkeypatch, qapp):
    monkeypatch.setattr("sys.excepthook", sys.excepthook)
    monkeypatch.setattr("threading.excepthook", None)
    reporter = CrashReporter(qapp)
    reporter.window = playing.window
    reporter.install()
    playing.menu.about.triggered.disconnect()
    playing.menu.about.triggered.connect(lambda: {}["the cause"])
    playing.menu.about.trigger()
    log = home / "logs" / "errors.log"
    assert str(log) in playing.answer("Close")
    assert "KeyError: 'the cause'" in log.read_text()
    assert read_record(playing.live_game.document.path).game == playing.game
