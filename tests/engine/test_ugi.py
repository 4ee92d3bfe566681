import re
import subprocess
import sys
import threading

import pytest
from samples import ONE_GAME, UTTT, game_of, run_uttt

from uttt_qt.engine import ugi as protocol
from uttt_qt.engine.budget import time_for_move
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.threads import start_thread
from uttt_qt.engine.ugi import UgiServer
from uttt_qt.rules import Game, format_position

WIN_IN_ONE = "x/x/xx......./........./........./........./........./........./......... x 3"


def ugi(*lines):
    said = []
    UgiServer(said.append).run(lines)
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


@pytest.fixture
def searches(monkeypatch):
    """The limits that each `go` hands to the engine, which then searches one ply."""
    from uttt_qt.engine.engine import Engine

    given, search = [], Engine.search

    def note_limits(engine, position, limits, **how):
        if "stop" in how:
            given.append(limits)
        return search(engine, position, Limits(depth=1), **how)

    monkeypatch.setattr(Engine, "search", note_limits)
    return given


def last_info(said):
    words = [line for line in said if line.startswith("info depth")][-1].split()
    return {name: int(words[words.index(name) + 1]) for name in ("depth", "nodes", "time")}


@pytest.mark.parametrize(
    ("limit", "least", "most"),
    [("depth 1", 1, 1), ("depth 7", 7, 7), ("nodes 5000", 5000, 5200), ("nodes 1", 1, 200)],
)
def test_a_counted_limit_ends_the_search(limit, least, most):
    said = ugi("position startpos moves 5-5", f"go {limit}")
    assert least <= last_info(said)[limit.split()[0]] <= most
    assert [line[:11] for line in said if line.startswith("bestmove")] == ["bestmove 5-"]


def test_a_move_time_ends_the_search_long_before_its_nodes_do():
    assert last_info(ugi("go movetime 20 nodes 50000000"))["nodes"] < 50_000_000


def test_every_limit_reaches_the_engine(searches):
    ugi("go", "go movetime 250 nodes 7 depth 3", "go infinite")
    assert searches == [
        Limits(seconds=1),
        Limits(seconds=pytest.approx(0.25, abs=0.002), nodes=7, depth=3),
        Limits(),
    ]


@pytest.mark.parametrize(("moves", "own", "other"), [("", "p1", "p2"), ("5-5", "p2", "p1")])
def test_only_the_movers_clock_counts(searches, moves, own, other):
    ugi(
        f"position startpos moves {moves}",
        f"go {own}time 18000 {other}time 100",
        f"go {own}time 18000 {other}time 900000 {other}inc 5000",
        f"go {own}time 18000 {other}time 100 {own}inc 1000",
        f"go {own}time 18000 {other}time 100 movestogo 4",
    )
    seconds = [limits.seconds for limits in searches]
    assert seconds == pytest.approx([1, 1, 1.8, 4.5], abs=0.05)


def test_an_infinite_search_answers_only_once_stopped():
    said, heard = [], threading.Event()

    def hear(line):
        said.append(line)
        heard.set()

    def commands():
        yield from (f"position fen {WIN_IN_ONE}", "go infinite")
        assert heard.wait(60)
        heard.clear()
        yield "isready"
        assert heard.wait(60)
        assert said[1:] == ["readyok"]
        yield "stop"

    UgiServer(hear).run(commands())
    assert said[2:] == ["bestmove 3-3"]


@pytest.mark.parametrize("halt", ["stop", "quit"])
@pytest.mark.parametrize(
    ("commands", "answers"),
    [
        (["go depth 60", "uginewgame"], ["bestmove"]),
        (["go depth 60", "go depth 60", "perft 12"], ["bestmove", "bestmove", "stopped"]),
        (["perft 12", "isready"], ["stopped", "readyok"]),
    ],
)
def test_a_halt_is_heard_behind_any_command(monkeypatch, halt, commands, answers):
    monkeypatch.setitem(protocol._PATIENCE, halt, 0.02)
    said = "\n".join(ugi(*commands, halt))
    assert re.findall("bestmove|stopped|readyok|^nodes", said, re.MULTILINE) == answers


def test_a_script_that_ends_in_quit_still_gets_its_answers():
    said = ugi("go depth 9", "perft 4", "quit", "perft 1")
    assert (last_info(said)["depth"], said[-1]) == (9, "nodes 55080")


def test_a_stop_does_not_reach_the_commands_after_it():
    assert last_info(ugi("perft 12", "stop", "go depth 9"))["depth"] == 9


def test_a_closed_output_ends_the_engine():
    def refuse(_line):
        raise BrokenPipeError

    for command in ("ugi", "go depth 60"):
        with pytest.raises(BrokenPipeError):
            UgiServer(refuse).run([command])


@pytest.mark.parametrize(("clock", "increment"), [(200, 0), (200, 5), (1000, 0), (60_000, 0)])
def test_a_clock_outlasts_a_long_game_in_which_every_move_is_late(clock, increment):
    for _move in range(40):
        clock -= time_for_move(clock, increment, None) + 4
        assert clock > 0
        clock += increment


def test_a_clock_keeps_its_reserve(searches):
    no_book = "setoption name ClearBoard value true"
    ugi(no_book, "go p1time 50 p2time 50 p1inc 100", "go p1time -5", "go p1time 200 movestogo 1")
    assert [limits.seconds for limits in searches] == pytest.approx([0, 0, 0.067])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_a_hash_that_does_not_fit_is_refused_in_one_line():
    done = subprocess.run(
        ["sh", "-c", 'ulimit -v 3000000 && exec "$@"', "sh", *UTTT, "engine"],
        input="setoption name Hash value 4096\nisready\ngo depth 1\n",
        capture_output=True,
        text=True,
        timeout=120,
    )
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert lines[:2] == ["info string no memory for Hash 4096; it stays at 16", "readyok"]
    assert lines[-1].startswith("bestmove ")


def test_a_long_game_is_replayed_in_linear_work(monkeypatch):
    steps_copied, play_all = [], Game.play_all

    def count_steps(game, events):
        longer = play_all(game, events)
        steps_copied.append(len(longer.steps))
        return longer

    monkeypatch.setattr(Game, "play_all", count_steps)
    said = ugi("position startpos moves " + "timeout " * 19_999 + "5-3", "query fen")
    assert said == [f"response {format_position(game_of('timeout 5-3').position)}"]
    assert 20_000 <= sum(steps_copied) < 40_000


def test_an_illegal_event_is_named():
    assert ugi("position startpos moves 5-5 5-1 9-9 1-1") == [
        "info string 9-9: This move must be played in board 1."
    ]


def test_threads_are_one_by_default_and_only_for_master(monkeypatch):
    from uttt_qt.engine import engine

    started = []

    def note_start(work):
        started.append(work)
        return start_thread(work)

    monkeypatch.setattr(engine, "start_thread", note_start)
    three = "setoption name Threads value 3"
    assert "option name Threads type spin default 1 min 1 max 64" in ugi("ugi", "go depth 5")
    ugi(three, "setoption name Level value hard", "go")
    assert not started
    assert 9000 <= last_info(ugi(three, "go nodes 27000"))["nodes"] < 28_000
    assert len(started) == 2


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
        "bestmove none",
        "response none",
    ]


def test_a_win_is_reported_as_a_mate():
    said = ugi(f"position fen {WIN_IN_ONE}", "go")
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
        "setoption name Threads value 0",
    ],
)
def test_a_bad_line_is_named_and_changes_nothing(line):
    complaint, answer = ugi("position startpos moves 5-5", line, "query fen")
    assert complaint.startswith("info string ")
    assert answer == f"response {format_position(game_of('5-5').position)}"


def searched(*games):
    """The last word on each of these positions in turn, with no new game between them."""
    said = ugi(
        *(line for game in games for line in (f"position startpos moves {game}", "go nodes 20000"))
    )
    return [re.sub(r" time \d+", "", said[at - 1]) for at, s in enumerate(said) if "bestmove" in s]


def test_a_score_does_not_depend_on_what_was_searched_before():
    moves = ONE_GAME.split()
    later, early = [" ".join(moves[:count]) for count in (30, 20, 13)], " ".join(moves[:12])
    assert searched(*later, early, early)[-2:] == searched(early) * 2


def test_a_game_that_goes_on_keeps_what_was_learned():
    early = " ".join(ONE_GAME.split()[:12])
    expected = searched(early)[0].split(" pv ")[1].split()
    for plies in (1, 2):
        later = " ".join([early, *expected[:plies]])
        assert searched(early, later)[-1] != searched(later)[0]
