import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from referee import check_hint
from samples import ALMOST_DRAWN, X_WON, game_of, last_board, position

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.plain import plain
from uttt_qt.coach.reasons import Why
from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.native import library
from uttt_qt.play import computer
from uttt_qt.play.referee import PlayerAction
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import Game, Mark, Move, Rules
from uttt_qt.ui.board.state import Send

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def friends(app):
    app.press(app.screen.two_players)
    app.press(app.screen.play_button)
    return app


def test_two_players_play_a_whole_game_by_mouse(friends):
    friends.play_out(seed=1)
    outcome, screen = friends.game.outcome, friends.screen
    name = "Player 1" if outcome.winner is Mark.X else "Player 2"
    assert (screen.heading.text(), screen.result.title.text()) == (
        "Player 1 against Player 2",
        f"{name} wins!",
    )
    assert friends.drawn.position.winning_line
    assert [button.text() for button in screen.result.buttons[:3]] == [
        "Rematch",
        "Review",
        "New game",
    ]
    assert screen.result.mapTo(screen, QPoint()).x() > screen.board.geometry().right()


@pytest.mark.parametrize(
    ("starter", "mark"), [(Starter.PLAYER1, Mark.X), (Starter.PLAYER2, Mark.O)]
)
def test_a_whole_game_against_the_computer_by_digits(app, starter, mark):
    slider = app.screen.opponent.level
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=slider.place_of(2).toPoint())
    app.choose_rules(Level.EASY, starter=starter)
    app.key(Key.Key_Return)
    app.play_out(app.type_move)
    assert app.live_game.lineup.first_mark is mark
    assert app.game.outcome.winner is mark.other


def test_a_whole_game_by_arrows(friends):
    def steer(move):
        board = friends.screen.board
        while (board.cursor_move.board % 3, board.cursor_move.cell % 3) != (
            move.board % 3,
            move.cell % 3,
        ):
            friends.key(Key.Key_Right)
        while board.cursor_move != move:
            friends.key(Key.Key_Up)
        friends.key(Key.Key_Space if move.cell % 2 else Key.Key_Return)

    friends.play_out(steer)
    assert friends.game.outcome


def test_the_keypad_counts_by_where_its_keys_lie(friends):
    friends.key("7", Modifier.KeypadModifier)
    assert friends.drawn.picked_board == 0
    friends.key(Key.Key_Escape)
    friends.key("9", Modifier.KeypadModifier)
    friends.key("1", Modifier.KeypadModifier)
    assert friends.events == "3-7"


def test_the_required_board_is_named_and_an_illegal_click_says_why(friends):
    assert friends.screen.heading.text() == "Player 1 to move: any open board"
    friends.click("5-5", "5-5")
    assert friends.screen.heading.text() == "Player 2 to move: centre board"
    assert friends.message == "That cell is already taken."
    friends.click("1-1")
    assert friends.message == "You were sent to the outlined board: centre board."
    assert friends.events == "5-5"


def test_pointing_shows_a_ghost_and_where_it_sends(app):
    app.paste(Game(position({1: X_WON}, required=5)))
    app.hover("5-3")
    assert (app.drawn.ghost, app.drawn.send) == (Move(4, 2), Send(Move(4, 2), Mark.O, 2, False))
    app.hover("5-1")
    assert app.drawn.send == Send(Move(4, 0), Mark.O, 0, is_free=True)
    app.services.settings.update(preview=False)
    app.hover("5-3")
    assert (app.drawn.ghost, app.drawn.send) == (Move(4, 2), None)
    app.hover("6-3")
    assert app.drawn.ghost is None


def test_the_move_list_looks_back_without_changing_the_game(friends):
    friends.click("5-5", "5-1", "1-2")
    moves = friends.screen.moves
    friends.wait(lambda: moves.visualRect(moves.index_of(1)).isValid())
    QTest.mouseClick(
        moves.viewport(),
        Qt.MouseButton.LeftButton,
        pos=moves.visualRect(moves.index_of(1)).center(),
    )
    assert (friends.drawn.last_move, friends.screen.heading.text()) == (Move(4, 0), "Move 1 of 2")
    friends.key(Key.Key_PageUp)
    assert friends.drawn.last_move == Move(4, 4)
    friends.click("5-9")
    assert (friends.events, friends.drawn.last_move) == ("5-5 5-1 1-2", Move(0, 1))


def test_undo_and_redo(friends):
    friends.click("5-5", "5-1", "1-2")
    for _step in range(2):
        friends.key("z", Modifier.ControlModifier)
    assert friends.events == "5-5"
    friends.click("5-1")
    friends.key("y", Modifier.ControlModifier)
    assert friends.events == "5-5 5-1 1-2"
    friends.menu.undo.trigger()
    friends.click("1-3")
    assert not friends.menu.redo.isEnabled()


def test_undo_returns_to_the_humans_last_decision(app):
    app.navigator.play_new(Level.EASY, Mark.O)
    app.wait_for_turn()
    assert not app.menu.undo.isEnabled()
    opening = app.events
    app.click(app.game.position.legal_moves[0])
    app.wait_for_turn()
    whole = app.events
    app.menu.undo.trigger()
    assert app.events == opening
    app.menu.redo.trigger()
    assert app.events == whole


def test_sides_can_be_swapped_until_the_humans_first_move(app):
    app.navigator.play_new(Level.EASY, Mark.O)
    app.wait_for_turn()
    app.press(app.screen.tools[PlayerAction.SWAP_SIDES])
    assert (app.events, app.live_game.awaits_click) == ("", True)
    assert "XLevel" not in app.live_game.model.record.tags
    app.click("5-5")
    assert not app.menu.swap_sides.isEnabled()


@pytest.mark.parametrize("leave", ["undo", "new_game", "quit"])
def test_leaving_cancels_the_search_and_its_result_never_lands(app, monkeypatch, leave):
    started, ended = threading.Event(), threading.Event()

    def think_until_stopped(engine, start, level, rng, stop, limits):
        started.set()
        report = engine.search(start, Limits(seconds=30), stop=stop)
        if stop.is_set:
            ended.set()
        return report

    monkeypatch.setattr(computer, "choose_move", think_until_stopped)
    app.navigator.play_new(Level.MASTER, Mark.X)
    app.click("5-5")
    model = app.live_game.model
    app.wait(started.is_set)
    getattr(app.menu, leave).trigger()
    if leave == "quit":
        app.answer("Quit")
    app.wait(lambda: ended.is_set() and app.services.engine.is_idle)
    app.qtbot.wait(20)
    assert len(model.game.steps) == (leave != "undo")


def test_a_workers_exception_becomes_a_message_and_is_logged(app, monkeypatch, home):
    with monkeypatch.context() as patch:
        patch.setattr(computer, "choose_move", lambda *_args, **_options: 1 / 0)
        app.navigator.play_new(Level.EASY, Mark.O)
        assert "division by zero" in app.answer("Close")
    assert "ZeroDivisionError" in (home / "logs" / "errors.log").read_text()
    app.press(app.screen.status.buttons[0])
    app.wait_for_turn()
    assert len(app.game.steps) == 1


def test_a_first_launch_shows_how_far_it_has_compiled_and_takes_moves(app, monkeypatch):
    load, done = library.load, threading.Event()

    def compile_until_done(stop=None, on_compile=None):
        if not done.is_set():
            on_compile(0.4)
            done.wait(20)
        return load(stop)

    monkeypatch.setattr(library, "load", compile_until_done)
    banner = app.window.compile_banner
    app.services.engine.warm_up()
    app.wait(lambda: banner.isVisible() and banner.bar.value() == 40)
    app.new_game()
    app.click("5-5", "5-1")
    assert app.events == "5-5 5-1"
    app.navigator.play_new(Level.EASY, Mark.X)
    app.click("5-5")
    done.set()
    app.wait_for_turn()
    assert (len(app.game.steps), banner.isVisible()) == (2, False)


@pytest.mark.parametrize(
    ("why", "start"),
    [
        (Why.WINS_GAME, position({1: X_WON, 2: X_WON, 3: "xx......."})),
        (
            Why.FORCES_WIN,
            position(
                {1: X_WON, 2: X_WON, 3: "xx.......", 5: "xo.oxxoxo", 6: "xoxo.xoxo"}, required=6
            ),
        ),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_each_hint_reason_is_true_of_its_position(app, why, start):
    app.paste(Game(start))
    app.key("h")
    app.wait(lambda: app.live_game.hints.hint)
    hint = app.live_game.hints.hint
    assert hint.reason.why is why
    check_hint(start, hint)
    assert app.drawn.ring == hint.move
    assert coach_words.reason(hint.reason) in app.screen.advice.details.text()
    assert app.screen.advice.text.text() == plain(hint.reason, app.live_game.lineup.shown_names)
    assert len(app.drawn.picture.cells) >= 3
    assert wording.move_name(hint.move) in app.screen.advice.text.accessibleDescription()
    app.click(hint.move)
    assert app.drawn.ring is None


def test_resigning_asks_and_the_loser_starts_the_rematch(friends):
    friends.click("5-5")
    friends.menu.resign.trigger()
    assert "Player 1 will win" in friends.answer("Keep playing")
    assert not friends.game.outcome
    friends.menu.resign.trigger()
    friends.answer("Resign")
    friends.press(friends.screen.result.buttons[0])
    assert friends.screen.heading.text() == "Player 2 to move: any open board"
    assert friends.wins == (1, 0)
    assert "Player 2 is now X and starts" in friends.message


def test_the_start_screen_asks_nothing_about_a_game_that_is_not_shown(friends):
    friends.click("5-5")
    friends.press(friends.screen.back_button)
    friends.press(friends.screen.play_button)
    assert (friends.boxes, friends.events) == ([], "")
    friends.menu.home.trigger()
    friends.press(friends.screen.continue_button)
    friends.click("5-1")
    assert friends.events == "5-5 5-1"


@pytest.mark.parametrize("animations", [True, False])
def test_a_full_board_is_shown_before_it_is_cleared(make_app, animations):
    app = make_app(animations=animations)
    app.paste(Game(last_board(ALMOST_DRAWN, Rules(clear_all=True))))
    app.click("9-9")
    scene = app.screen.board.board_scene
    assert scene.frame_of(8)[0].position.is_closed(8)
    assert "all nine boards were cleared" in app.screen.status.text.text()
    app.wait(lambda: not scene.frame_of(8)[0].position.is_closed(8))
    play_on, end = app.screen.status.buttons[:2]
    assert (play_on.text(), play_on.property("kind"), end.text()) == (
        "Play on",
        "primary",
        "End as a draw",
    )
    app.press(play_on)
    app.click("5-5")
    assert not app.screen.status.isVisible()
    app.press(app.screen.tools[PlayerAction.DRAW])
    assert app.game.outcome.result == "1/2-1/2"


def test_the_cards_count_boards_and_the_moves_are_one_click_away(app):
    app.paste(game_of("5-1 1-5 5-2 2-5 5-3"))
    screen = app.screen
    assert [card.boards.accessibleName() for card in screen.cards] == [
        "Boards won: 1",
        "Boards won: 0",
    ]
    assert screen.facts.text().startswith("Games: 0 to 0")
    assert [tool.words for tool in screen.tools.values() if tool.isVisible()] == [
        "Undo",
        "Hint",
        "Resign",
    ]
    assert not screen.moves.isVisible()
    app.press(screen.moves_button)
    assert screen.moves.isVisible()
