import json
import sys
import zipfile

import pytest
from samples import DATA, SUPPORT, game_of

from uttt_qt.cli import main
from uttt_qt.engine.limits import Limits
from uttt_qt.options import Opponent
from uttt_qt.play import outside_engine
from uttt_qt.rules import Move, read_record
from uttt_qt.session import coaching
from uttt_qt.storage.outside_engine import EngineProgram

NAME = "<b>Rival</b> & Co"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "what it heard.txt"


def arguments(fault, log):
    return f'"{SUPPORT / "fake_engine.py"}" {fault} "{log}"'


def add_in_the_options(app, path, words=""):
    app.menu.options.trigger()
    app.window.options.tabs.setCurrentIndex(2)
    option = app.window.options.engine
    option.path.setText(str(path))
    option.arguments.setText(words)
    app.press(option.add_button)
    app.wait(lambda: "Starting" not in option.status.text.text())
    return option


def choose(app, fault, log):
    app.services.engines.choose(EngineProgram(sys.executable, arguments(fault, log), NAME))


def test_an_engine_is_added_in_the_options_and_played_without_a_rating(app, log, make_app):
    assert not app.menu.play_engine.isVisible()
    app.choose_rules(Opponent.COMPUTER, most_boards=True)
    option = add_in_the_options(app, sys.executable, arguments("none", log))
    assert option.status.text.text().startswith(f"{NAME} is ready")
    app.press(option.play_button)
    app.activate()
    app.click("5-5")
    app.wait_for_turn()
    assert (app.events, app.screen.cards[1].name.text()) == ("5-5 5-1", NAME)
    heard = log.read_text().splitlines()
    assert heard[-5:] == [
        "setoption name MostBoards value true",
        "uginewgame",
        "isready",
        "position startpos moves 5-5",
        "go movetime 1000",
    ]
    app.menu.resign.trigger()
    app.answer("Resign")
    assert app.services.history.results(app.services.player.id) == []
    assert sys.executable not in app.live_game.document.path.read_text()
    assert make_app().menu.play_engine.text() == "Play against <b>Rival</b> && Co"


def test_the_apps_own_engine_can_be_the_other_one(app):
    add_in_the_options(app, sys.executable, "-m uttt_qt engine").play_button.click()
    app.activate()
    app.click("5-5")
    app.wait_for_turn()
    assert len(app.game.steps) == 2


def test_what_is_no_engine_is_refused_with_the_cause(app, log, tmp_path, monkeypatch):
    monkeypatch.setattr(outside_engine, "PATIENCE_SECONDS", 0.3)
    for path, words, cause in (
        ("python3", "", "whole path"),
        (tmp_path / "gone", "", "Cannot start gone"),
        (sys.executable, arguments("mute", log), "did not answer “ugi”"),
    ):
        assert cause in add_in_the_options(app, path, words).status.text.text()
        assert app.services.engines.chosen is None


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("hang", "did not answer “go movetime 1”, and was ended."),
        ("flood", "did not answer “go movetime 1”, and was ended."),
        ("crash", "ended without answering"),
        ("illegal", "played an illegal move: 5-5. This move must be played in board 9."),
        ("nonsense", "played an illegal move: e2e4."),
    ],
)
def test_a_faulty_engine_gets_a_clear_message_and_the_game_is_kept(
    app, log, monkeypatch, fault, said
):
    monkeypatch.setattr(outside_engine, "MOVE_SECONDS", 0.001)
    choose(app, fault, log)
    app.menu.play_engine.trigger()
    app.click("5-5")
    app.wait_for_turn()
    with monkeypatch.context() as briefly:
        briefly.setattr(outside_engine, "PATIENCE_SECONDS", 0.3 if "go" in said else 30)
        app.click("1-9")
        assert f"{NAME} {said}" in app.answer("Close")
    assert read_record(app.live_game.document.path).game == game_of("5-5 5-1 1-9")
    app.live_game.prompt.choices[0][1]()
    app.wait_for_turn()
    assert app.events == "5-5 5-1 1-9 9-1"


def test_it_analyses_in_its_own_figures_and_the_coach_ignores_them(app, log, monkeypatch):
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(depth=2))
    choose(app, "crash", log)
    app.menu.analyse.trigger()
    panel, study = app.screen.analysis_panel, app.workspace.study
    assert not log.exists()
    app.pick(panel.engine.which, 1)
    app.wait(lambda: study.outside.lines)
    assert panel.explorer.best.lines[0].moves == (Move(0, 0), Move(0, 1))
    assert (panel.engine.chances.verdict.text(), panel.engine.effort.text()) == (
        "Its own score for X: −35",
        "Depth 7",
    )
    assert (app.drawn.ring, app.drawn.notes, study.analysis.evaluation) == (Move(0, 0), {}, None)
    app.wait(lambda: app.services.engine.is_idle)
    app.click("5-5")
    assert "ended without answering" in app.answer("Close")
    app.wait(lambda: study.analysis.lines)
    assert (panel.engine.which.currentIndex(), len(study.model.game.steps)) == (0, 1)


def test_a_game_file_cannot_have_a_program_run(app, log):
    command = f"{sys.executable} {arguments('none', log)}"
    for chosen in (None, EngineProgram(sys.executable, arguments("none", log), NAME)):
        app.services.engines.choose(chosen)
        app.menu.home.trigger()
        app.paste(game_of("5-5"), O=command, OLevel="ugi", Engine=command, Round=str(bool(chosen)))
        app.warm_up()
        app.wait(lambda: app.services.engine.is_idle)
        assert "choose its engine in the options" in app.live_game.prompt.text
        assert (app.events, log.exists()) == ("5-5", False)


def test_a_backup_neither_holds_nor_brings_an_engine(make_app, log, home, tmp_path, monkeypatch):
    choose(make_app(), "none", log)
    assert main(["backup", str(tmp_path / "backup.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "backup.zip", "a") as archive:
        assert "engines.json" not in archive.namelist()
        archive.write(home / "engines.json", "engines.json")
    monkeypatch.setenv("UTTT_HOME", str(tmp_path / "other"))
    assert main(["restore", str(tmp_path / "backup.zip")]) == 0
    assert make_app().services.engines.chosen is None


def test_the_sample_of_the_first_version_opens(make_app, home):
    home.mkdir()
    (home / "engines.json").write_bytes(sample := (DATA / "engines-1.json").read_bytes())
    app = make_app()
    assert app.services.engines.chosen == EngineProgram("/opt/rival/rival", "--ugi", "Rival 2.1")
    app.services.engines.choose(None)
    app.services.engines.choose(EngineProgram("/opt/rival/rival", "--ugi", "Rival 2.1"))
    assert json.loads((home / "engines.json").read_bytes()) == json.loads(sample)
