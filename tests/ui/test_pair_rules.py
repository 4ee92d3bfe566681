import json

from PySide6.QtWidgets import QApplication

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import Mark, Penalty, Rules

DRINKING = Rules(turn_seconds=5, penalty=Penalty.DRINK)


def seat(app, first, second):
    app.services.players.seat("player1", first)
    app.services.players.seat("player2", second)


def rules_of(app, first, second):
    seat(app, first, second)
    app.new_game()
    return app.game.rules


def test_a_child_does_not_inherit_the_adults_rules_and_shots_show_only_under_them(app):
    seat(app, "Ann", "Bo")
    app.choose_rules(Opponent.HUMAN, turn_seconds=5, penalty=Penalty.DRINK)
    assert rules_of(app, "Bo", "Ann") == DRINKING
    assert (app.screen.message.title.text(), app.message) == (
        "House rules",
        "5 s a turn · Drinking game",
    )
    app.click("5-5")
    assert app.message == ""
    app.run_out_of_time()
    assert "1 shot" in app.screen.cards[1].status.text()

    assert rules_of(app, "Zoë", "Ann") == Rules()
    assert app.message == ""
    app.new_game(Level.EASY)
    assert app.game.rules == Rules()

    rules_of(app, "Bo", "Ann")
    assert "1 shot" in app.screen.cards[1].status.text()
    app.menu.rules.trigger()
    dialog = QApplication.activeModalWidget()
    assert dialog.windowTitle() == "Rules for Bo and Ann"
    app.press(dialog.reset_button)
    dialog.accept()
    assert rules_of(app, "Bo", "Ann") == Rules()
    assert "shot" not in app.screen.cards[1].status.text()


def test_the_rules_and_who_starts_follow_the_pair_through_seats_and_a_rename(app, make_app):
    seat(app, "Anm", "Bo")
    app.choose_rules(Opponent.HUMAN, most_boards=True, starter=Starter.PLAYER2)
    app.services.players.rename(app.services.player, "Ann")
    app = make_app()
    seat(app, "Bo", "Ann")
    app.navigator.play_new(None)
    assert (app.game.rules.most_boards, app.live_game.lineup.seat(Mark.X).name) == (True, "Bo")


def test_the_rules_of_release_1_1_stay_with_whoever_was_seated(home, make_app):
    home.mkdir()
    stored = {"player1": "Ann", "player2": "Bo", "turn_seconds": 5, "penalty": "drink"}
    (home / "settings.json").write_text(json.dumps(stored))
    assert rules_of(make_app(), "Zoë", "Bo") == Rules()
    assert rules_of(make_app(), "Ann", "Bo") == DRINKING
