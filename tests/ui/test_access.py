import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication
from samples import SUPPORT, UTTT, X_WON, position

from uttt_qt.engine.levels import Level
from uttt_qt.rules import Game, Mark, Move, Penalty
from uttt_qt.ui.board.cells import CellButton
from uttt_qt.ui.board.geometry import SIZE, cell_rect
from uttt_qt.ui.board.painting import paint_board
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.kit import speech
from uttt_qt.ui.kit.theme import DARK, LIGHT


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_text_contrast(theme):
    plain = (theme.card, theme.window)
    tints = [theme.tint(colour, 0.3) for colour in (theme.x, theme.o, theme.hint, theme.danger)]
    pairs = [
        (ink, paper) for ink in (theme.text, theme.muted, theme.x, theme.danger) for paper in plain
    ]
    pairs += [(theme.text, tint) for tint in tints]
    pairs += [
        (theme.card, theme.x),
        (theme.o, theme.card),
        (theme.hint, theme.card),
        (theme.muted, theme.tint(theme.x, 0.08)),
    ]
    for ink, paper in pairs:
        darker, lighter = sorted(map(luminance, (ink, paper)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, paper)


@pytest.mark.parametrize("mover", ["x", "o"])
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_cell_lines_stand_out_where_you_may_play(qapp, theme, mover):
    image = QImage(2 * int(SIZE), 2 * int(SIZE), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_board(
            painter, QRectF(image.rect()), BoardState(position=position({}, mover, 5)), theme
        )
    cell = cell_rect(Move(4, 4))
    line, paper = (
        luminance(image.pixelColor(int(2 * x), int(2 * cell.center().y())))
        for x in (cell.left(), cell.center().x())
    )
    assert (max(line, paper) + 0.05) / (min(line, paper) + 0.05) >= 3


def test_the_focus_ring_shows_for_the_keyboard_and_not_for_the_mouse(app):
    handle, button = app.window.windowHandle(), app.screen.play_button
    QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=QPoint(90, 200))
    button.clearFocus()
    plain = button.grab().toImage()
    button.setFocus()
    assert button.grab().toImage() == plain
    QTest.keyClick(handle, Qt.Key.Key_Tab)
    QTest.keyClick(handle, Qt.Key.Key_Backtab)
    assert button.hasFocus()
    assert button.grab().toImage() != plain


def test_every_cell_has_a_name_and_a_state(app):
    app.paste(Game(position({1: X_WON})).play(Move(4, 2)))
    names = {move: cell.accessibleName() for move, cell in app.screen.board.cells.items()}
    assert len(set(names.values())) == 81
    assert names[Move(4, 2)] == "centre board, top-right cell: X, last move"
    assert names[Move(2, 0)] == "top-right board, top-left cell: empty, playable"
    assert names[Move(0, 8)] == "top-left board, bottom-right cell: empty, board won by X"


def test_moves_warnings_and_results_are_announced(make_app, monkeypatch):
    said = []
    monkeypatch.setattr(
        speech,
        "QAccessible",
        SimpleNamespace(updateAccessibility=lambda event: said.append(event.message())),
    )
    app = make_app(turn_seconds=10, penalty=Penalty.LOSE_GAME)
    app.navigator.play_new(None, Mark.X)
    app.click("5-3")
    app.run_out_of_time()
    assert said == [
        "House rules 10 s a turn · Lose the game",
        "Player 1: centre board, top-right cell. Player 2 to move: top-right board",
        "5 seconds left",
        "Player 1 wins! Player 2 ran out of time. Player 1 · Provisional rating 335 (+135)\n"
        "Player 2 · Provisional rating 100 (−100)",
        "Player 2 ran out of time and loses the game.",
    ]


@pytest.mark.parametrize(
    "screen", ["home", "redo", "review", "analyse", "library", "tutorial", "puzzles"]
)
def test_tab_reaches_every_control_and_shows_the_focus(app, screen):
    app.paste("5-5 5-1 0-1")
    getattr(app.menu, screen).trigger()
    app.services.engine.shut_down()
    reached = set()
    for _press in range(40):
        QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    for button in app.window.centralWidget().findChildren(QAbstractButton):
        is_cell = isinstance(button, CellButton)
        if button.isVisible() and button.isEnabled() and not is_cell:
            assert button.text() or button.accessibleName()
            assert button in reached or button.group().checkedButton() in reached
    for widget in reached:
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        focused = app.window.grab().toImage()
        widget.clearFocus()
        assert app.window.grab().toImage() != focused, widget


def test_the_arrows_move_along_a_row_of_choices(app):
    app.screen.opponent.level.setFocus()
    app.key(Qt.Key.Key_Right)
    app.key(Qt.Key.Key_Right)
    assert app.services.player.chosen_level is Level.LEVEL_3


def test_a_larger_system_font_is_followed(make_app):
    usual = QApplication.font()
    large = QFont(usual)
    large.setPointSize(18)
    QApplication.setFont(large)
    try:
        app = make_app()
        assert app.screen.play_button.font().pointSize() == 18
        assert app.screen.play_button.height() > 50
    finally:
        QApplication.setFont(usual)


def has_screen_reader_stack():
    tools = all(map(shutil.which, ("dbus-run-session", "xvfb-run", "/usr/bin/python3")))
    return (
        tools
        and subprocess.run(
            ["/usr/bin/python3", "-c", "import pyatspi"], capture_output=True
        ).returncode
        == 0
    )


@pytest.mark.skipif(
    not has_screen_reader_stack(), reason="needs Linux with Xvfb, D-Bus and pyatspi"
)
def test_a_real_at_spi_client_reads_the_board_and_hears_a_move(tmp_path, home):
    environment = {
        **os.environ,
        "QT_QPA_PLATFORM": "xcb",
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "XDG_RUNTIME_DIR": str(tmp_path),
    }
    (home / "settings.json").parent.mkdir()
    (home / "settings.json").write_text('{"sound": false}')
    reader = [
        "/usr/bin/python3",
        SUPPORT / "screen_reader.py",
        *UTTT,
        "play",
        "--opponent",
        "human",
    ]
    done = subprocess.run(
        ["xvfb-run", "-a", "dbus-run-session", *reader],
        env=environment,
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert "cells: 81" in done.stdout, done.stderr
    assert "heard: Player 1: centre board, top-right cell." in done.stdout
    assert "now: centre board, top-right cell: X, last move" in done.stdout
