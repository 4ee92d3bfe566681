"""Each way in which a player could lose a game or a line of analysis."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from samples import game_of, random_game

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent
from uttt_qt.rules import Game, Mark, Move, Record, format_record, read_record
from uttt_qt.rules.notation.record import tree_of

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SIX = ["5-5", "5-1", "1-9", "9-5", "5-3", "3-7"]


def stored_games(home):
    paths = sorted(home.glob("games/*.utn"), key=lambda path: path.stat().st_mtime_ns)
    return [read_record(path).game for path in paths]


@pytest.mark.parametrize("is_mended_first", [True, False])
@pytest.mark.parametrize("onwards", ["rematch", "new_game"])
def test_a_game_finished_on_a_full_disk_is_saved_later(app, disk, home, onwards, is_mended_first):
    app.services.settings.use(opponent=Opponent.HUMAN)
    app.new_game()
    disk.fill()
    app.play_out(seed=1)
    finished, sign = app.game, app.window.unsaved_banner
    assert sign.text.text() == "1 game is not saved: No space left on device"
    if is_mended_first:
        disk.mend()
    for _press in range(1 if onwards == "rematch" else 2):
        getattr(app.menu, onwards).trigger()
    assert (app.events, app.wins) == ("", (0, 1))
    assert sign.isVisible() != is_mended_first
    disk.mend()
    app.wait(sign.isHidden)
    assert stored_games(home) == [finished]
    assert app.wins == (0, 1)
    assert [path.suffix for path in home.glob("games/*")] == [".utn"]


def test_the_sign_stands_for_as_long_as_a_game_is_unsaved(app, disk, home):
    app.new_game()
    sign, seen = app.window.unsaved_banner, []
    for move, is_full in zip(SIX, [False, True, True, False, True, True], strict=True):
        (disk.fill if is_full else disk.mend)()
        app.click(move)
        seen.append(sign.isVisible())
    assert seen == [False, True, True, False, True, True]
    assert stored_games(home) == [game_of("5-5 5-1 1-9 9-5")]
    app.new_game()
    app.menu.home.trigger()
    assert sign.isVisible()
    app.press(app.screen.continue_button)
    assert app.events.split() == SIX
    disk.mend()
    app.press(sign.retry_button)
    assert (sign.isVisible(), stored_games(home)) == (False, [app.game])


def test_closing_asks_before_it_drops_a_game_that_is_not_saved(make_app, disk, home):
    app = make_app(confirm_close=False)
    disk.fill()
    for move in ("5-5", "1-1"):
        app.new_game()
        app.click(move)
    app.new_game()
    app.window.close()
    assert "2 games could not be saved" in app.answer("Keep playing")
    disk.mend()
    assert app.window.close()
    assert len(stored_games(home)) == 2


def test_with_no_home_each_unsaved_game_can_be_copied_elsewhere(home, make_app, tmp_path):
    home.write_text("a file is in the way")
    app = make_app()
    for move in ("5-5", "1-1"):
        app.new_game()
        app.click(move)
    app.press(app.window.unsaved_banner.copy_button)
    for move in ("1-1", "5-5"):
        app.choose_file(tmp_path / f"{move}.utn")
        assert read_record(tmp_path / f"{move}.utn").game == game_of(move)


def test_options_that_could_not_be_saved_are_saved_later(app, disk, make_app):
    disk.fill()
    app.services.settings.update(coordinates=True)
    assert "changes are not saved" in app.window.unsaved_banner.text.text()
    disk.mend()
    app.press(app.window.unsaved_banner.retry_button)
    assert make_app().services.settings.values.coordinates


def test_another_move_in_a_finished_game_starts_a_new_unscored_one(app, home, make_app):
    app.new_game()
    app.play_out(seed=1)
    finished, path, score = app.game, app.live_game.document.path, app.scoreboard
    written = (path.read_bytes(), path.stat().st_mtime_ns)
    app.new_game()
    app.open(path)
    for _undo in range(7):
        app.key("z", CONTROL)
    assert "finished game is kept" in app.message
    played = finished.events[len(app.game.steps)]
    app.click(next(move for move in app.game.position.legal_moves if move != played))
    assert (path.read_bytes(), path.stat().st_mtime_ns) == written
    assert (stored_games(home), app.scoreboard) == ([finished, app.game], score)
    app.window.close_without_asking()
    app = make_app()
    app.press(app.screen.continue_button)
    app.play_out()
    assert app.scoreboard == score


def test_redo_returns_to_the_finished_game_itself(app, home):
    app.paste(game_of("5-5 5-1").resign(Mark.X))
    path = app.live_game.document.path
    for action in ("undo", "undo", "redo", "redo"):
        getattr(app.menu, action).trigger()
    assert (app.game.outcome.winner, app.live_game.document.path) == (Mark.O, path)
    assert stored_games(home) == [app.game]


def test_undone_moves_are_kept_as_a_side_line(app):
    app.new_game()
    app.click("5-5", "5-1", "1-9")
    for _undo in range(2):
        app.menu.undo.trigger()
    assert app.live_game.document.path.read_text().endswith("1. 5-5 (1. 5-5 5-1 2. 1-9) *\n")
    app.click("5-2")
    assert app.live_game.document.path.read_text().endswith("1. 5-5 5-2 (1... 5-1 2. 1-9) *\n")


@pytest.mark.parametrize("before", [0, 2])
def test_analysis_goes_one_step_at_a_time_and_keeps_its_line(app, home, tmp_path, before):
    app.new_game()
    app.click(*SIX[:before])
    app.menu.analyse.trigger()
    app.click(*SIX[before:])
    line, shown = game_of(" ".join(SIX)), []
    for key in ((Key.Key_PageUp,), ("z", CONTROL), ("y", CONTROL), (Key.Key_PageDown,)):
        app.key(*key)
        shown.append(app.drawn.position)
    assert shown == [line.position_after(count) for count in (5, 5, 5, 6)]
    app.key(Key.Key_PageUp)
    app.click("3-1")
    app.key("s", CONTROL)
    app.choose_file(tmp_path / "line.utn")
    (stored,) = home.glob("games/*.utn")
    for record in map(read_record, (tmp_path / "line.utn", stored)):
        tree = tree_of(record)
        assert (tree.root.leaf.game, tree.size) == (line, 7)
        assert record.game == line.truncated(before or 6)
    app.press(app.screen.back_button)
    assert (app.events.split(), app.drawn.position) == (SIX[:before], line.position_after(before))


def test_an_analysis_opens_again_from_my_games_and_is_no_game_to_continue(app):
    app.new_game()
    app.menu.analyse.trigger()
    app.click("5-5", "5-1")
    app.menu.home.trigger()
    assert not app.screen.continue_button.isVisible()
    assert "Analysis" in app.listed_games()[0]
    app.press(app.screen.open_button)
    assert app.screen.analysis_panel.isVisible()
    assert app.drawn.last_move == Move(4, 0)


def test_notes_in_a_pasted_game_outlive_play_and_pasting_it_again(app):
    for _time in range(2):
        app.paste("5-5 {my plan} 5-1?! (5-9)")
        app.menu.analyse.trigger()
        app.click("1-1")
        app.menu.home.trigger()
    app.press(app.screen.continue_button)
    app.click("1-9")
    text = app.live_game.document.path.read_text()
    assert text.endswith("1. 5-5 {my plan} 1... 5-1?! (1... 5-9) 2. 1-9 (2. 1-1) *\n")


def test_the_view_stays_when_a_reply_comes_while_looking_back(app):
    app.new_game(Level.EASY)
    app.click("5-5")
    app.key(Key.Key_PageUp)
    app.wait_for_turn()
    assert (len(app.game.steps), app.drawn.position) == (2, Game().position)
    assert app.screen.status.text.text() == "A new move has been played."
    app.press(app.screen.status.buttons[0])
    assert app.drawn.position == app.game.position


def test_the_computer_waits_while_its_game_is_studied(app):
    app.new_game(Level.EASY)
    app.click("5-5")
    app.menu.analyse.trigger()
    app.wait(lambda: app.drawn.notes)
    app.click("5-9")
    assert app.events == "5-5"
    app.press(app.screen.back_button)
    app.wait_for_turn()
    assert len(app.game.steps) == 2


@pytest.mark.parametrize("kept", [30, 60, -12])
def test_a_finished_game_that_was_cut_short_is_reported_as_damaged(app, home, kept):
    path = home / "games" / "cut.utn"
    path.parent.mkdir(exist_ok=True)
    text = format_record(Record(random_game(1), {"X": "Ann", "O": "Bo"}))
    cut = text[: text.rindex("\n", 0, kept) + 1]
    path.write_text(cut)
    assert app.listed_games()[0].startswith("Damaged file")
    app.press(app.screen.open_button)
    assert "damaged" in app.answer("Close")
    assert path.read_text() == cut


def test_an_unknown_opponent_stays_the_computer(app):
    app.paste(game_of("5-5"), OLevel="grandmaster")
    assert "grandmaster" in app.screen.status.text.text()
    app.click("5-1")
    QApplication.processEvents()
    assert app.events == "5-5"
    assert read_record(app.live_game.document.path).tags["OLevel"] == "grandmaster"
