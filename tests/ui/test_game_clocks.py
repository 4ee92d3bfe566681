import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import game_of

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent
from uttt_qt.play import computer
from uttt_qt.rules import Ending, Mark, Outcome, format_record, parse_record, read_record
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.rules.time_control import format_clock, take_clock


@pytest.fixture
def app(make_app):
    app = make_app(player1="Ann", player2="Bo", animations=False)
    app.choose_rules(Opponent.HUMAN, clock="180+2", second_clock="60+0")
    app.new_game()
    return app


def clocks(app):
    return tuple(card.clock.text() for card in app.screen.cards)


def think(app, seconds):
    app.time.advance(seconds, app.live_game.loop.game_clock)


@given(st.integers(0, 3_599_999), st.sampled_from(["", "A note", "[%eval 0.2] b"]))
def test_a_time_is_read_as_it_was_written(tenths, note):
    assert take_clock(f"{format_clock(tenths / 10)} {note}") == (note, tenths / 10)


def test_pgn_with_clocks_keeps_its_times_notes_and_loss_on_time():
    text = '[Termination "Time forfeit"] 1. 5-5 { Bold [%clk 0:02:59.5] } 5-1 {[%clk 1:00:01]} 0-1'
    for record in (parse_record(text), parse_record(format_record(parse_record(text)))):
        nodes = tree_of(record).end.path[1:]
        assert [(node.comment, node.clock) for node in nodes] == [("Bold", 179.5), ("", 3601)]
        assert record.game.outcome == Outcome(Mark.O, Ending.TIME)


def test_each_side_has_its_own_time_and_increment_and_the_file_keeps_them(app):
    assert (app.message, clocks(app)) == ("3+2 for Ann · 1+0 for Bo", ("3:00", "1:00"))
    think(app, 30)
    app.click("5-5")
    think(app, 10)
    assert clocks(app) == ("3:02", "0:50")
    app.click("5-1")
    think(app, 20.5)
    app.click("1-9")
    stored = app.live_game.document.path.read_text()
    assert '[XTimeControl "180+2"]\n[OTimeControl "60+0"]' in stored
    assert "5-5 {[%clk 0:03:02]} 1... 5-1 {[%clk 0:00:50]} 2. 1-9 {[%clk 0:02:43.5]}" in stored
    think(app, 50)
    assert clocks(app) == ("2:44", "0:00")
    assert read_record(app.live_game.document.path).game.outcome == Outcome(Mark.X, Ending.TIME)
    assert (app.screen.result.text.text(), app.wins) == ("Bo ran out of time.", (1, 0))
    assert app.services.history.results("bo")[-1].points == 0
    app.menu.rematch.trigger()
    assert (app.live_game.lineup.first_mark, clocks(app)) == (Mark.O, ("3:00", "1:00"))


def test_the_clocks_stand_while_the_game_is_put_away_and_give_nothing_back(app, make_app):
    app.click("5-5")
    think(app, 15)
    app.menu.library.trigger()
    think(app, 500)
    app.navigator.show_game()
    app.press(app.screen.pause_card.resume_button)
    think(app, 5)
    assert clocks(app) == ("3:02", "0:40")
    app.dispose()
    later = make_app()
    later.press(later.screen.continue_button)
    think(later, 500)
    assert (clocks(later), later.live_game.pause is not None) == (("3:02", "0:40"), True)


def test_the_computer_is_given_no_more_than_its_clock_allows(app, monkeypatch):
    given_limits, choose = [], computer.choose_move

    def spy(*arguments, limits, **more):
        given_limits.append(limits)
        return choose(*arguments, limits=limits, **more)

    monkeypatch.setattr(computer, "choose_move", spy)
    app.menu.home.trigger()
    app.paste(game_of("5-5"), OLevel="master", OTimeControl="2+0")
    app.menu.pause.trigger()
    app.wait_for_turn()
    assert 0 < given_limits[-1].seconds < 2 / 10
    assert clocks(app) == ("", "0:02")


def test_a_clock_of_ones_own_is_chosen_and_follows_its_player_through_a_swap(app):
    app.new_game(Level.EASY)
    app.menu.rules.trigger()
    dialog = QApplication.activeModalWidget()
    option = dialog.controls["clock"]
    app.pick(option.first.choices, 2)
    QTest.keyClick(option.apart, Qt.Key.Key_Space)
    app.pick(option.first.choices, 4)
    option.first.minutes.setValue(20)
    dialog.accept()
    app.new_game(Level.EASY)
    app.menu.swap_sides.trigger()
    assert (app.live_game.lineup.first_mark, clocks(app)) == (Mark.O, ("20:00", "5:00"))


def test_two_people_can_agree_a_draw_but_not_one_with_the_computer(app):
    app.click("5-5")
    think(app, 7)
    app.menu.resign.trigger()
    assert app.answer("Offer a draw").startswith("Does Bo resign?")
    assert "Ann and Bo must both agree" in app.answer("We agree")
    assert app.game.outcome == Outcome(None, Ending.AGREEMENT)
    assert clocks(app) == ("3:02", "0:53")
    app.new_game(Level.EASY)
    app.click("5-5")
    assert not app.menu.end_as_draw.isEnabled()
