"""The `uttt` command. Only the window commands, and those that work on the home, import Qt."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from uttt_qt import __version__, i18n
from uttt_qt.engine.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.rules.house_rules import DRAW_RULES
from uttt_qt.system.arguments import Parser, whole_number
from uttt_qt.system.preflight import check_qt

_COMMANDS = (
    "open",
    "play",
    "host",
    "join",
    "show",
    "review",
    "import",
    "explore",
    "backup",
    "restore",
    "players",
    "engine",
    "lab",
)
_WINDOW_OPTIONS = ("--language", "--theme")
# Qt's own options, each with one value, which are passed on to it.
_QT_OPTIONS = ("-platform", "-style", "-display")


def _open_window(args: argparse.Namespace) -> int:
    if args.command == "play" and args.resume and (args.opponent or args.side):
        raise UtttError("--resume cannot be combined with --opponent or --side.")
    if args.command == "host":
        if args.online and (args.address, args.port, args.code) != (None, None, None):
            raise UtttError("--online cannot be combined with --address, --port or --code.")
        if args.relay is not None and not args.online:
            raise UtttError("--relay needs --online.")
    # Importing makes many objects and no garbage, so collecting would only delay the window.
    gc.disable()
    try:
        check_qt(args.qt_arguments)
        from uttt_qt.app import run_app
    finally:
        gc.freeze()
        gc.enable()
    return run_app(args)


def _run_text_command(args: argparse.Namespace) -> None:
    from uttt_qt import text_commands

    getattr(text_commands, args.command)(args)


def _run_home_command(args: argparse.Namespace) -> None:
    from uttt_qt import home_commands

    getattr(home_commands, args.command.replace("import", "import_games"))(args)


def _language(text: str) -> str:
    code = i18n.best_language([text])
    if not text.lower().startswith(code):
        raise argparse.ArgumentTypeError(f"expected one of {', '.join(i18n.LANGUAGES)}")
    return code


def _build_parser(chosen: str) -> Parser:
    parser = Parser(
        prog="uttt",
        usage="uttt [FILE] | uttt COMMAND ...",
        description="Ultimate Tic-Tac-Toe. With no command, opens the start screen, or FILE.",
    )
    parser.add_argument("--version", action="version", version=f"uttt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="uttt")

    def window_command(name: str, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("--language", type=_language, metavar="CODE")
        command.add_argument("--theme", choices=("light", "dark", "system"))
        command.set_defaults(run=_open_window)
        return command

    start = window_command("open", "open the start screen or a game file (the default)")
    start.add_argument("file", nargs="?", metavar="FILE")

    play = window_command("play", "start a game at once, with the saved options")
    play.add_argument("--opponent", choices=["human", "auto", *(level.value for level in Level)])
    play.add_argument("--side", type=str.lower, choices=("x", "o"))
    play.add_argument("--resume", action="store_true", help="continue the newest unfinished game")

    host = window_command("host", "host a game online, or on the same network")
    host.add_argument("--online", action="store_true", help="play as X, and print an invitation")
    host.add_argument("--relay", metavar="URL", help="the ntfy server for --online")
    host.add_argument("--address", metavar="A", help="listen on this address alone")
    host.add_argument("--port", type=whole_number(0, 65535), metavar="P")
    host.add_argument("--code", metavar="C", help="the join code (default: a random one)")

    join = window_command("join", "join a game online, or on the same network")
    join.add_argument("address", metavar="INVITATION|HOST:PORT")
    # An invitation that was typed with spaces.
    join.add_argument("more", nargs="*", help=argparse.SUPPRESS)
    join.add_argument("--code", metavar="C", help="the join code, with HOST:PORT")

    for name, summary in (
        ("show", "draw a game's final position as text"),
        ("review", "grade the moves of a game"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("file", metavar="FILE", help="a game file, or - for standard input")
        command.add_argument("--json", action="store_true")
        for option, meaning in (
            ("--game", "which game, if the file holds several"),
            ("--reading", "which reading, if the moves can be read in several ways"),
        ):
            command.add_argument(option, type=whole_number(1, 10**9), metavar="N", help=meaning)
        command.set_defaults(run=_run_text_command)

    for name, summary in (
        ("backup", "write all games, ratings, puzzles and options to one zip file"),
        ("restore", "add what is in such a file to what is here"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("file", metavar="FILE")
        command.set_defaults(run=_run_home_command)

    summary = "add the games in files and folders to Games, unless they are there already"
    taking = commands.add_parser("import", help=summary, description=summary)
    meaning = "a file of games in any notation that the app reads, or a folder of such files"
    taking.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=meaning)
    taking.set_defaults(run=_run_home_command)

    summary = "list what was played after these moves in Games, and how it went"
    explore = commands.add_parser("explore", help=summary, description=summary)
    explore.add_argument("moves", nargs="*", metavar="MOVE", help="board-cell, such as 5-3")
    explore.add_argument("--json", action="store_true")
    explore.add_argument("--player", metavar="NAME", help="only this player's games")
    explore.add_argument("--side", type=str.lower, choices=("x", "o"), help="with --player")
    explore.add_argument("--rules", nargs="+", choices=list(DRAW_RULES), default=[])
    explore.set_defaults(run=_run_home_command)

    players = commands.add_parser("players", help="list, rename or merge the players")
    players.add_argument("--json", action="store_true")
    players.set_defaults(run=_run_home_command)
    changes = players.add_subparsers(dest="change", metavar="rename|merge")
    for name, summary, words in (
        ("rename", "give a player another name", ("OLD", "NEW")),
        ("merge", "add all that one player has to another", ("FROM", "INTO")),
    ):
        command = changes.add_parser(name, help=summary, description=summary)
        command.add_argument("player", metavar=words[0])
        command.add_argument("other", metavar=words[1])

    engine = commands.add_parser("engine", help="speak UGI on standard input and output")
    engine.set_defaults(run=_run_text_command)
    lab = commands.add_parser("lab", help="tools for engine work")
    if chosen == "lab":
        from uttt_qt.lab.commands import add_lab_commands

        add_lab_commands(lab)
    return parser


def _take_options(words: list[str], names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Split off these options and their values, wherever they stand."""
    taken: list[str] = []
    rest: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word in names:
            taken += [word, next(remaining, "")]
        else:
            (taken if word.partition("=")[0] in names else rest).append(word)
    return taken, rest


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    qt_arguments, rest = _take_options(list(words), _QT_OPTIONS)
    window_options, rest = _take_options(rest, _WINDOW_OPTIONS)
    if not rest or rest[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        rest.insert(0, "open")
    parser = _build_parser(rest[0])
    args = parser.parse_args([rest[0], *window_options, *rest[1:]])
    args.qt_arguments = qt_arguments
    return args


def main(words: Sequence[str] | None = None) -> int:
    args = parse_arguments(sys.argv[1:] if words is None else words)
    # The search is one thread; a BLAS pool would only add memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # On Windows a pipe would otherwise be read in the system's code page.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return int(args.run(args) or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UtttError, OSError) as error:
        print(f"uttt: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
