from uttt_qt.engine.levels import Level
from uttt_qt.players import level_ratings as ratings
from uttt_qt.players.glicko import LEAST_DEVIATION, MOST_DEVIATION, Rating, after_game


def test_a_rating_follows_glickmans_formulas():
    """The first game of the worked example in his paper, with the opponent's rating exact."""
    after = after_game(Rating(1500, 200), 1400, 1)
    assert (round(after.value), round(after.deviation)) == (1563, 175)


def test_a_rating_settles_and_is_unsure_again_after_a_long_absence():
    rating = Rating(1000)
    for game in range(60):
        rating = after_game(rating, 1000, game % 2)
    assert (rating.deviation, abs(rating.value - 1000) < 30) == (LEAST_DEVIATION, True)
    usual, rusty = (after_game(rating, 1000, 0, idle_days=days) for days in (0, 300))
    assert rusty.value < usual.value - 40
    assert after_game(rating, 1000, 0, idle_days=-5) == usual


def test_a_newcomer_who_keeps_winning_climbs_about_a_level_a_game():
    rating = Rating(ratings.level_rating(Level.BEGINNER))
    for _game in range(10):
        rating = after_game(rating, ratings.level_rating(ratings.even_match(rating.value)), 1)
    assert rating.deviation == MOST_DEVIATION
    assert ratings.even_match(rating.value).number >= 10


def test_a_rating_has_a_floor():
    rating = Rating(200)
    for _game in range(20):
        rating = after_game(rating, 200, 0)
    assert (rating.value, ratings.even_match(rating.value)) == (100, Level.BEGINNER)
