import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from effort import hurry_the_coach
from inspector import faults_in
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication
from samples import game_of
from tour import tour

from uttt_qt import i18n
from uttt_qt.options import ThemeChoice
from uttt_qt.ui.kit.appearance import appearance
from uttt_qt.ui.shell.window_geometry import SMALLEST

FONTS = ("DejaVu Sans", "Noto Sans")
# Languages that are named get both fonts. DejaVu Sans is the wider, and Noto Sans the taller.
NAMED = list(product(os.environ.get("UTTT_LAYOUT_LANGUAGES", "").split(), FONTS))
USUAL = [("de", "DejaVu Sans"), ("ar", "Noto Sans"), ("en", "Noto Sans")]
# A folder to put a picture of each sight in, to look through.
PICTURES = os.environ.get("UTTT_PICTURES")


@pytest.fixture
def use_font(qapp):
    appearance()
    usual = QApplication.font()

    def use(family=None, pixels=None):
        if family and family not in QFontDatabase.families():
            pytest.skip(f"{family} is not installed")
        font = QFont(usual)
        font.setFamily(family or usual.family())
        font.setPixelSize(pixels or 14)
        QApplication.setFont(font)

    yield use
    QApplication.setFont(usual)


@pytest.mark.parametrize(("language", "family"), NAMED or USUAL)
def test_nothing_is_clipped_or_out_of_reach_at_the_smallest_size(
    use_font, make_app, disk, monkeypatch, language, family
):
    hurry_the_coach(monkeypatch, 2000)
    use_font(family)
    theme = ThemeChoice.DARK if family == "Noto Sans" else ThemeChoice.LIGHT
    app, faults = make_app(language=language, animations=False, theme=theme), []
    app.window.resize(SMALLEST)
    for name, window in tour(app, disk):
        assert i18n.language() == language
        window.resize(window.size().boundedTo(SMALLEST))
        QApplication.processEvents()
        if window.size() != window.size().boundedTo(SMALLEST):
            faults.append(f"{name}: too large")
        if PICTURES:
            window.grab().save(str(Path(PICTURES, f"{language}-{theme.value}-{name}.png")))
        rail = app.window.rail
        if any(switch.visibleRegion().boundingRect() != switch.rect() for switch in rail.switches):
            faults.append(f"{name}: a switch of the rail is out of view")
        faults += [f"{name}: {fault}" for fault in faults_in(window)]
    assert not faults, "\n".join(faults)


def test_the_inspector_sees_each_kind_of_fault(app):
    card = app.screen.opponent
    card.play_button.setFixedWidth(20)
    app.screen.language.setMaxVisibleItems(2)
    app.screen.edit_button.set_kind("primary")
    QApplication.processEvents()
    card.level.move(-30, card.play_button.y())
    kinds = {fault.split(":")[0] for fault in faults_in(app.window)}
    assert kinds == {"clipped", "list cut off", "out of reach", "overlap", "several main actions"}


@pytest.mark.parametrize("size", [(760, 460), (1100, 760)])
def test_the_start_screen_holds_still_and_play_is_in_view(app, size):
    app.window.resize(*size)
    screen = app.screen

    def places():
        for _round in range(4):
            QApplication.processEvents()
        parts = (screen.two_players, screen.opponent, screen.play_button)
        return [(part.mapTo(screen, QPoint()), part.height()) for part in parts]

    first = places()
    assert first[-1][0].y() + first[-1][1] <= screen.height()
    app.press(screen.strip.dismiss_button)
    assert places() == first
    app.paste(game_of("5-5"))
    app.menu.home.trigger()
    assert (screen.continue_button.isVisible(), places()) == (True, first)


@pytest.mark.parametrize("action", ["home", "library", "learn", "tutorial", "analyse", "puzzles"])
def test_a_maximised_window_keeps_its_parts_together(app, action):
    app.window.resize(3840, 2160)
    getattr(app.menu, action).trigger()
    QApplication.processEvents()
    region = app.screen.findChildren(type(app.window.rail.sound_button))
    corners = [button.mapTo(app.screen, QPoint()) for button in region if button.isVisible()]
    across, down = sorted(c.x() for c in corners), sorted(c.y() for c in corners)
    assert across[-1] - across[0] < 1600
    assert down[-1] - down[0] < 1250
    assert min(across[0], down[0]) > 300


def test_the_first_window_has_the_readable_font_in_every_control():
    script = (
        "from PySide6.QtGui import QFont, QFontInfo; from PySide6.QtWidgets import QApplication;"
        "from uttt_qt.play.services import Services;"
        "from uttt_qt.ui.shell.main_window import MainWindow;"
        "qt = QApplication([]); qt.setFont(QFont('Noto Sans', 7));"
        "window = MainWindow(Services()); window.show(); qt.processEvents();"
        "controls = (window.menuBar(), window.navigator.start.language);"
        "print(*(QFontInfo(each.font()).pixelSize() for each in controls))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["14"] * 2


def test_building_the_screens_flashes_no_stray_window(qapp, make_app):
    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    qapp.installEventFilter(watcher := Watcher())
    try:
        app = make_app()
        for screen in ("game", "library", "learn", "lesson", "lobby", "puzzles", "progress"):
            getattr(app.navigator, screen)
        for screen in ("study", "editor"):
            getattr(app.window.study_routes, screen)
    finally:
        qapp.removeEventFilter(watcher)
    assert shown == ["MainWindow"]
