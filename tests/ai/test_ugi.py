import pytest
from samples import game_of, run_uttt

from uttt_qt.ai.ugi import Protocol
from uttt_qt.rules import format_position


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
