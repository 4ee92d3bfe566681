"""At the board in Analysis: drawing, the wheel, the engine's switch, pasting and typing."""

import random

import pytest
from effort import hurry_the_coach
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import ONE_GAME, game_of
from work import calls_made_by

from uttt_qt.engine.limits import Limits
from uttt_qt.rules import Game, Move, Position, Rules, format_position, parse_event, read_record
from uttt_qt.rules.drawings import Drawing, Ink
from uttt_qt.rules.notation.record import record_of, tree_of
from uttt_qt.rules.tree import Tree
from uttt_qt.session import coaching
from uttt_qt.session.study import Mode

Key, Modifier, RIGHT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.RightButton


@pytest.fixture
def board(app, monkeypatch):
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(depth=2))
    hurry_the_coach(monkeypatch)
    app.menu.analyse.trigger()
    return app


def saved(app):
    return " ".join(app.workspace.study.document.path.read_text().split("\n\n", 1)[1].split())


def drag(app, start, end, modifier=Modifier.NoModifier):
    view = app.screen.board
    QTest.mousePress(view.viewport(), RIGHT, modifier, view.centre_of(parse_event(start)))
    QTest.mouseRelease(view.viewport(), RIGHT, modifier, view.centre_of(parse_event(end)))


def turn_wheel(app, *eighths):
    for each in eighths:
        no_keys = (Qt.MouseButton.NoButton, Modifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
        event = QWheelEvent(QPointF(50, 50), QPointF(), QPoint(), QPoint(0, each), *no_keys, False)
        QApplication.sendEvent(app.screen.board.viewport(), event)


def test_arrows_and_rings_are_drawn_kept_in_the_file_and_undone(board):
    panel = board.screen.analysis_panel
    board.click("5-5")
    panel.note.setPlainText("The plan")
    drag(board, "5-3", "3-7")
    drag(board, "1-1", "1-1", Modifier.ShiftModifier)
    assert saved(board) == "1. 5-5 {[%csl R1-1][%cal G5-33-7] The plan} *"
    assert (panel.note.toPlainText(), "%" in panel.tree.toPlainText()) == ("The plan", False)
    assert (
        "arrow (green) to top-right board" in board.screen.board.cells[Move(4, 2)].accessibleName()
    )
    panel.note.setPlainText("Another")
    drag(board, "5-3", "3-7")
    drag(board, "1-1", "1-1", Modifier.AltModifier)
    assert saved(board) == "1. 5-5 {[%csl B1-1] Another} *"
    board.menu.undo.trigger()
    board.menu.undo.trigger()
    board.menu.library.trigger()
    board.screen.filters.search.setText("cal")
    assert board.listed_games() == []
    board.menu.analyse.trigger()
    ring, arrow = (
        Drawing(Ink.RED, Move(0, 0), Move(0, 0)),
        Drawing(Ink.GREEN, Move(4, 2), Move(2, 6)),
    )
    assert board.drawn.drawings == (ring, arrow)
    board.menu.previous_move.trigger()
    assert board.drawn.drawings == ()


def test_the_keyboard_draws_too(board):
    for key in ("g", "g", "r", Key.Key_Left, Key.Key_Up, "r", "b", Key.Key_Escape):
        board.key(key)
    assert saved(board) == "{[%csl G5-5][%cal R5-55-1]} *"
    assert len(board.drawn.drawings) == 2


@pytest.mark.parametrize("mode", [Mode.ANALYSIS, Mode.REVIEW])
def test_the_wheel_steps_through_the_moves(board, mode):
    board.paste("5-5 5-1 1-9 9-5")
    board.screen.open_mode(mode)
    depths = []
    for eighths in ([120], [240], [30] * 3, [30], [60, -120], [-1200]):
        turn_wheel(board, *eighths)
        depths.append(board.screen.model.cursor.depth)
    assert depths == [3, 1, 1, 0, 1, 4]


def test_the_engine_has_a_switch_which_is_remembered(board, make_app):
    panel, study = board.screen.analysis_panel, board.workspace.study
    board.paste(ONE_GAME)
    board.wait(lambda: board.drawn.notes)
    board.press(panel.engine.switch)
    board.menu.previous_move.trigger()
    assert (study.analysis.is_running, board.drawn.notes, board.drawn.ring) == (False, {}, None)
    assert not panel.engine.chances.isVisible()
    assert not make_app().services.settings.values.engine_is_on
    panel.engine.switch.click()
    board.wait(lambda: board.drawn.notes)


def test_what_is_pasted_in_analysis_opens_there(board):
    screen, position = board.screen, game_of("5-5 5-1").position
    board.click("1-1")
    first = board.workspace.study.document.path
    board.paste("5-5 5-3")
    assert (saved(board), board.drawn.position) == (
        "1. 1-1 (1. 5-5 5-3) *",
        game_of("5-5 5-3").position,
    )
    board.menu.undo.trigger()
    board.paste(format_position(position))
    assert "is kept" in screen.notice.text.text()
    screen.go_back()
    assert (board.screen, board.workspace.study.document.path) == (screen, first)
    board.paste(format_position(position))
    assert (board.screen, board.screen.model.game, board.live_game) == (
        screen,
        Game(position),
        None,
    )
    board.paste("4 4\n3 3\n2 2\n7 7")
    assert (board.drawn.position, screen.model.is_analysis) == (
        game_of("5-5 5-1 1-9 9-5").position,
        True,
    )
    assert "row and column" in screen.notice.text.text()
    board.paste(game_of("9-9 9-1").agree_draw(), X="Ann")
    assert (board.screen, screen.study.mode, screen.model.is_analysis) == (
        screen,
        Mode.ANALYSIS,
        False,
    )
    board.paste("5-5 5-5")
    assert "already taken" in board.answer("Close")
    assert (screen.model.tags["X"], read_record(first).game, board.live_game) == (
        "Ann",
        game_of("1-1"),
        None,
    )


def test_what_is_pasted_in_the_editor_is_set_up_there(board):
    board.window.study_routes.show_editor(Position(rules=Rules(most_boards=True)))
    editor = board.screen
    for text in ("5-5 5-1", format_position(game_of("5-5").position)):
        board.paste(text)
    assert (board.screen, board.live_game) == (editor, None)
    assert board.drawn.position == game_of("5-5", Rules(most_boards=True)).position
    board.menu.undo.trigger()
    assert board.drawn.position == game_of("5-5 5-1", Rules(most_boards=True)).position


def large_tree(size):
    rng, tree = random.Random(1), Tree(Position())
    while tree.size < size:
        node = tree.root
        while not node.outcome:
            node = tree.add(node, rng.choice(node.position.legal_moves))
    tree.end_at(tree.root.leaf)
    return tree


def test_a_key_in_a_note_neither_saves_nor_lays_out_a_large_tree(board):
    path = board.workspace.take_in(record_of(large_tree(4000), {"Kind": "analysis"}))
    board.open(path)
    panel = board.screen.analysis_panel
    work = calls_made_by(lambda: QTest.keyClicks(panel.note, "a"))
    assert work < calls_made_by(lambda: board.workspace.study.document.save()) / 4
    QTest.keyClicks(panel.note, "bc")
    board.wait(lambda: "abc" in panel.tree.toPlainText())
    assert tree_of(read_record(path)).end.comment == "abc"
    QTest.keyClicks(panel.note, "d")
    board.window.close()
    assert tree_of(read_record(path)).end.comment == "abcd"
