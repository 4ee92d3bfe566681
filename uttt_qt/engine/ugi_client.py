"""Speaks UGI to another program, which may hang, crash or talk nonsense at any time."""

import contextlib
import queue
import re
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from uttt_qt.engine.limits import StopFlag
from uttt_qt.errors import IllegalMoveError, UgiError, UtttError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules import Game, Move, Position, Rules, format_position, parse_event

RULE_OPTIONS = {"MostBoards": "most_boards", "ClearBoard": "clear_board", "ClearAll": "clear_all"}
_POLL_SECONDS, _PARTING_SECONDS = 0.02, 1
_LONGEST_LINE, _MOST_UNREAD = 1 << 14, 1000
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Info(NamedTuple):
    """A line that a program reports. `score` is in its own units, for the side to move."""

    rank: int
    depth: int
    score: int | None
    is_mate: bool
    moves: tuple[Move, ...]


def rule_options(rules: Rules) -> dict[str, str]:
    return {name: str(getattr(rules, field)).lower() for name, field in RULE_OPTIONS.items()}


def _number(name: str, line: str) -> int | None:
    found = re.search(rf"\b{name} (-?[0-9]{{1,15}})\b", line)
    return int(found[1]) if found else None


def _legal_part(position: Position, words: Sequence[str]) -> tuple[Move, ...]:
    moves = []
    with contextlib.suppress(UtttError):
        for move in map(parse_event, words):
            if not isinstance(move, Move):
                break
            position = position.play(move)
            moves.append(move)
    return tuple(moves)


class UgiClient:
    """After any UgiError the program has been ended. `nodes` counts its last search."""

    def __init__(self, command: Sequence[str], name: str, folder: Path | None = None) -> None:
        self.name, self.stated_name, self.nodes, self.is_running = name, "", 0, True
        self.options: set[str] = set()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=folder,
                encoding="utf-8",
                errors="replace",
                creationflags=_NO_CONSOLE,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UgiError(_("Cannot start {name}: {cause}", name=name, cause=cause)) from error
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_UNREAD)
        threading.Thread(target=self._read, daemon=True).start()

    def greet(self, seconds: float, stop: StopFlag | None = None) -> None:
        def note(line: str) -> None:
            if found := re.match(r"id name (.+)", line):
                self.stated_name = found[1].strip()
            elif found := re.match(r"option name (\S+)", line):
                self.options.add(found[1])

        self._ask("ugi", "ugiok", seconds, stop, note)

    def new_game(
        self, options: Mapping[str, str], seconds: float, stop: StopFlag | None = None
    ) -> None:
        for name, value in options.items():
            self._send(f"setoption name {name} value {value}")
        self._send("uginewgame")
        self._ask("isready", "readyok", seconds, stop)

    def choose(
        self,
        game: Game,
        limit: str,
        seconds: float,
        stop: StopFlag | None = None,
        on_info: Callable[[Info], None] | None = None,
    ) -> Move:
        """`limit` is what follows `go`. The answer must come within `seconds`."""

        def note(line: str) -> None:
            facts, _pv, words = line.partition(" pv ")
            if not re.match(r"info (?!string)", line):
                return
            self.nodes = _number("nodes", facts) or self.nodes
            if on_info and (moves := _legal_part(game.position, words.split())):
                rank, depth = _number("multipv", facts) or 1, _number("depth", facts) or 0
                mate = _number("mate", facts)
                on_info(Info(rank, depth, mate or _number("cp", facts), bool(mate), moves))

        # Few programs would know a time-out, or what it costs.
        if game.start.is_the_start and not any(step.penalty for step in game.steps):
            moves = ["moves", *map(str, game.events)] if game.steps else []
            self._send(" ".join(["position startpos", *moves]))
        else:
            self._send(f"position fen {format_position(game.position)}")
        words = self._ask(f"go {limit}".strip(), "bestmove", seconds, stop, note).split()
        word = excerpt("".join(words[1:2]))
        try:
            if not isinstance(move := parse_event(word), Move):
                raise IllegalMoveError(_("There is no such cell."))
            game.position.check(move)
        except UtttError as error:
            said = _("{name} played an illegal move: {move}.", name=self.name, move=word)
            raise self._failure(f"{said} {error}") from error
        return move

    def close(self) -> None:
        if self.is_running:
            self._send("quit")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_PARTING_SECONDS)
            self._kill()

    def _kill(self) -> None:
        self.is_running = False
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _failure(self, message: str) -> UgiError:
        self._kill()
        return UgiError(message)

    def _read(self) -> None:
        """A program that floods its output is held up, rather than fill the memory."""
        assert self._process.stdout
        with self._process.stdout as output:
            while self.is_running:
                line = output.readline(_LONGEST_LINE)
                while self.is_running:
                    with contextlib.suppress(queue.Full):
                        self._lines.put(line or None, timeout=_PARTING_SECONDS)
                        break
                if not line:
                    return

    def _send(self, line: str) -> None:
        # A program that has died is reported by the read that follows.
        with contextlib.suppress(OSError):
            print(line, file=self._process.stdin, flush=True)

    def _ask(
        self,
        command: str,
        answer: str,
        seconds: float,
        stop: StopFlag | None,
        note: Callable[[str], None] | None = None,
    ) -> str:
        self._send(command)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if stop and stop.is_set:
                self._send("stop")
                deadline, stop = min(deadline, time.monotonic() + _PARTING_SECONDS), None
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if line is None:
                raise self._failure(
                    _(
                        "{name} ended without answering “{command}”.",
                        name=self.name,
                        command=command,
                    )
                )
            if line.split()[:1] == [answer]:
                return line
            if note:
                note(line.strip())
        raise self._failure(
            _("{name} did not answer “{command}”, and was ended.", name=self.name, command=command)
        )
