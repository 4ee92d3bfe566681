"""The Universal Game Interface, on a pair of text streams."""

import queue
import random
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from uttt_qt import __version__
from uttt_qt.engine import book
from uttt_qt.engine.budget import time_for_move
from uttt_qt.engine.jobs import Jobs
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Report
from uttt_qt.engine.threads import MOST_THREADS, start_thread
from uttt_qt.engine.ugi_client import RULE_OPTIONS
from uttt_qt.errors import UtttError, excerpt
from uttt_qt.rules import (
    Event,
    Game,
    Mark,
    Penalty,
    Position,
    Rules,
    format_position,
    parse_event,
    parse_position,
)

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

_DEFAULT_HASH, _MOST_HASH = 16, 4096
_MOST_SEED = 2**31 - 1
_MOST_PERFT = 12
_GO_AMOUNTS = ("movetime", "nodes", "depth", "p1time", "p2time", "p1inc", "p2inc", "movestogo")
# Milliseconds of a move time that are kept back for reading the command and writing the answer.
_OVERHEAD = 0.5
# A script sends these without waiting, so a job that other commands wait for gets some seconds.
_PATIENCE = {"stop": 0.25, "quit": 2}


def _number(text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or not least <= int(text) <= most:
        raise UtttError(f"expected a whole number from {least} to {most}, not '{excerpt(text)}'")
    return int(text)


def _one_of(text: str, choices: Iterable[str]) -> str:
    names = list(choices)
    for name in names:
        if name.lower() == text.lower():
            return name
    raise UtttError(f"expected one of {', '.join(names)}, not '{excerpt(text)}'")


def _play_tokens(game: Game, tokens: list[str]) -> Game:
    last_drawn = ""

    def events() -> Iterator[Event]:
        nonlocal last_drawn
        for token in tokens:
            last_drawn = token
            yield parse_event(token)

    try:
        return game.play_all(events())
    except UtttError as error:
        raise UtttError(f"{excerpt(last_drawn)}: {error}") from error


def _info(report: Report) -> str:
    best = report.best
    if best.score.wins_in or best.score.loses_in:
        score = f"mate {best.score.wins_in or -(best.score.loses_in or 0)}"
    else:
        score = f"cp {best.score.value}"
    line = " ".join(map(str, (best.move, *best.continuation)))
    effort = f"nodes {report.nodes} time {round(report.seconds * 1000)}"
    return f"info depth {report.depth} score {score} {effort} pv {line}"


class UgiServer:
    """The caller's thread only reads. A second handles the commands, and a third searches."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._game = Game()
        self._setup: list[str] = ["startpos"]
        self._level, self._hash, self._seed = Level.MASTER, _DEFAULT_HASH, 0
        self._rng, self._threads = random.Random(), 1
        self._loaded: Engine | None = None
        self._loaded_hash = _DEFAULT_HASH
        self._errors: list[BaseException] = []
        self._jobs = Jobs(self._errors.append)
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._identify,
            "isready": self._ready,
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._halt,
            "quit": self._halt,
            "query": self._query,
            "perft": self._perft,
        }

    def run(self, lines: Iterable[str]) -> None:
        waiting: queue.SimpleQueue[list[str]] = queue.SimpleQueue()
        handler = start_thread(lambda: self._handle_all(iter(waiting.get, [])))
        try:
            for line in lines:
                if words := line.lstrip("\ufeff").split():
                    if words[0] in _PATIENCE:
                        self._jobs.expect_halt(_PATIENCE[words[0]])
                    waiting.put(words)
                if words[:1] == ["quit"] or self._errors:
                    break
            waiting.put([])
            while handler.is_alive() and not self._errors:
                handler.join(0.1)  # Without a timeout, Windows would not deliver Ctrl+C.
        finally:
            self._jobs.expect_halt(0)
            waiting.put([])
            handler.join()
        if self._errors:
            raise self._errors[0]

    def _handle_all(self, commands: Iterable[list[str]]) -> None:
        try:
            for command, *words in commands:
                self._handle(command, words)
        except Exception as error:
            self._errors.append(error)
        self._jobs.wait()

    def _handle(self, command: str, words: list[str]) -> None:
        try:
            if command not in self._commands:
                raise UtttError(f"unknown command '{excerpt(command)}'")
            self._commands[command](words)
        except UtttError as error:
            self._say(f"info string {error}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    @property
    def _engine(self) -> "Engine":
        if self._loaded is None:
            from uttt_qt.engine.engine import Engine

            try:
                self._loaded = Engine(self._hash, is_polite=False)
            except MemoryError:
                asked, self._hash = self._hash, self._loaded_hash
                self._say(f"info string no memory for Hash {asked}; it stays at {self._hash}")
                self._loaded = Engine(self._hash, is_polite=False)
            self._loaded_hash = self._hash
            self._loaded.search(Position(), Limits(depth=2))
            for rules in book.RULES:
                book.read_book(book.book_path(rules))
        return self._loaded

    def _identify(self, _words: list[str]) -> None:
        self._say(f"id name uttt-qt {__version__}")
        self._say("id author the uttt-qt project")
        for name in RULE_OPTIONS:
            self._say(f"option name {name} type check default false")
        for name, kind, default in (("Penalty", Penalty, "skip"), ("Level", Level, "master")):
            choices = " ".join(f"var {choice.value}" for choice in kind)
            self._say(f"option name {name} type combo default {default} {choices}")
        self._say(f"option name Hash type spin default {_DEFAULT_HASH} min 1 max {_MOST_HASH}")
        self._say(f"option name Seed type spin default 0 min 0 max {_MOST_SEED}")
        self._say(f"option name Threads type spin default 1 min 1 max {MOST_THREADS}")
        self._say("ugiok")

    def _ready(self, _words: list[str]) -> None:
        if self._engine:
            self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        if len(words) != 4 or words[0] != "name" or words[2] != "value":
            raise UtttError("expected: setoption name NAME value VALUE")
        name, value = (
            _one_of(words[1], [*RULE_OPTIONS, "Penalty", "Level", "Hash", "Seed", "Threads"]),
            words[3],
        )
        if name == "Level":
            self._level = Level(_one_of(value, (level.value for level in Level)))
        elif name == "Hash":
            self._hash, self._loaded = _number(value, 1, _MOST_HASH), None
        elif name == "Threads":
            self._threads = _number(value, 1, MOST_THREADS)
        elif name == "Seed":
            self._seed = _number(value, 0, _MOST_SEED)
            self._rng = random.Random(self._seed or None)
        elif name == "Penalty":
            penalty = Penalty(_one_of(value, (penalty.value for penalty in Penalty)))
            self._change_rules(replace(self._game.rules, penalty=penalty))
        else:
            switch = {RULE_OPTIONS[name]: _one_of(value, ("true", "false")) == "true"}
            self._change_rules(replace(self._game.rules, **switch))  # type: ignore[arg-type]

    def _change_rules(self, rules: Rules) -> None:
        try:
            self._game = self._replay(self._setup, rules)
        except UtttError:
            self._setup, self._game = ["startpos"], Game(Position(rules=rules))
            self._say("info string the position is illegal under the new rules; back to startpos")

    def _new_game(self, _words: list[str]) -> None:
        self._jobs.wait()
        self._set_position(["startpos"])
        if self._loaded:
            self._loaded.forget()

    def _set_position(self, words: list[str]) -> None:
        self._game, self._setup = self._replay(words, self._game.rules), words

    def _replay(self, words: list[str], rules: Rules) -> Game:
        known = len(self._setup)
        if rules == self._game.rules and "moves" in self._setup and words[:known] == self._setup:
            game, tokens = self._game, words[known:]
        else:
            split = words.index("moves") if "moves" in words else len(words)
            if words[:split] == ["startpos"]:
                game = Game(Position(rules=rules))
            elif words[:1] == ["fen"]:
                game = Game(parse_position(" ".join(words[1:split]), rules))
            else:
                raise UtttError("expected: position startpos|fen FEN [moves MOVE ...]")
            tokens = words[split + 1 :]
        return _play_tokens(game, tokens)

    def _limits(self, words: list[str]) -> Limits | None:
        if len(words) % 2:
            raise UtttError("expected: go [infinite | LIMIT NUMBER ...]")
        given = {}
        for word, text in zip(words[::2], words[1::2], strict=True):
            name = _one_of(word, _GO_AMOUNTS)
            # A match runner may report a clock that has already run out.
            least = -(10**9) if name in ("p1time", "p2time") else int(name == "depth")
            given[name] = _number(text, least, 10**18)
        side = "p1" if self._game.position.turn is Mark.X else "p2"
        times = [max(0, given["movetime"] - _OVERHEAD)] if "movetime" in given else []
        if (left := given.get(f"{side}time")) is not None:
            times.append(time_for_move(left, given.get(f"{side}inc", 0), given.get("movestogo")))
        seconds = min(times) / 1000 if times else None
        limits = Limits(seconds=seconds, nodes=given.get("nodes"), depth=given.get("depth"))
        return None if limits == Limits() else limits

    def _go(self, words: list[str]) -> None:
        infinite = words == ["infinite"]
        limits = Limits() if infinite else self._limits(words)
        if self._game.outcome:
            self._jobs.wait()
            self._say("info string the game is over")
            self._say("bestmove none")
            return
        engine, position, level, rng = self._engine, self._game.position, self._level, self._rng
        threads = self._threads

        def show_progress(report: Report) -> None:
            self._say(_info(report))

        def think(stop: StopFlag) -> None:
            report = choose_move(
                engine,
                position,
                level,
                rng,
                stop=stop,
                limits=limits,
                threads=threads,
                on_depth=show_progress,
            )
            self._say(_info(report))
            self._jobs.hold_answer()
            if report.best.score.is_proven_draw:
                self._say("info string proven draw")
            self._say(f"bestmove {report.best.move}")

        self._jobs.start(think, until_stopped=infinite)

    def _perft(self, words: list[str]) -> None:
        depth = _number(" ".join(words), 0, _MOST_PERFT)
        engine, game = self._engine, self._game

        def count(stop: StopFlag) -> None:
            nodes = 0 if game.outcome and depth else engine.perft(game.position, depth, stop)
            self._say("info string perft was stopped" if nodes is None else f"nodes {nodes}")

        self._jobs.start(count)
        self._jobs.wait()

    def _halt(self, _words: list[str]) -> None:
        self._jobs.halt()

    def _query(self, words: list[str]) -> None:
        position, outcome = self._game.position, self._game.outcome
        results = {Mark.X: "p1win", Mark.O: "p2win", None: "draw"}
        answers = {
            "p1turn": str(position.turn is Mark.X).lower(),
            "gameover": str(outcome is not None).lower(),
            "result": results[outcome.winner] if outcome else "none",
            "fen": format_position(position),
        }
        self._say(f"response {answers[_one_of(' '.join(words), answers)]}")
