"""The rail, the way back, the end of a game, and keys on other layouts."""

import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from samples import DATA, X_WON, game_of, position
from tour import NEARLY_WON

from uttt_qt.coach.pictures import Picture
from uttt_qt.engine.levels import Level
from uttt_qt.rules import Game, Mark, Move, Rules, read_record
from uttt_qt.rules.game import may_end_as_draw
from uttt_qt.ui.board.geometry import SIZE, board_rect, cell_rect
from uttt_qt.ui.board.painting import board_image
from uttt_qt.ui.board.state import BoardState, send_of, state_of
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.theme import DARK, LIGHT
from uttt_qt.ui.screens.screen import Section

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.mark.parametrize("by_escape", [True, False])
@pytest.mark.parametrize("part", [Section.ANALYSIS, Section.GAMES, Section.LEARN])
def test_the_rail_leads_to_each_part_and_each_has_a_way_back(app, part, by_escape):
    entries = app.window.rail.entries
    app.press(entries[part])
    assert app.screen.section is part
    assert [each for each, entry in entries.items() if entry.isChecked()] == [part]
    if by_escape:
        app.key(Key.Key_Escape)
    else:
        app.press(entries[Section.PLAY])
    assert (app.screen, entries[Section.PLAY].isChecked()) == (app.navigator.start, True)


def test_one_click_switches_between_light_and_dark(app, make_app):
    assert theme() is LIGHT
    app.press(app.window.rail.theme_button)
    assert (theme(), make_app().window.rail.theme_button.text()) == (DARK, "Switch to light")


def test_new_game_lets_you_change_the_opponent_or_just_press_enter(app):
    app.press(app.screen.play_button)
    app.click("5-5")
    app.key("n", Modifier.ControlModifier)
    app.key(Key.Key_Return)
    assert (app.events, app.live_game.lineup.second.level) == ("", Level.BEGINNER)
    app.key("n", Modifier.ControlModifier)
    app.press(app.screen.two_players)
    app.press(app.screen.play_button)
    assert app.live_game.lineup.second.is_local_human


@pytest.mark.parametrize("animations", [True, False])
def test_a_win_is_celebrated_beside_the_board_and_offers_the_next_step(make_app, animations):
    app = make_app(animations=animations)
    app.paste(Game(NEARLY_WON), OLevel="easy")
    app.click("3-3")
    card, board = app.screen.result, app.screen.board
    is_falling = card.confetti.state() == QAbstractAnimation.State.Running
    assert (card.title.text(), is_falling) == ("You win!", animations)
    QApplication.processEvents()
    areas = [QRect(part.mapTo(app.screen, QPoint()), part.size()) for part in (card, board)]
    assert not areas[0].intersects(areas[1])
    app.press(card.buttons[0])
    assert (app.events, app.live_game.lineup.second.level) == ("", Level.EASY)


def test_a_loss_is_not_celebrated(app):
    app.paste(Game(NEARLY_WON), OLevel="hard")
    app.click("3-9")
    app.wait(lambda: app.game.outcome)
    card = app.screen.result
    assert (card.title.text(), card.buttons[0].text()) == ("Wolf wins", "Rematch")
    assert card.confetti.state() == QAbstractAnimation.State.Stopped


def colour_at(state, point):
    """On a picture of the board, whose margin is a fortieth of its side."""
    return board_image(state, LIGHT, 800).pixelColor(
        (point * 760 / SIZE).toPoint() + QPoint(20, 20)
    )


def test_the_winning_line_has_the_winners_colour_and_the_rest_is_dimmed(qapp):
    game = Game(NEARLY_WON).play_all([Move(2, 8), Move(8, 2)])
    between = (board_rect(6).center() + board_rect(7).center()) / 2
    assert colour_at(state_of(game), between).hue() == pytest.approx(QColor(LIGHT.o).hue(), abs=4)
    before, after = (colour_at(state_of(game, n), board_rect(0).center()) for n in (1, 2))
    assert after.lightness() > before.lightness() + 30


def test_the_preview_of_a_free_choice_outlines_no_board(qapp):
    start, move = position({1: X_WON}, required=5), Move(4, 0)
    plain = BoardState(position=start)
    preview = BoardState(position=start, ghost=move, send=send_of(move, start.play(move)))
    pictures = [board_image(state, LIGHT, 600) for state in (plain, preview)]
    for area in (QRect(400, 0, 200, 600), QRect(0, 400, 600, 200)):
        assert pictures[0].copy(area) == pictures[1].copy(area)
    assert pictures[0].copy(0, 0, 200, 200) != pictures[1].copy(0, 0, 200, 200)


def test_the_coachs_frame_does_not_run_through_a_cells_number(qapp):
    move = Move(4, 4)
    state = BoardState(position=position({}, required=5), picture=Picture(good=frozenset({move})))
    on_the_frame = cell_rect(move).topLeft() + QPointF(4, 14)
    assert colour_at(state, on_the_frame) == QColor(LIGHT.hint)
    assert colour_at(replace(state, coordinates=True), on_the_frame) == QColor(LIGHT.card)


def test_the_last_move_is_told_in_words_and_numbers_show_where_text_uses_them(app):
    app.paste(Game(position({6: "xx......."}, required=6)))
    app.click("6-3", "3-6")
    assert app.screen.last_move.text() == (
        "Player 2 played: top-right board, middle-right cell. X may now choose a board."
    )
    assert not app.drawn.coordinates
    app.key(Key.Key_PageUp)
    assert (app.drawn.coordinates, app.screen.heading.text()) == (True, "Move 1 of 1")
    assert "That won the board." in app.screen.last_move.text()
    app.key("h")
    app.wait(lambda: app.live_game.hints.hint)
    assert not app.drawn.coordinates
    app.press(app.screen.advice.details_button)
    assert app.drawn.coordinates
    app.click(app.drawn.ring)
    app.services.settings.update(coordinates=True)
    assert app.drawn.coordinates


def test_a_draw_is_offered_where_the_rules_leave_nothing_else(app):
    app.open(DATA / "dead-draw.utn")
    assert app.screen.status.text.text() == "Nobody can win this game any more."
    app.press(app.screen.status.buttons[1])
    assert app.game.outcome.result == "1/2-1/2"
    events = " ".join(map(str, read_record(DATA / "dead-draw.utn").game.events))
    for rules in (Rules(most_boards=True), Rules(clear_all=True)):
        app.menu.home.trigger()
        app.paste(game_of(events, rules))
        assert (app.screen.status.isVisible(), may_end_as_draw(app.game)) == (False, False)


def press_at(place, key, text, modifier=Modifier.NoModifier):
    """`place` is the key's scan code on a PC keyboard."""
    code = place + (0 if sys.platform == "win32" else 8)
    event = QKeyEvent(QEvent.Type.KeyPress, ord(key), modifier, code, 0, 0, text)
    QApplication.sendEvent(QApplication.focusWidget(), event)


on_a_pc = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac numbers its keys otherwise")


@on_a_pc
@pytest.mark.parametrize(("h", "p", "z", "v"), ["РЗЯМ", "احئر"])
def test_shortcuts_work_with_only_another_scripts_layout(make_app, h, p, z, v):
    app = make_app(turn_seconds=30)
    app.new_game(None, Mark.X)
    app.click("5-5", "5-1")
    press_at(44, z, "", Modifier.ControlModifier)
    assert app.events == "5-5"
    press_at(35, h, h.lower())
    assert app.live_game.hints.is_searching
    press_at(25, p, p.lower())
    assert app.live_game.pause
    field = QLineEdit(app.screen)
    field.show()
    field.setFocus()
    QApplication.clipboard().setText("1-1")
    press_at(47, v, "", Modifier.ControlModifier)
    press_at(35, h, h.lower())
    assert (field.text(), app.events) == ("1-1" + h.lower(), "5-5")


@on_a_pc
def test_the_top_row_of_azerty_plays_without_shift(app):
    app.new_game()
    for place, key in ((6, "("), (3, "É"), (10, "Ç")):
        press_at(place, key, key.lower())
    assert app.events == "5-2 2-9"


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_screen(app):
    app.new_game()
    board = app.screen.board
    QTest.mouseDClick(board.viewport(), Qt.MouseButton.LeftButton, pos=board.centre_of(Move(4, 4)))
    assert app.events == ""
    app.click("5-5")
    QTest.mouseDClick(app.screen.back_button, Qt.MouseButton.LeftButton)
    assert not app.screen.back_button.isDown()
