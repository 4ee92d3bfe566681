"""What docs/interfaces.md shows to programs."""

import dataclasses
import json
import re
from importlib import metadata

import pytest
from samples import DATA, run_uttt

from uttt_qt import errors, rules
from uttt_qt.cli import main, parse_arguments

SAMPLE = DATA / "format-1.utn"
LEVELS = ["beginner", "easy", "medium", "hard", "master"]
AFTER_5_3 = (
    "........./........./........./........./..x....../........./........./........./......... o 3"
)


def test_the_enumerations_keep_their_members():
    promised = {
        rules.Mark: "x o",
        rules.Penalty: "skip lose-board lose-game drink",
        rules.Ending: "line most-boards all-closed time resignation agreement",
    }
    for kind, values in promised.items():
        for value in values.split():
            assert kind(value).name == value.upper().replace("-", "_")


def test_the_errors_keep_their_bases():
    for name in ("NotationError", "IllegalMoveError", "RecordError"):
        assert getattr(errors, name) is getattr(rules, name)
        assert {errors.UtttError, ValueError} <= set(getattr(errors, name).__mro__)
    assert issubclass(errors.EngineError, rules.UtttError)
    assert issubclass(errors.NetworkError, rules.UtttError)
    with pytest.raises(IndexError):
        rules.Game().position_after(3)


def test_a_record_is_a_game_and_its_tags():
    record = rules.read_record(str(SAMPLE))
    assert record == rules.Record(record.game, dict(record.tags))
    assert rules.format_record(record) == SAMPLE.read_text(encoding="utf-8")
    shorter = dataclasses.replace(record, game=record.game.truncated(2))
    assert rules.format_record(shorter).endswith("\n\n1. 5-5 5-1 *\n")
    noted = rules.parse_record("5-5 {a note} 5-1")
    assert noted == rules.parse_record("5-5 5-1")
    assert dataclasses.replace(noted, game=record.game).game == record.game
    assert rules.parse_record(
        rules.format_record(dataclasses.replace(noted, game=record.game))
    ).game == (record.game)


def test_the_programs_keep_their_entry_point():
    found = {point.name: point.value for point in metadata.distribution("uttt-qt").entry_points}
    assert found["uttt"] == found["uttt-qt"] == "uttt_qt.cli:main"
    status, out, _err = run_uttt("--version")
    assert (status, out[:5]) == (0, "uttt ")


COMMAND_LINES = {
    "": {"command": "open", "file": None},
    "a.utn --language de --theme dark": {"file": "a.utn", "language": "de", "theme": "dark"},
    "open a.utn --theme light": {"file": "a.utn", "theme": "light"},
    "--theme system play --opponent human --side o": {"opponent": "human", "side": "o"},
    **{f"play --opponent {level} --side X": {"opponent": level, "side": "x"} for level in LEVELS},
    **{
        f"play --language {code}": {"language": code}
        for code in ["en", "de", "es", "it", "fr", "nl", "ar"]
    },
    "play --resume": {"resume": True},
    "host": {"address": None, "port": None, "code": None},
    "host --address ::1 --port 5 --code C": {"address": "::1", "port": 5, "code": "C"},
    "join there:5 --code C": {"address": "there:5", "code": "C"},
    "show - --json": {"file": "-", "json": True},
    "review a.utn --json": {"file": "a.utn", "json": True},
    "engine": {"command": "engine"},
    "lab selfplay f --games 2 --nodes 3 --future 0.5 --network blank --seed 4": {
        "games": 2,
        "nodes": 3,
        "future": 0.5,
        "network": "blank",
        "seed": 4,
    },
    "lab train f g --output o --start s --epochs 2 --rate 0.5 --seed 4": {
        "epochs": 2,
        "rate": 0.5,
        "seed": 4,
    },
    "lab match a b --games 2 --movetime 3 --second-movetime 4 --opening-moves 5 --seed 6": {
        "games": 2,
        "movetime": 3,
        "second_movetime": 4,
        "opening_moves": 5,
        "seed": 6,
    },
    "lab match a b --nodes 7 --rules clear-board clear-all most-boards": {
        "nodes": 7,
        "rules": ["clear-board", "clear-all", "most-boards"],
    },
    "lab bench --depth 3 --against a b": {"depth": 3, "against": ["a", "b"]},
}


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_each_command_line_means_the_same(line):
    parsed = vars(parse_arguments(line.split()))
    assert {name: parsed[name] for name in COMMAND_LINES[line]} == COMMAND_LINES[line]


def test_the_json_of_show(capsys):
    assert main(["show", str(SAMPLE), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert {name: shown[name] for name in ("position", "result", "events", "tags")} == {
        "position": "........./........./......o../........./o.x.x..../........./........./"
        "........./....o.... x 7",
        "result": "0-1",
        "events": ["5-5", "5-1", "timeout", "9-5", "5-3", "3-7"],
        "tags": {
            "Format": "1",
            "X": 'Zoë "Z" O’Neil',
            "O": "Computer",
            "OLevel": "hard",
            "Date": "2026.12.25",
            "Series": "hard/0",
            "Event": "Kitchen table",
            "Rules": "clear-board most-boards",
            "TurnTimer": "15",
            "Penalty": "skip",
            "Result": "0-1",
            "Termination": "resignation",
        },
    }


def test_the_json_of_review(tmp_path, capsys):
    path = tmp_path / "spoiled.utn"
    start = "x/x/xx......./........./........./........./o/o/oo....... o 3"
    path.write_text(f'[Position "{start}"] timeout 3-9 9-3')
    assert main(["review", str(path), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert [(move["move"], move["grade"], move["best"]) for move in shown["moves"]] == [
        ("timeout", None, None),
        ("3-9", "blunder", "3-3"),
        ("9-3", "best", "9-3"),
    ]
    assert all(isinstance(move["reason"], str) and move["reason"] for move in shown["moves"])
    assert (round(shown["accuracy"]["x"]), shown["accuracy"]["o"]) == (0, 1)
    assert shown["turning_point"] == 1


def engine_says(*lines):
    status, out, err = run_uttt("engine", stdin="\n".join([*lines, ""]).encode())
    assert (status, err) == (0, "")
    return out.splitlines()


def test_the_engine_offers_the_same_options():
    said = engine_says("ugi")
    assert said[-1] == "ugiok"
    assert set(said) >= {
        "option name MostBoards type check default false",
        "option name ClearBoard type check default false",
        "option name ClearAll type check default false",
        "option name Penalty type combo default skip "
        "var skip var lose-board var lose-game var drink",
        "option name Hash type spin default 16 min 1 max 4096",
        "option name Seed type spin default 0 min 0 max 2147483647",
    }
    (levels,) = (line for line in said if line.startswith("option name Level "))
    default, *names = levels.removeprefix("option name Level type combo default ").split(" var ")
    assert (default, [name for name in names if name in LEVELS]) == ("master", LEVELS)


def test_the_engine_answers_the_same_commands():
    options = {"MostBoards": "true", "ClearBoard": "true", "ClearAll": "false", "Hash": "1"}
    options |= {"Penalty": "lose-game", "Seed": "7", "Level": "medium"}
    limits = ["", "movetime 5", "nodes 50", "depth 2", "p1time 900 p2time 900 p1inc 1 p2inc 1"]
    said = engine_says(
        *(f"setoption name {name} value {value}" for name, value in options.items()),
        "isready",
        "uginewgame",
        "position startpos moves 5-3",
        *(f"query {what}" for what in ("fen", "p1turn", "gameover", "result")),
        "perft 2",
        *(f"go {limit}" for limit in limits),
        "go infinite",
        "stop",
        f"position fen {AFTER_5_3} moves timeout",
        "query result",
    )
    searches = [line for line in said if line.startswith("info depth")]
    shape = r"info depth \d+ score (cp|mate) -?\d+ nodes \d+ time \d+ pv( \d-\d)+"
    assert len(searches) >= 6
    assert all(re.fullmatch(shape, line) for line in searches)
    assert [line[:11] for line in said if line.startswith("bestmove")] == ["bestmove 3-"] * 6
    assert [line for line in said if not line.startswith(("info depth", "bestmove"))] == [
        "readyok",
        f"response {AFTER_5_3}",
        "response false",
        "response false",
        "response none",
        "nodes 79",
        "response p1win",
    ]
