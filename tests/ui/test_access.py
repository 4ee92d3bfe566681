import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QAbstractButton, QApplication
from samples import SUPPORT, UTTT, X_WON, position

from uttt_qt.ai.levels import Level
from uttt_qt.rules import Game, Mark, Move, Penalty
from uttt_qt.ui.board.cells import CellButton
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
        "Player 1: centre board, top-right cell. Player 2 to move: top-right board",
        "5 seconds left",
        "Player 1 wins O ran out of time.",
        "Player 2 ran out of time and loses the game.",
    ]


@pytest.mark.parametrize("screen", ["home", "new_game", "review", "analyse", "library", "tutorial"])
def test_tab_reaches_every_control_and_shows_the_focus(app, screen):
    app.paste("5-5 5-1 0-1")
    getattr(app.menu, screen).trigger()
    app.services.engine.shut_down()
    reached = set()
    for _press in range(30):
        app.key(Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    for button in app.screen.findChildren(QAbstractButton):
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
    app.screen.level.buttons[Level.EASY].setFocus()
    app.key(Qt.Key.Key_Right)
    app.key(Qt.Key.Key_Right)
    assert app.services.settings.values.level is Level.HARD


def test_a_larger_system_font_is_followed(make_app):
    usual = QApplication.font()
    large = QFont(usual)
    large.setPointSize(18)
    QApplication.setFont(large)
    try:
        app = make_app()
        assert app.screen.play_button.font().pointSize() == 18
        assert app.window.minimumHeight() > 560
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
def test_a_real_at_spi_client_reads_the_board_and_hears_a_move(tmp_path):
    environment = {
        **os.environ,
        "QT_QPA_PLATFORM": "xcb",
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "XDG_RUNTIME_DIR": str(tmp_path),
    }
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
