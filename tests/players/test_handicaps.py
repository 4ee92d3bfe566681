import pytest
from histories import enter
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from uttt_qt.cli import main
from uttt_qt.engine.levels import Level
from uttt_qt.lab import handicaps as lab
from uttt_qt.players.handicaps import SHIPPED, Handicap, handicaps, head_start
from uttt_qt.players.level_ratings import read_table
from uttt_qt.rules import Mark, Position, parse_position, read_record

RATINGS = st.integers(100, 2100)


def test_the_shipped_head_starts_run_from_slight_to_huge_and_are_xs_alone():
    rows = read_table(SHIPPED)
    points = [int(row["points"]) for row in rows]
    assert (len(rows) >= 8, points == sorted(points), points[0] < 100 < 1000 < points[-1]) == (
        True,
    ) * 3
    for position in (parse_position(row["position"]) for row in rows):
        assert (position.turn, position.outcome, any(position.o_cells)) == (Mark.X, None, False)


def test_a_worth_lies_between_those_of_the_levels_around_it():
    handicap = Handicap(Position(), ((200, 100), (400, 300), (800, 500)))
    assert [handicap.points(each) for each in (100, 300, 600, 2000)] == [100, 200, 400, 500]


@given(RATINGS, RATINGS)
def test_the_weaker_gets_the_head_start_that_leaves_the_smallest_gap(first, second):
    given_start, (weaker, stronger) = head_start(first, second), sorted((first, second))
    gap = abs(weaker + (given_start.points if given_start else 0) - stronger)
    assert gap == min(
        abs(weaker + p - stronger) for p in (0, *(h.points(weaker) for h in handicaps()))
    )
    if given_start:
        assert (given_start.place > 0) == (first < second)
        assert head_start(second, first) == given_start._replace(place=-given_start.place)


def test_the_lab_writes_a_table_that_the_app_can_read(tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "_STARTS", lab._STARTS[-1:])
    monkeypatch.setattr(lab, "TAKERS", lab.TAKERS[:1])
    assert main(["lab", "handicaps", "--games", "6", "--output", str(tmp_path / "out")]) == 0
    (row,) = read_table(tmp_path / "out")
    assert parse_position(row["position"]).boards_of(Mark.X).bit_count() == 2
    assert int(row["points"]) == int(row["beginner"]) > 100


@pytest.fixture
def app(make_app):
    app = make_app(player1="Ann", player2="Zoë", animations=False)
    enter(app.services.history, "ann", "before", Level.HARD, 1)
    return app


def test_even_it_out_gives_the_weaker_x_and_the_rating_allows_for_it(app):
    app.press(app.screen.two_players)
    app.press(app.screen.pair.head_start.switch)
    said = app.screen.pair.head_start.text.text()
    app.press(app.screen.play_button)
    expected = head_start(718, 200)
    assert (app.live_game.lineup.seat(Mark.X).name, app.game.start) == (
        "Zoë",
        expected.handicap.position,
    )
    assert (app.message, said.startswith("Zoë starts with")) == (said, True)
    assert app.screen.facts.text().startswith("Head start for Zoë")
    app.live_game.model.replace(app.game.agree_draw())
    assert read_record(app.live_game.document.path).tags["HeadStart"] == str(expected.points)
    # Without the head start, this draw would move both by some 150 points.
    assert all(abs(each.change) < 30 for each in app.live_game.rater.results.values())
    assert app.live_game.score.tally.draws == 1
    app.menu.rematch.trigger()
    assert (app.live_game.lineup.seat(Mark.X).name, app.game.start != Position()) == ("Zoë", True)


def test_a_head_start_can_be_chosen_by_hand_and_stays_with_its_player(app):
    app.services.players.seat("player1", "Bo")
    app.press(app.screen.two_players)
    pair = app.screen.pair
    app.press(pair.head_start.switch)
    assert pair.head_start.text.text().startswith("No head start")
    for _step in range(3):
        QTest.keyClick(pair.head_start.slider, Qt.Key.Key_Right)
    app.services.players.seat("player1", "Zoë")
    assert pair.head_start.text.text().startswith("Zoë starts with")
    assert pair.head_start.slider.value() == pair.head_start.slider.origin - 3
    app.press(pair.head_start.by_rating)
    assert pair.head_start.text.text().startswith("No head start")


@pytest.mark.parametrize(("level", "mark"), [(Level.HARD, Mark.X), (Level.BEGINNER, Mark.O)])
def test_against_a_level_whoever_is_weaker_gets_it(app, level, mark):
    app.services.players.choose_level(level)
    app.press(app.screen.opponent.pair.head_start.switch)
    app.press(app.screen.play_button)
    assert (app.live_game.lineup.first_mark, any(app.game.start.x_cells)) == (mark, True)
    assert not app.menu.swap_sides.isEnabled()
    app.new_game(level, mark.other)
    assert (app.live_game.lineup.first_mark, app.game.start) == (mark.other, Position())
