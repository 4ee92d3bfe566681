import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit
from samples import game_of

from uttt_qt.engine.levels import Level
from uttt_qt.rules import Mark


def add(app, name, chair="player1"):
    app.services.players.seat(chair, name)


def first_wins(app):
    app.press(app.screen.play_button)
    app.click("5-5")
    app.live_game.model.replace(app.game.resign(Mark.O))
    score = app.scoreboard[:4]
    app.menu.new_game.trigger()
    return score


def test_each_pair_has_its_own_score_whichever_way_round_it_sits(make_app):
    app = make_app()
    app.press(app.screen.two_players)
    assert first_wins(app) == ("Player 1", 1, "Player 2", 0)
    add(app, "Zoë")
    assert first_wins(app) == ("Zoë", 1, "Player 2", 0)
    add(app, "<b>Al & Co</b>", "player2")
    assert first_wins(app) == ("Zoë", 1, "<b>Al & Co</b>", 0)
    assert first_wins(app) == ("Zoë", 2, "<b>Al & Co</b>", 0)
    add(app, "<b>Al & Co</b>")
    assert first_wins(app) == ("<b>Al & Co</b>", 1, "Zoë", 2)
    assert app.screen.facts.text().startswith("Games: 1 to 2")
    app.window.close_without_asking()

    app = make_app()
    app.press(app.screen.two_players)
    add(app, " ZOË ")
    assert first_wins(app) == ("Zoë", 3, "<b>Al & Co</b>", 1)
    add(app, "Player 2")
    add(app, "Player 1", "player2")
    assert first_wins(app) == ("Player 2", 1, "Player 1", 1)


def test_a_score_against_the_computer_is_the_players_own_and_is_reset_alone(app):
    for name in ("Ann", "Bo", "Ann"):
        app.services.players.seat("player1", name)
        app.services.players.choose_level(Level.EASY)
        first_wins(app)
    app.new_game(Level.EASY)
    assert app.wins == (2, 0)
    app.live_game.score.reset()
    assert app.wins == (0, 0)
    app.services.players.seat("player1", "Bo")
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
        app.services.players.seat("player1", first)
        app.services.players.seat("player2", second)
        app.new_game()
        assert app.wins == wins


def test_a_game_keeps_its_players_when_other_names_are_picked(app):
    app.paste(game_of("5-5"), X="Ann", O="Bo")
    app.services.players.seat("player1", "Cy")
    app.click("5-1")
    assert app.scoreboard[0:3:2] == ("Ann", "Bo")


def test_names_added_in_two_windows_are_kept(app, make_app):
    add(make_app(), "Bo", "player2")
    add(app, "Ann")
    assert [each.name for each in make_app().services.roster.everyone()] == ["Ann", "Bo"]


def type_name(app, name, answer):
    (question,) = app.boxes
    question.findChild(QLineEdit).setText(name)
    app.answer(answer)


def test_a_mistyped_name_is_mended_by_a_rename_or_a_merge(app):
    add(app, "Anm")
    assert first_wins(app) == ("Anm", 1, "Chick", 0)
    app.menu.players.trigger()
    dialog = QApplication.activeModalWidget()
    app.press(dialog.rename_button)
    type_name(app, "Ann", "Take this name")
    dialog.accept()
    assert first_wins(app) == ("Ann", 1, "Mouse", 0)
    add(app, "Anne")
    first_wins(app)
    app.menu.players.trigger()
    app.press(dialog.rename_button)
    app.boxes[0].findChild(QLineEdit).setText("ann")
    assert not app.boxes[0].buttons[0].isEnabled()
    app.answer("Back")
    app.press(dialog.merge_button)
    assert not app.boxes[0].buttons[0].isEnabled()
    app.pick(app.boxes[0].findChild(QComboBox), 1)
    app.answer("Merge")
    dialog.accept()
    app.new_game(Level.BEGINNER)
    assert app.scoreboard[:4] == ("Ann", 2, "Chick", 0)
    assert len(app.services.history.results("ann")) == 3


def test_a_hidden_player_leaves_the_chair_and_comes_back_whole(app):
    add(app, "Bo")
    add(app, "Ann")
    first_wins(app)
    app.menu.players.trigger()
    dialog = QApplication.activeModalWidget()
    app.pick(dialog.colour, 5)
    app.press(dialog.hide_button)
    assert "Ann" not in [each.name for each in app.services.roster.on_show()]
    assert app.services.player.name != "Ann"
    app.press(dialog.add_button)
    type_name(app, "ann", "Add the player")
    ann = app.services.players.find("Ann")
    assert (ann.is_hidden, ann.colour, len(app.services.history.results(ann.id))) == (False, 5, 1)


def test_looking_at_somebody_elses_progress_changes_nothing(app):
    add(app, "Ann")
    add(app, "Bo")
    app.menu.progress.trigger()
    app.pick(app.screen.player, 0)
    assert app.screen.player.currentText() == "Ann"
    app.menu.home.trigger()
    assert first_wins(app)[0] == "Bo"


def chips(row):
    return [(chip.words, chip.isChecked()) for chip in row.chips if chip.isVisible()]


@pytest.mark.parametrize("way", ["own name", "new player"])
def test_a_newcomer_plays_with_one_click_and_keeps_that_on_taking_a_name(app, way):
    assert first_wins(app) == ("Player 1", 1, "Chick", 0)
    if way == "own name":
        app.press(app.screen.edit_button)
        type_name(app, "Ann", "Take this name")
    else:
        app.press(app.screen.players.new_button)
        app.boxes[0].findChild(QCheckBox).click()
        type_name(app, "Ann", "Add the player")
    assert chips(app.screen.players) == [("Ann", True)]
    assert app.screen.opponent.caption.text().endswith("Yours: 348 (provisional)")
    assert app.screen.opponent.level.ticked == [0]


def test_the_start_screen_shows_the_chosen_players_opponent_and_unfinished_games(app):
    screen = app.screen

    def shown():
        games = [card.title.text() for card in screen.games if card.isVisible()]
        return screen.opponent.title.text(), games

    for name, level in (("Ann", Level.HARD), ("Bo", Level.EASY)):
        app.press(screen.players.new_button)
        type_name(app, name, "Add the player")
        app.services.players.choose_level(level)
        app.press(screen.play_button)
        app.click("5-5")
        app.menu.home.trigger()
    add(app, "Ann", "player2")
    app.new_game()
    app.click("5-5")
    app.menu.home.trigger()
    assert shown() == ("Frog", ["Bo against Ann", "Bo against Frog"])
    app.press(screen.players.chips[0])
    assert chips(screen.players) == [("Ann", True), ("Bo", False)]
    assert shown() == ("Wolf", ["Bo against Ann", "Ann against Wolf"])
    app.press(screen.games[1].continue_button)
    assert app.live_game.lineup.second.level is Level.HARD
