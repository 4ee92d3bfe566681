"""Who can play in a match: any UGI command, our own levels, OpenSpiel's MCTS, or chance."""

import os
import random
import re
import shlex
from typing import Any

from uttt_qt.engine.levels import Level
from uttt_qt.engine.ugi_client import UgiClient, rule_options
from uttt_qt.errors import EngineError
from uttt_qt.rules import Game, Move, Position, Rules
from uttt_qt.system.launcher import own_command

_STARTUP_SECONDS = 180
_GRACE_SECONDS = 30


class Contestant:
    """Plays at random; subclasses play better. `nodes` counts its last search."""

    def __init__(self, seed: int) -> None:
        self.nodes = 0
        self._rng = random.Random(seed)

    def new_game(self) -> None:
        self.nodes = 0

    def choose(self, game: Game, limit: str) -> Move:
        """`limit` is what follows `go`, such as `movetime 100`."""
        return self._rng.choice(game.position.legal_moves)

    def close(self) -> None:
        """Release whatever it holds."""


class UgiProgram(Contestant):
    def __init__(self, command: list[str], options: dict[str, str]) -> None:
        super().__init__(0)
        self._client = UgiClient(command, " ".join(command))
        self._client.greet(_STARTUP_SECONDS)
        self._client.new_game(options, _STARTUP_SECONDS)

    def new_game(self) -> None:
        self._client.new_game({}, _GRACE_SECONDS)

    def choose(self, game: Game, limit: str) -> Move:
        seconds = _GRACE_SECONDS + _amount(limit, "movetime") / 1000 + _amount(limit, "nodes") / 1e4
        move = self._client.choose(game, limit, seconds)
        self.nodes = self._client.nodes
        return move

    def close(self) -> None:
        self._client.close()


class OpenSpielMcts(Contestant):
    """Random roll-outs with a solver, for a number of simulations or else for the move time."""

    def __init__(self, seed: int, simulations: int | None) -> None:
        super().__init__(seed)
        try:
            import pyspiel
        except ImportError as error:
            raise EngineError("This opponent needs the open-spiel package.") from error
        self._spiel, self._simulations = pyspiel, simulations
        self._game = pyspiel.load_game("ultimate_tic_tac_toe")

    def choose(self, game: Game, limit: str) -> Move:
        state = self._game.new_initial_state()
        for index, event in enumerate(game.events):
            assert isinstance(event, Move)
            for action in spiel_actions(game.position_after(index), event):
                state.apply_action(action)
        node = self._search(state, _amount(limit, "movetime") / 1000 or 1)
        self.nodes = node.explore_count
        node, board = node.best_child(), game.position.required
        if board is not None:
            return Move(board, node.action)
        # A free move is two actions there, board then cell, and one tree holds both.
        if node.children:
            return Move(node.action, node.best_child().action)
        return next(move for move in game.position.legal_moves if move.board == node.action)

    def _search(self, state: Any, seconds: float) -> Any:
        seed = self._rng.getrandbits(30)
        bot = self._spiel.MCTSBot(
            game=self._game,
            evaluator=self._spiel.RandomRolloutEvaluator(1, seed),
            uct_c=2**0.5,
            max_simulations=self._simulations or 10**9,
            max_memory_mb=2000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=-1 if self._simulations else seconds,
        )
        return bot.mcts_search(state)


def spiel_actions(position: Position, move: Move) -> list[int]:
    return [move.board, move.cell] if position.required is None else [move.cell]


def _amount(limit: str, name: str) -> int:
    found = re.search(rf"{name} (\d+)", limit)
    return int(found[1]) if found else 0


def open_contestant(name: str, rules: Rules, seed: int, threads: int = 1) -> Contestant:
    """`name` is a level, `random`, `openspiel`, `openspiel:SIMULATIONS`, or a command line."""
    if name == "random":
        return Contestant(seed)
    if spiel := re.fullmatch(r"openspiel(?::([1-9][0-9]{0,8}))?", name):
        if rules.draw_rules:
            raise EngineError("OpenSpiel plays only the standard rules.")
        return OpenSpielMcts(seed, int(spiel[1]) if spiel[1] else None)
    options = {name: value for name, value in rule_options(rules).items() if value == "true"}
    if threads > 1:
        options["Threads"] = str(threads)
    if name in [level.value for level in Level]:
        return UgiProgram(own_command("engine"), {**options, "Level": name, "Seed": str(seed + 1)})
    try:
        command = [word.strip('"') for word in shlex.split(name, posix=os.name != "nt")]
    except ValueError as error:
        raise EngineError(f"Cannot read the command {name}: {error}") from error
    if not command:
        raise EngineError("An engine's command is empty.")
    return UgiProgram(command, options)
