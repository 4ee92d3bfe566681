import json
import os
import re

import pytest
from samples import DATA, run_uttt

from uttt_qt.cli import main, parse_arguments
from uttt_qt.coach.reasons import Why
from uttt_qt.rules import Game, Record, format_record, parse_event, read_record

SAMPLE = DATA / "format-1.utn"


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
    fields = {"move", "grade", "best", "reason", "plain", "cells", "why", "line", "best_line"}
    assert all(set(move) == fields for move in moves)
    game = read_record(SAMPLE).game
    for index, move in enumerate(moves):
        if move["grade"] is None:
            assert (move["why"], move["line"], move["best_line"]) == (None, [], [])
            continue
        assert move["move"] in move["cells"]
        assert all(re.fullmatch(r"\d-\d", cell) for cell in move["cells"])
        assert re.fullmatch(r"\D+\.", move["plain"])
        assert (Why(move["why"]).value, move["best_line"][0]) == (move["why"], move["best"])
        for line in ([move["move"], *move["line"]], move["best_line"]):
            assert len(game.truncated(index).play_all(map(parse_event, line)).steps) > index + 1


def test_a_review_in_words_names_the_better_move_and_a_lost_game(capsys, tmp_path):
    game = read_record(DATA / "review-bait.utn").game
    ending = Game(game.position_after(44)).play_all(game.events[44:])
    (tmp_path / "end.utn").write_text(format_record(Record(ending)))
    assert main(["review", str(tmp_path / "end.utn")]) == 0
    assert capsys.readouterr().out.startswith(
        "  1. X 4-3     lost       The game was already lost. "
        "4-3 lets O win the game at once with 4-2. Better: "
    )


@pytest.mark.parametrize("command", ["show", "review"])
def test_a_file_of_several_games_needs_a_choice(command, capsys):
    arguments = [command, str(DATA / "brought" / "two-games.utn"), "--json"]
    for wrong in ([], ["--game", "3"]):
        assert main([*arguments, *wrong]) == 1
        out, err = capsys.readouterr()
        assert (out, "holds 2 games. Choose one with --game N" in err) == ("", True)
    assert main([*arguments, "--game", "2"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown.get("events") or [move["move"] for move in shown["moves"]]) == ["1-1", "1-5"]


def test_several_readings_need_a_choice_and_the_one_taken_is_named(tmp_path, capsys):
    path = tmp_path / "numbers.txt"
    path.write_text("0 4")
    for wrong in ([], ["--reading", "3"]):
        assert main(["show", str(path), *wrong]) == 1
        assert "(2) board and cell, counting from 0" in capsys.readouterr().err
    assert main(["show", str(path), "--reading", "2", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["events"] == ["1-5"]
    assert err == "uttt: This was read as follows: board and cell, counting from 0.\n"


def test_text_commands_import_no_qt_and_read_standard_input():
    status, out, err = run_uttt(
        "review", "-", stdin=b"55 51", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert status == 0
    assert "Accuracy of X" in out
    assert "counting from the top left" in err
    assert "numpy" in err
    assert "numba" not in err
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
        ["join", "there:5"],
        ["join", "7KQD-M2XA-9FTE"],
        ["host", "--online", "--relay", "ftp://127.0.0.1"],
        ["host", "--online", "--port", "5"],
        ["host", "--relay", "http://127.0.0.1:9"],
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
