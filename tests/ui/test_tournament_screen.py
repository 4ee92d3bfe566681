import pytest
from histories import enter
from PySide6.QtWidgets import QComboBox

from uttt_qt.engine.levels import LADDER, Level
from uttt_qt.options import Opponent, PairOptions
from uttt_qt.players.handicaps import handicaps
from uttt_qt.players.lineup import computer_seat
from uttt_qt.rules import Mark, Rules


@pytest.fixture
def app(make_app):
    app = make_app(animations=False)
    app.workspace.background_reviews.hold(True)
    for name in ("Ann", "Bo", "Max", "Zoë"):
        app.services.players.seat("player1", name)
    app.press(app.screen.tournament)
    return app


def rows(app):
    table = app.screen.table
    return [
        [table.item(line, place).text() for place in range(table.columnCount())]
        for line in range(table.rowCount())
    ]


def finish(app, order=("Ann", "Bo", "Max", "Zoë", "Chick", "Frog")):
    """Whoever comes first in the order wins."""
    names = app.live_game.lineup.shown_names
    app.live_game.model.replace(app.game.resign(max(Mark, key=lambda m: order.index(names[m]))))
    assert not app.menu.rematch.isEnabled()
    app.press(app.screen.result.buttons[0])


def choose(app, name, answer):
    choices = app.boxes[0].findChild(QComboBox)
    app.pick(choices, choices.findText(name))
    app.answer(answer)


def test_a_tournament_is_played_to_its_end_across_a_restart_and_a_rename(app, make_app):
    app.screen.set_up.name.setText("<b>Cup</b>")
    app.press(app.screen.set_up.start_button)
    for _game in range(3):
        app.press(app.screen.next.play_button)
        finish(app)
    app.press(app.screen.next.later_button)
    pairing = app.screen.next.title.text()
    app.press(app.screen.next.play_button)
    app.click("5-5")
    app.dispose()

    app = make_app(animations=False)
    assert app.screen.tournament.about == "Played: 3 of 6"
    app.press(app.screen.tournament)
    assert (app.screen.title.text(), app.screen.next.title.text()) == ("<b>Cup</b>", pairing)
    app.press(app.screen.next.play_button)
    assert app.events == "5-5"
    finish(app)
    while app.screen.next.play_button.isVisible():
        app.press(app.screen.next.play_button)
        finish(app)
    app.services.players.rename(app.services.players.find("Ann"), "Anna")
    assert app.screen.next.title.text() == "Anna wins!"
    assert rows(app)[:2] == [["Anna", "", "1", "1", "1", "3"], ["Bo", "0", "", "1", "1", "2"]]
    assert len(app.services.history.results("anna")) == 3


def test_whoever_leaves_keeps_their_results_and_gives_up_the_rest(app):
    app.press(app.screen.set_up.start_button)
    while "Ann" not in app.screen.next.title.text():
        app.press(app.screen.next.later_button)
    app.press(app.screen.next.play_button)
    finish(app)
    app.press(app.screen.leave_button)
    choose(app, "Ann", "Leave the tournament")
    assert (rows(app)[-1][0], rows(app)[-1][-1]) == ("Ann (left)", "1")
    assert app.screen.progress.text() == "Played: 1 of 4"


def test_a_head_start_that_two_people_chose_holds_in_a_tournament(app):
    app.services.players.seat("player2", "Ann")
    app.choose_rules(Opponent.HUMAN, even_it_out=True, head_start=9)
    app.press(app.screen.set_up.even)
    app.press(app.screen.set_up.start_button)
    while not {"Ann", "Zoë"} <= set(app.screen.next.title.text().split()):
        assert "no head start" in app.screen.next.text.text()
        app.press(app.screen.next.later_button)
    assert app.screen.next.title.text() == "Zoë against Ann"
    app.press(app.screen.next.play_button)
    assert (app.live_game.lineup.seat(Mark.X).name, app.game.start) == (
        "Zoë",
        handicaps()[8].position,
    )
    app.click("2-2")
    assert app.listed_games()[0].splitlines()[-1] == "Tournament · Head start for Zoë"


def test_levels_play_all_their_games_among_themselves(app):
    seats = [computer_seat(level) for level in LADDER[:4]]
    app.screen.director.begin("", seats, False, PairOptions())
    app.screen.open_at()
    app.wait(lambda: app.screen.progress.text() == "Played: 6 of 6")
    assert app.screen.next.caption.text() == "The tournament is over"


def test_a_knockout_with_levels_head_starts_and_rules_of_its_own(app):
    enter(app.services.history, "ann", "before", Level.HARD, 1)
    for level in Opponent:
        app.choose_rules(level, most_boards=True)
    form = app.screen.set_up
    for chip in form.entrants.chips[1:4]:
        app.press(chip)
    assert not form.start_button.isEnabled()
    for level in ("Chick (level 1)", "Frog (level 4)"):
        app.press(form.level_button)
        choose(app, level, "Add the player")
    app.press(form.form.buttons[True])
    app.press(form.even)
    app.press(form.start_button)
    app.wait(app.screen.next.play_button.isVisible)
    assert [row[0] for row in rows(app)] == ["Semi-final", "Final"]
    assert "starts with" in app.screen.next.text.text()
    app.press(app.screen.next.play_button)
    assert (app.game.rules, app.live_game.lineup.first_mark) == (Rules(), Mark.O)
    finish(app)
    assert (app.screen.next.title.text(), rows(app)[-1][2:]) == ("Ann wins!", ["0 to 1", "Ann ✓"])
