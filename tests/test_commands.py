import json
import os
import sys

import pytest
from samples import DATA, game_of, run_uttt

from uttt_qt.ai.ugi import Protocol
from uttt_qt.cli import main, parse_arguments
from uttt_qt.rules import format_position
from uttt_qt.system import preflight

SAMPLE = DATA / "format-1.utn"


def ugi(*lines):
    said = []
    Protocol(said.append).run(lines)
    return said


def test_the_engine_as_a_process():
    status, out, err = run_uttt(
        "engine", stdin=b"ugi\r\nisready\nposition startpos moves 5-3\ngo depth 3\nperft 2\n"
    )
    lines = out.splitlines()
    assert (status, err) == (0, "")
    assert lines.index("ugiok") + 1 == lines.index("readyok")
    assert lines[-3].startswith("info depth 3 score cp ")
    assert lines[-2].startswith("bestmove 3-")
    assert lines[-1] == "nodes 79"


@pytest.mark.parametrize(
    "limit",
    ["movetime 20", "nodes 1", "depth 1", "p1time 200 p2time 0 p1inc 0 p2inc 0", "infinite"],
)
def test_each_kind_of_go_ends_in_one_move(limit):
    said = ugi("position startpos moves 5-5", f"go {limit}", "isready", "stop")
    assert "readyok" in said
    assert [line[:11] for line in said if line.startswith("bestmove")] == ["bestmove 5-"]


def test_options_and_queries():
    said = ugi(
        "setoption name penalty value lose-game",
        "position startpos moves 5-5 timeout",
        "query gameover",
        "query result",
        "query p1turn",
        "go",
        "uginewgame",
        "query result",
    )
    assert said == [
        "response true",
        "response p1win",
        "response false",
        "info string the game is over",
        "response none",
    ]


def test_a_win_is_reported_as_a_mate():
    fen = "x/x/xx......./........./........./........./........./........./......... x 3"
    said = ugi(f"position fen {fen}", "go")
    assert " score mate 1 " in said[0]
    assert said[1] == "bestmove 3-3"


def test_a_seed_repeats_a_level():
    commands = ["setoption name Level value easy", "setoption name Seed value 7", *["go"] * 5]
    moves = [[line for line in ugi(*commands) if line.startswith("best")] for _run in range(2)]
    assert moves[0] == moves[1]
    assert len(set(moves[0])) > 1


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "position",
        "position startpos moves 1-1 9-9",
        "position fen nonsense",
        "position startpos moves 5-5 5-1 x",
        "go depth",
        "go depth 0",
        "go nodes many",
        "perft 99",
        "query",
        "setoption name Hash value 0",
        "setoption name Level value grandmaster",
        "setoption name ClearAll value maybe",
        "setoption name Threads value 2",
    ],
)
def test_a_bad_line_is_named_and_changes_nothing(line):
    complaint, answer = ugi("position startpos moves 5-5", line, "query fen")
    assert complaint.startswith("info string ")
    assert answer == f"response {format_position(game_of('5-5').position)}"


def test_show(capsys):
    assert main(["show", str(SAMPLE), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["events"] == ["5-5", "5-1", "timeout", "9-5", "5-3", "3-7"]
    assert (shown["result"], shown["position"][-3:], shown["tags"]["OLevel"]) == (
        "0-1",
        "x 7",
        "hard",
    )
    main(["show", str(SAMPLE)])
    lines = capsys.readouterr().out.splitlines()
    assert (lines[4], lines[-1]) == (". . . | O . X | . . .", "0-1: X resigned.")


def test_review(capsys):
    assert main(["review", str(SAMPLE), "--json"]) == 0
    moves = json.loads(capsys.readouterr().out)["moves"]
    assert [move["grade"] is None for move in moves] == [False, False, True, False, False, False]
    assert all(set(move) == {"move", "grade", "best", "reason"} for move in moves)


def test_text_commands_import_no_qt_and_read_standard_input():
    status, out, err = run_uttt(
        "review", "-", stdin=b"55 51", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert status == 0
    assert "Accuracy of O" in out
    assert "counting from the top left" in err
    assert "numba" in err
    assert "PySide6" not in err


@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "missing.utn"],
        ["show", "."],
        ["show"],
        ["play", "--opponent", "god"],
        ["--language", "tlh"],
        ["missing.utn"],
        ["play", "--resume"],
        ["join", "a:b:c", "--code", "X"],
        ["host", "--port", "70000"],
        ["lab"],
        ["lab", "match", "random", "no-such-engine"],
        ["lab", "match", "random", "random", "--games", "3"],
    ],
)
def test_bad_input_gets_one_line(arguments):
    status, out, err = run_uttt(*arguments)
    assert (status in (1, 2), out, len(err.splitlines())) == (True, "", 1)


def test_window_options_may_come_first():
    args = parse_arguments(
        ["--theme", "dark", "play", "--language=de_AT", "-platform", "offscreen"]
    )
    assert (args.command, args.theme, args.language) == ("play", "dark", "de")
    assert args.qt_arguments == ["-platform", "offscreen"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Qt relies on system libraries")
def test_a_missing_library_is_named_by_its_package(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(preflight, "X11_LIBRARIES", {"libxcb-absent.so.0": "libxcb-absent0"})
    assert main([]) == 1
    assert capsys.readouterr().err.endswith("sudo apt install libxcb-absent0\n")


@pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere Qt reports this in a dialog of its own"
)
def test_qt_failing_to_start_is_one_line_and_no_abort():
    status, _out, err = run_uttt("-platform", "nonsense")
    assert (status, len(err.splitlines())) == (1, 1)
