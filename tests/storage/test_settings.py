import json
import subprocess
import sys
from dataclasses import fields, replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from samples import DATA

from uttt_qt import wording
from uttt_qt.engine.levels import Level
from uttt_qt.options import DEFAULTS, UNKNOWN_RELAY, Opponent, Settings, ThemeChoice
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import Penalty, Rules
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.settings import SettingsStore

SAMPLE = json.loads((DATA / "settings-1.json").read_text(encoding="utf-8"))
EXPECTED = Settings(
    player1="Zoë",
    player2="false",
    starter=Starter.RANDOM,
    clear_board=True,
    clear_all=True,
    most_boards=True,
    turn_seconds=15,
    penalty=Penalty.LOSE_BOARD,
    theme=ThemeChoice.DARK,
    animations=False,
    preview=False,
    confirm_close=False,
    language="de",
    opponent=Opponent.HUMAN,
    level=Level.HARD,
    offer_tutorial=False,
    geometry=(10, 40, 780, 600),
    maximised=True,
    score_resets={"hard": 2},
)
pytestmark = pytest.mark.usefixtures("qapp")
NAMES = [setting.name for setting in fields(Settings)]


def store_at(path):
    return SettingsStore(path, SaveQueue())


def test_the_sample_of_version_1_opens_whole():
    assert store_at(DATA / "settings-1.json").values == EXPECTED


def test_settings_come_back_in_a_new_process(home):
    store_at(home / "settings.json").update(**vars(EXPECTED))
    script = "from uttt_qt.play.services import Services; print(ascii(Services().settings.values))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ascii(
        EXPECTED
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_value_falls_back_alone(tmp_path, name):
    path = tmp_path / "settings.json"
    for junk in (
        None,
        7.5,
        777,
        [[1]],
        {"a": "b"} if name != "levels" else {"a": 1},
        *(
            []
            if name in ("player1", "player2", "last_folder", "relay", "mailboxes")
            else ["nonsense"]
        ),
    ):
        path.write_text(json.dumps(SAMPLE | {name: junk}))
        if junk is None and name == "mailboxes":
            continue
        # No server is used that the player may not have chosen.
        default = {"relay": UNKNOWN_RELAY, "mailboxes": ""}.get(name, getattr(DEFAULTS, name))
        assert store_at(path).values == replace(EXPECTED, **{name: default})


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        (('"de",', '"de"'), {}),
        (("}\n}", "},\n}"), {}),
        (('"dark"', "dark"), {"theme": ThemeChoice.SYSTEM}),
        (('"starter"', "starter"), {"starter": Starter.PLAYER1}),
    ],
)
def test_a_slip_in_editing_the_file_costs_only_its_own_value(tmp_path, typed, lost):
    path, whole = tmp_path / "settings.json", json.dumps({"relay": ""} | SAMPLE, indent=2)
    assert typed[0] in whole
    path.write_text(damaged := whole.replace(*typed))
    assert store_at(path).values == replace(EXPECTED, **lost)
    assert [copy.read_text() for copy in tmp_path.glob("*.damaged-*")] == [damaged]
    assert json.loads(path.read_text())["player1"] == "Zoë"


def test_another_windows_changes_and_unknown_keys_survive(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"from_the_future": 1}')
    first, second = store_at(path), store_at(path)
    first.update(player1="Ann")
    second.use(theme=ThemeChoice.DARK)
    second.update(player2="Bo")
    assert json.loads(path.read_text()) == {
        "version": 1,
        "from_the_future": 1,
        "player1": "Ann",
        "player2": "Bo",
    }


def test_the_dialog_sets_the_next_games_rules(app):
    app.navigator.play_new(None)
    app.menu.rules.trigger()
    controls = (dialog := QApplication.activeModalWidget()).controls
    QTest.keyClick(controls["most_boards"], Qt.Key.Key_Space)
    app.pick(controls["turn_seconds"], 4)
    assert controls["turn_seconds"].currentText() == "15 s"
    for index, penalty in enumerate(Penalty):
        app.pick(controls["penalty"], index)
        assert dialog.notes["penalty"].text() == wording.penalty_summary(penalty)
    dialog.accept()
    assert app.game.rules == Rules()
    app.new_game()
    assert app.game.rules == Rules(most_boards=True, turn_seconds=15, penalty=Penalty.DRINK)
    assert "Most boards wins · 15 s a turn · Drinking game" in app.screen.rules.text()


def test_resetting_asks_first(make_app):
    app = make_app(player1="Ann", coordinates=True, score_resets={"human": 1})
    app.menu.options.trigger()
    dialog = app.window.options
    app.press(dialog.reset_button)
    app.answer("Keep them")
    assert app.services.settings.values.coordinates
    app.press(dialog.reset_button)
    app.answer("Reset the options")
    assert app.services.settings.values == Settings(
        player1="Ann", language="en", score_resets={"human": 1}
    )
    assert not dialog.controls["coordinates"].isChecked()


def test_the_window_comes_back_but_never_off_screen(make_app):
    app = make_app()
    app.window.setGeometry(12, 50, 770, 590)
    app.window.close()
    assert make_app().window.geometry().getRect() == (12, 50, 770, 590)
    lost = make_app(geometry=(9000, -4000, 5000, 600)).window
    assert QApplication.primaryScreen().availableGeometry().contains(lost.geometry())


def test_scores_reset_in_two_windows_all_stay_reset(tmp_path):
    path = tmp_path / "settings.json"
    first, second = store_at(path), store_at(path)
    first.reset_score("hard")
    second.reset_score("easy")
    second.reset_score("hard")
    first.reset_score("human")
    assert store_at(path).values.score_resets == {"hard": 2, "easy": 1, "human": 1}
    assert first.resets_of("easy") == 1
