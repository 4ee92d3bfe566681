import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from samples import game_of

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent
from uttt_qt.rules import Mark
from uttt_qt.storage.roster import known_players, seat_player


def names_in(picker):
    return [picker.itemText(index) for index in range(picker.count())]


def choose(picker, name):
    picker.showPopup()
    view = picker.view()
    view.setCurrentIndex(view.model().index(names_in(picker).index(name), 0))
    QTest.keyClick(view, Qt.Key.Key_Return)


def add(app, picker, name):
    choose(picker, "New player…")
    (question,) = app.boxes
    assert not question.buttons[0].isEnabled()
    question.findChild(QLineEdit).insert(name)
    app.answer("Add the player")


def first_wins(app):
    app.press(app.screen.play_button)
    app.click("5-5")
    app.live_game.model.replace(app.game.resign(Mark.O))
    score = app.scoreboard[:4]
    app.menu.new_game.trigger()
    return score


def test_each_pair_has_its_own_score_whichever_way_round_it_sits(make_app):
    app = make_app(opponent=Opponent.HUMAN)
    card = app.screen.set_up
    assert first_wins(app) == ("Player 1", 1, "Player 2", 0)
    add(app, card.first, "Zoë")
    assert first_wins(app) == ("Zoë", 1, "Player 2", 0)
    add(app, card.second, "<b>Al & Co</b>")
    assert first_wins(app) == ("Zoë", 1, "<b>Al & Co</b>", 0)
    assert first_wins(app) == ("Zoë", 2, "<b>Al & Co</b>", 0)
    choose(card.first, "<b>Al & Co</b>")
    assert first_wins(app) == ("<b>Al & Co</b>", 1, "Zoë", 2)
    assert card.score.text() == "Score: 1 to 2"
    app.window.close_without_asking()

    app = make_app(opponent=Opponent.HUMAN)
    card = app.screen.set_up
    assert names_in(card.first) == ["<b>Al & Co</b>", "Zoë", "Player 1", "Player 2", "New player…"]
    add(app, card.first, " ZOË ")
    assert first_wins(app) == ("Zoë", 3, "<b>Al & Co</b>", 1)
    assert "Score of Zoë and <b>Al & Co</b>" in app.navigator.game.facts.text()
    choose(card.first, "Player 2")
    choose(card.second, "Player 1")
    assert first_wins(app) == ("Player 2", 1, "Player 1", 1)


def test_a_score_against_the_computer_is_the_players_own_and_is_reset_alone(app):
    store = app.services.settings
    for name in ("Ann", "Bo", "Ann"):
        seat_player(store, "player1", name)
        store.update(level=Level.EASY)
        first_wins(app)
    app.new_game(Level.EASY)
    assert app.wins == (2, 0)
    app.live_game.score.reset()
    assert app.wins == (0, 0)
    seat_player(store, "player1", "Bo")
    app.new_game(Level.EASY)
    assert app.wins == (1, 0)


@pytest.mark.parametrize("names", [("Ann", "Bo"), ("Bo", "Ann")])
def test_a_score_from_release_1_0_stays_with_the_names_it_had(home, make_app, names):
    (home / "games").mkdir(parents=True)
    (home / "settings.json").write_text('{"player1": "%s", "player2": "%s"}' % names)  # noqa: UP031
    # It was won before they had typed their names.
    (home / "games" / "old.utn").write_text('[X "Player 1"] [Series "human/0"] 5-5 1-0')
    app = make_app()
    for first, second, wins in ((names[0], "Cy", (0, 0)), (*names, (1, 0)), (*names[::-1], (0, 1))):
        seat_player(app.services.settings, "player1", first)
        seat_player(app.services.settings, "player2", second)
        app.new_game()
        assert app.wins == wins


def test_a_game_keeps_its_players_when_other_names_are_picked(app):
    app.paste(game_of("5-5"), X="Ann", O="Bo")
    seat_player(app.services.settings, "player1", "Cy")
    app.click("5-1")
    assert app.scoreboard[0:3:2] == ("Ann", "Bo")


def test_names_added_in_two_windows_are_kept_and_one_can_be_forgotten(app, make_app):
    other = make_app()
    seat_player(other.services.settings, "player2", "Bo")
    seat_player(app.services.settings, "player1", "Ann")
    app.menu.options.trigger()
    options = QApplication.activeModalWidget()
    titles = [options.tabs.tabText(index) for index in range(options.tabs.count())]
    options.tabs.setCurrentIndex(titles.index("Players"))
    app.press(options.forget_button)
    assert known_players(make_app().services.settings.values) == ["Bo", "Player 1", "Player 2"]
