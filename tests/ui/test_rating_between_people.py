import random

import pytest
from histories import enter, fill_history

from uttt_qt.engine.levels import Level
from uttt_qt.players.glicko import Rating, after_game
from uttt_qt.rules import Mark


@pytest.fixture
def app(make_app):
    app = make_app(player1="Ann", player2="Bo", animations=False)
    app.workspace.background_reviews.hold(True)
    return app


def ratings(app):
    return tuple(round(app.services.history.rating(name).value) for name in ("ann", "bo"))


def end(app, winner):
    game = app.game
    app.live_game.model.replace(game.resign(winner.other) if winner else game.agree_draw())


def play_some(app, is_enough):
    rng = random.Random(3)
    app.wait_for_turn()
    while not is_enough(app.game):
        app.click(rng.choice(app.game.position.legal_moves))
        app.wait_for_turn()


def test_an_unsure_opponent_counts_for_less_as_in_glickmans_example():
    # His first game: 1500 and 200 beats 1400 and 30, with g = 0.9955 and E = 0.639.
    assert after_game(Rating(1500, 200), 1400, 1, doubt=30).value == pytest.approx(1563.4, abs=0.2)
    assert after_game(Rating(1500, 200), 1400, 1, doubt=300).value < 1560


def test_a_game_between_people_moves_both_ratings_and_shows_in_one_table(app):
    enter(app.services.history, "bo", "before", Level.HARD, 1)
    before = ratings(app)
    app.new_game()
    app.click("5-5")
    end(app, Mark.X)
    ann, bo = ratings(app)
    assert (before, ann > 400, bo < 600) == ((200, 718), True, True)
    assert app.screen.result.rating.spoken.splitlines() == [
        f"Ann · Provisional rating {ann} (+{ann - 200})",
        f"Bo · Provisional rating {bo} (−{718 - bo})",
    ]
    fill_history(app.services.history, "bo", 30)
    app.menu.progress.trigger()
    assert [(row[1].text(), row[2].text()) for row in app.screen.table.rows] == [
        ("Bo", f"Rating {ratings(app)[1]}"),
        ("Ann", f"Rating {ann} (provisional)"),
    ]
    assert app.screen.results.value.text() == "1 · 0 · 0"


@pytest.mark.parametrize(
    ("help", "winner", "signs"),
    [
        ("hint", Mark.O, (0, 0)),
        ("hint", Mark.X, (1, -1)),
        ("undo", Mark.X, (0, 0)),
        ("undo", Mark.O, (-1, 1)),
        ("analyse", Mark.X, (0, -1)),
    ],
)
def test_help_gains_nothing_and_dodges_nothing(app, help, winner, signs):
    app.new_game()
    app.click("5-5")
    getattr(app.menu, help).trigger()
    app.navigator.show_game()
    end(app, winner)
    assert tuple((each > 200) - (each < 200) for each in ratings(app)) == signs


def test_a_hint_while_losing_to_the_computer_does_not_dodge_the_loss(app):
    app.new_game(Level.BEGINNER)
    app.menu.hint.trigger()
    end(app, Mark.O)
    assert ratings(app)[0] == 100


def test_match_me_follows_games_with_hints(app):
    levels = []
    for winner in (Mark.X, Mark.X, Mark.X, Mark.O, Mark.O):
        app.new_game(app.services.roster.level)
        app.menu.hint.trigger()
        end(app, winner)
        levels.append(app.services.roster.level.number)
        assert ratings(app)[0] <= 200
    assert levels[0] < levels[2] > levels[4]
    assert levels[3] > 1


@pytest.mark.parametrize("how", ["new game", "delete"])
def test_a_game_that_is_left_counts_as_lost(app, how):
    app.new_game(Level.BEGINNER)
    play_some(app, lambda game: len(game.steps) >= 10)
    if how == "delete":
        app.workspace.delete(app.live_game.document.path)
    else:
        app.new_game(Level.EASY)
        assert "counts as lost for Ann" in app.message
    assert ratings(app) == (100, 200)


def test_finishing_a_game_that_was_left_replaces_the_loss(app, make_app):
    history = app.services.history
    app.new_game(Level.BEGINNER)
    play_some(app, lambda game: len(game.steps) >= 10)
    path = app.live_game.document.path
    app.new_game(Level.EASY)
    end(app, Mark.X)
    app.open(path)
    end(app, Mark.X)
    for number, level in enumerate((Level.EASY, Level.BEGINNER)):
        enter(history, "twin", str(number), level, 1)
    assert make_app().services.history.rating("ann") == history.rating("twin")
    assert [each.points for each in history.results("ann")] == [1, 1]


def test_between_people_leaving_costs_whoever_has_fewer_boards_and_a_false_start_nothing(app):
    app.new_game(Level.EASY)
    app.click("5-5")
    app.new_game()
    assert ratings(app) == (200, 200)
    play_some(app, lambda game: game.steps and game.steps[-1].won_board is not None)
    is_anns = app.game.steps[-1].mover is Mark.X
    app.new_game()
    ann, bo = ratings(app)
    assert (ann > 200 > bo) if is_anns else (bo > 200 > ann)
