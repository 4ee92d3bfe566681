"""What Windows and macOS do otherwise, brought about here."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from samples import ROOT, run_uttt

import run
from uttt_qt.ui.kit.focus import FocusRings


def test_the_engine_reads_utf_8_whatever_the_code_page():
    typed = "\ufeffposition startpos moves 5–5\nquery p1turn\n".encode()
    said = run_uttt("engine", stdin=typed, env=os.environ | {"PYTHONIOENCODING": "cp1252"})[1]
    assert said.split() == ["response", "false"]


def test_tab_reaches_buttons_and_the_board_with_the_default_of_macos(app):
    application = QApplication.instance()
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    FocusRings(application).deleteLater()
    app.new_game()
    app.activate()
    reached = set()
    for _press in range(40):
        app.key(Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    assert app.window.rail.sound_button in reached
    assert any(map(app.screen.board.isAncestorOf, reached))


@pytest.mark.skipif(sys.platform != "linux", reason="it hides the fonts from fontconfig")
def test_lengths_have_a_floor_without_any_font(tmp_path):
    (empty := tmp_path / "fonts.conf").write_text("<fontconfig/>")
    script = (
        "from PySide6.QtWidgets import QApplication; from uttt_qt.ui.kit.widgets import em;"
        "app = QApplication([]); print(em(1))"
    )
    environment = os.environ | {"FONTCONFIG_FILE": str(empty)}
    assert int(subprocess.check_output([sys.executable, "-c", script], env=environment)) >= 19


def test_every_job_of_the_workflow_has_a_time_limit_and_the_relay_a_version():
    workflow = (ROOT / ".github/workflows/ci.yml").read_text()
    assert workflow.count("timeout-minutes:") == workflow.count("runs-on:")
    assert f"ntfy {run.NTFY_PACKAGE.partition('=')[2]} " in (ROOT / "docs/network.md").read_text()
