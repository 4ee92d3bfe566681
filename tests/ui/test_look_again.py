import time

import pytest
from online_rig import hear, let_in
from PySide6.QtCore import Qt
from samples import game_of, position

from uttt_qt.engine.levels import Level
from uttt_qt.play import look_again
from uttt_qt.players.helped import HELPED_SIDES_TAG, HELPED_TAG
from uttt_qt.rules import Game, Mark, Move, Rules

GIFT = position({5: "oo.......", 2: "x........", 9: "..x......"}, required=2)
# X gets two in a row in the centre, and then O is sent to the top-middle board.
OPENING = ("5-1", "1-5", "5-2")


@pytest.fixture
def warned(app):
    app.warn_of_oversights()
    app.paste(Game(GIFT))
    return app


def test_a_gift_is_held_back_with_a_picture_and_can_be_chosen_again(warned):
    card = warned.screen.advice
    warned.click("2-5", "2-5")
    assert (warned.events, card.title.text()) == ("", "Look again?")
    assert card.text.text() == "This sends Player 2 to a board that Player 2 can win at once."
    assert (warned.drawn.picture.wrong, len(warned.drawn.picture.cells)) == (Move(1, 4), 4)
    assert "lit" in warned.screen.board.cells[Move(4, 2)].accessibleName()
    warned.key(Qt.Key.Key_Escape)
    assert (warned.drawn.picture, card.isVisible()) == (None, False)
    warned.key("5")
    warned.key(Qt.Key.Key_Return)
    warned.key("2")
    assert warned.events == "2-2"


def test_it_can_be_played_all_the_same_or_another_cell_clicked(warned):
    warned.click("2-5")
    warned.press(warned.screen.advice.buttons[1])
    assert (warned.events, warned.drawn.picture) == ("2-5", None)
    warned.menu.undo.trigger()
    warned.click("2-5", "2-3")
    assert (warned.events, warned.screen.advice.isVisible()) == ("2-3", False)


def test_it_is_one_players_own_and_counts_as_help_for_that_player_once_it_warns(app, make_app):
    app.services.players.seat("player1", "Ann")
    app.services.players.seat("player2", "Zoë")
    app.menu.players.trigger()
    dialog = app.window.players
    dialog.names.setCurrentRow(1)
    app.press(dialog.look_again.toggle)
    dialog.accept()
    app.new_game(None, Mark.X)
    app.click(*OPENING)
    assert HELPED_TAG not in app.live_game.model.tags
    app.click("2-5")
    tags = app.live_game.model.tags
    assert (len(app.game.steps), tags[HELPED_TAG], tags[HELPED_SIDES_TAG]) == (3, "warning", "o")
    app.new_game(None, Mark.O)
    app.click(*OPENING, "2-5")
    assert len(app.game.steps) == 4
    people = make_app().services.players.people
    assert [people.named(name).looks_again for name in ("Ann", "Zoë")] == [False, True]


def test_a_click_never_waits_for_the_engine(app, monkeypatch):
    def endless(_engine, _position, stop):
        while not stop.is_set:
            time.sleep(0.005)
        return {}

    monkeypatch.setattr(look_again, "rank_moves", endless)
    app.warn_of_oversights()
    app.paste(Game(GIFT))
    app.click("2-5")
    assert app.screen.advice.is_asking
    app.click("2-2")
    assert app.events == "2-2"


def test_a_held_move_is_dropped_when_the_time_runs_out(app):
    app.warn_of_oversights()
    app.paste(game_of("9-5 5-1 1-5 5-2", Rules(turn_seconds=5)))
    if app.live_game.pause:
        app.menu.pause.trigger()
    app.click("2-5")
    assert app.screen.advice.is_asking
    app.run_out_of_time()
    assert (app.screen.advice.isVisible(), app.live_game.look_again.held) == (False, None)


def test_it_is_off_against_a_friend_elsewhere_and_on_against_the_computer(app):
    app.warn_of_oversights()
    friend = let_in(app, "Bo")
    for mine, theirs in (("9-5", Move(4, 0)), ("1-5", Move(4, 1))):
        app.click(mine)
        hear(friend, app.live_game.referee.delivery.message)
        friend.play(theirs)
        app.paste(friend.state.sealed)
    app.click("2-5")
    assert app.events.endswith("5-2 2-5")
    app.menu.home.trigger()
    app.navigator.play_new(Level.EASY, Mark.X, GIFT)
    app.click("2-5")
    assert "sends Frog" in app.screen.advice.text.text()
