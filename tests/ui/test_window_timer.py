import random

import pytest
from PySide6.QtWidgets import QApplication
from samples import DRAWN, game_of, position

from uttt_qt.engine.levels import Level
from uttt_qt.play import engine_jobs
from uttt_qt.rules import TIMEOUT, Ending, Game, Mark, Move, Penalty, Rules, read_record

NOTICES = {
    Penalty.SKIP: "the turn is skipped",
    Penalty.LOSE_BOARD: "loses a board",
    Penalty.LOSE_GAME: "loses the game",
    Penalty.DRINK: "take a shot",
}


@pytest.fixture
def timed(make_app):
    def start(penalty=Penalty.SKIP, level=None):
        app = make_app(turn_seconds=10, penalty=penalty)
        if level:
            app.warm_up()
        app.navigator.play_new(level, Mark.X)
        return app

    return start


@pytest.mark.parametrize("level", [None, Level.EASY])
@pytest.mark.parametrize("free_choice", [True, False])
@pytest.mark.parametrize("penalty", Penalty)
def test_each_penalty_is_played_to_the_end(timed, penalty, free_choice, level):
    app = timed(penalty, level)
    start = position({1: DRAWN}, turn="o", rules=app.game.rules)
    app.paste(
        Game(start).play(Move(4, 0 if free_choice else 1)), OLevel=level.value if level else ""
    )
    app.menu.pause.trigger()
    before = app.game.position
    assert (before.required is None) == free_choice
    app.run_out_of_time()
    step = app.game.steps[-1]
    applied = Penalty.SKIP if penalty is Penalty.LOSE_BOARD and free_choice else penalty
    assert (step.event, step.mover, step.penalty) == (TIMEOUT, before.turn, applied)
    app.wait_for_turn()
    assert NOTICES[applied] in app.message
    assert ("no board to lose" in app.message) == (applied is not penalty)
    if applied is Penalty.LOSE_BOARD:
        assert app.drawn.position.board_winner(before.required) is before.turn.other
    if applied is Penalty.DRINK:
        assert app.screen.countdown.seconds is None
        assert sum("1 shot" in card.status.text() for card in app.screen.cards) == 1
    app.wait_out_grace()
    app.play_out()
    assert (app.game.outcome.ending is Ending.TIME) == (penalty is Penalty.LOSE_GAME)
    assert read_record(app.live_game.document.path).game == app.game


@pytest.mark.parametrize("level", [None, Level.BEGINNER])
def test_skip_stays_playable_after_many_skips(timed, level):
    app, rng = timed(level=level), random.Random(3)
    while not app.game.outcome:
        if app.live_game.pause:
            app.press(app.screen.pause_card.resume_button)
        elif rng.random() < 0.5 and app.game.steps:
            app.run_out_of_time()
            app.wait_out_grace()
        else:
            mover, move = app.game.position.turn, rng.choice(app.game.position.legal_moves)
            app.click(move)
            assert app.game.position.mark_at(move) is mover
        app.wait_for_turn()
    assert app.game.events.count(TIMEOUT) >= 8


def test_nobody_is_timed_before_the_first_move(timed):
    app = timed(Penalty.LOSE_GAME)
    app.time.advance(60, app.live_game.clock)
    assert (app.events, app.screen.countdown.seconds, app.wins) == ("", None, (0, 0))


def test_the_bar_counts_down_and_warns(timed):
    app = timed()
    app.click("1-5")
    bar = app.screen.countdown
    app.time.advance(3, app.live_game.clock)
    assert (bar.isVisible(), bar.seconds, bar.is_warning) == (True, 7, False)
    app.time.advance(2.5)
    app.wait(lambda: bar.is_warning)  # the QTimer's own tick
    app.click("5-5")
    assert (bar.is_warning, bar.seconds) == (False, 10)


@pytest.mark.parametrize(("late", "events"), [(-0.01, "5-5"), (0.01, "timeout")])
def test_of_a_move_and_its_deadline_exactly_one_counts(timed, late, events):
    app = timed()
    app.click("1-5")
    app.time.advance(9, app.live_game.clock)
    app.time.advance(1 + late)
    app.click("5-5")
    app.time.advance(0.1, app.live_game.clock)
    assert app.events == f"1-5 {events}"


def test_a_click_just_after_a_penalty_does_not_move_for_the_other_player(timed):
    app = timed()
    app.click("1-5")
    app.run_out_of_time()
    app.click("5-5")
    assert app.events == "1-5 timeout"
    app.wait_out_grace()
    app.click("5-5")
    assert app.events == "1-5 timeout 5-5"


def sleep(app):
    app.time.wall += 3600
    app.live_game.clock.check()


COVERS = {
    "pause": (lambda app: app.key("p"), lambda app: app.press(app.screen.pause_card.resume_button)),
    "dialog": (lambda app: app.menu.options.trigger(), lambda app: app.window.options.accept()),
    "question": (lambda app: app.menu.resign.trigger(), lambda app: app.answer("Keep playing")),
    "manual": (lambda app: app.menu.manual.trigger(), lambda app: app.window.manual.close()),
    "minimised": (lambda app: app.window.showMinimized(), lambda app: app.menu.pause.trigger()),
    "sleep": (sleep, lambda app: app.menu.pause.trigger()),
}


@pytest.mark.parametrize("cause", COVERS)
def test_a_pause_covers_the_board_and_keeps_the_time(timed, cause):
    app, (cover, uncover) = timed(), COVERS[cause]
    app.click("5-5")
    app.time.advance(4, app.live_game.clock)
    cover(app)
    QApplication.processEvents()
    assert app.drawn.covered
    app.time.advance(60, app.live_game.clock)
    app.click("5-1")
    uncover(app)
    QApplication.processEvents()
    assert (app.drawn.covered, app.events, app.live_game.clock.remaining) == (False, "5-5", 6)
    assert app.live_game.clock.is_running


@pytest.mark.parametrize("penalty", [Penalty.SKIP, Penalty.DRINK])
def test_two_turns_in_a_row_running_out_pause_the_game(timed, penalty):
    app = timed(penalty)
    app.click("1-5")
    app.run_out_of_time()
    app.wait_out_grace()
    app.click(*["5-5", "5-1"][: 2 if penalty is Penalty.DRINK else 1])
    assert not app.live_game.pause
    app.run_out_of_time()
    assert "Player 2 ran out of time twice in a row" in app.screen.pause_card.text.text()
    app.press(app.screen.pause_card.resume_button)
    assert app.live_game.awaits_click


def test_undo_reverses_a_penalty_with_a_fresh_clock_and_a_hint_stops_no_clock(timed):
    app = timed(Penalty.LOSE_GAME)
    app.click("1-5")
    app.run_out_of_time()
    app.menu.undo.trigger()
    assert (app.game.outcome, app.live_game.clock.remaining) == (None, 10)
    app.menu.hint.trigger()
    assert app.live_game.clock.is_running


def test_the_clock_waits_for_the_engine_to_load(make_app):
    app = make_app(turn_seconds=3)
    app.paste(game_of("1-1 1-5", Rules(turn_seconds=3)), OLevel="easy")
    app.menu.pause.trigger()
    app.services.engine.warm_up()
    assert not app.live_game.clock.is_running
    app.wait(lambda: app.services.engine.state is engine_jobs.EngineState.READY)
    assert app.live_game.clock.is_running
    app.click("5-5")
    assert not app.live_game.clock.is_running


def test_a_resumed_game_starts_paused(timed, make_app):
    first = timed()
    first.click("5-5")
    first.window.close_without_asking()
    second = make_app()
    second.press(second.screen.continue_button)
    assert (second.events, second.drawn.covered) == ("5-5", True)


@pytest.mark.parametrize("elsewhere", ["home", "library", "tutorial", "review", "analyse"])
def test_the_clock_stands_while_another_screen_is_in_front(timed, elsewhere):
    app = timed()
    app.click("5-5")
    app.time.advance(4, app.live_game.clock)
    getattr(app.menu, elsewhere).trigger()
    app.time.advance(60, app.live_game.clock)
    app.navigator.show_game()
    assert (app.drawn.covered, app.events, app.live_game.clock.remaining) == (True, "5-5", 6)
