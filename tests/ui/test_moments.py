import pytest
from effort import hurry_the_coach
from PySide6.QtCore import Qt
from samples import O_WON, X_WON, game_of, position, random_game

from uttt_qt.coach.verdicts import SOUND
from uttt_qt.rules import Game, Mark, Move
from uttt_qt.session.study import Mode

# X can win, and sends O to its win instead.
CHANCE = position(
    {1: X_WON, 2: X_WON, 3: "xx.x.....", 7: O_WON, 8: O_WON, 9: "oo......."}, required=3
)
SPOILED = Game(CHANCE).play_all([Move(2, 8), Move(8, 2)])


def open_moments(app, game, **tags):
    app.paste(game, **tags)
    app.press(app.screen.result.buttons[1])
    app.wait(lambda: app.screen.study.review.is_complete)
    return app.screen.moments_panel


def test_a_moment_shows_offers_a_better_move_and_leads_to_its_lesson(app):
    panel = open_moments(app, SPOILED, X="Ann")
    screen = app.screen
    assert (screen.heading.text(), panel.card.title.text()) == (
        "2 moments decided this game",
        "Blunder: Ann, move 1",
    )
    assert (app.drawn.position, app.drawn.picture.wrong, app.drawn.coordinates) == (
        CHANCE,
        Move(2, 8),
        False,
    )
    app.press(panel.show_button)
    app.wait(lambda: app.drawn.position == SPOILED.position)
    app.key(Qt.Key.Key_Escape)
    app.press(panel.lesson_card)
    assert app.screen.heading.text() == "Winning boards"
    app.press(app.screen.back_button)
    assert (app.screen, app.drawn.picture.wrong) == (screen, Move(2, 8))
    app.press(panel.retry_button)
    assert (app.drawn.picture, screen.heading.text()) == (None, "Find a better move")
    app.key("3")
    app.wait(lambda: screen.study.retry.is_over)
    app.key(Qt.Key.Key_Return)
    assert (panel.card.title.text(), panel.retry_button.isVisible()) == (
        "Well played, Player 2 (O)",
        False,
    )
    assert panel.next_button.isHidden()
    app.press(screen.modes.buttons[Mode.REVIEW])
    assert (screen.review_panel.isVisible(), screen.model.cursor.depth) == (True, 2)
    app.press(screen.back_button)
    assert app.screen is app.navigator.game


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_has_at_most_three_all_the_players_own(app, monkeypatch, seed):
    hurry_the_coach(monkeypatch)
    game = random_game(seed)
    panel = open_moments(app, game, OLevel="easy")
    study, shown = app.screen.study, []
    panel.dots.setFocus()
    for _moment in study.moments:
        shown.append(study.review.verdict(study.model.cursor.depth - 1))
        assert shown[-1].played.move in app.drawn.picture.cells
        app.key(Qt.Key.Key_Right)
    assert len(set(shown)) == 3
    assert {verdict.mover for verdict in shown} == {Mark.X}
    assert sum(verdict.grade in SOUND for verdict in shown) == 1


def test_a_game_that_no_move_decided_says_so(app, monkeypatch):
    hurry_the_coach(monkeypatch)
    panel = open_moments(app, game_of("5-5").resign(Mark.O))
    assert panel.card.text.text() == "No single move decided this game."
    assert not any(each.isVisible() for each in (panel.retry_button, panel.show_button, panel.dots))
