"""Runs the other engine. Its methods are for the engine's own thread, one job at a time."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QProcess

from uttt_qt.engine.limits import StopFlag
from uttt_qt.errors import UgiError
from uttt_qt.i18n import _
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules import Game, Move, Rules
from uttt_qt.storage.outside_engine import EngineProgram

if TYPE_CHECKING:
    from uttt_qt.engine.ugi_client import Info, UgiClient

# How long a program may take to start, or to answer beyond the time that it was given.
PATIENCE_SECONDS = 10.0
MOVE_SECONDS = 1.0


class OutsideEngine:
    """The program is started when it is first needed, and again after any failure."""

    def __init__(self) -> None:
        self._client: UgiClient | None = None
        self._program: EngineProgram | None = None
        self._rules: Rules | None = None

    def try_out(self, program: EngineProgram, stop: StopFlag) -> EngineProgram:
        """With its name, if it speaks UGI."""
        self.close()
        name = clean_name(self._started(program, stop).stated_name)
        self.close()
        return replace(program, name=name or clean_name(Path(program.path).stem))

    def choose(
        self,
        program: EngineProgram,
        game: Game,
        seconds: float,
        stop: StopFlag,
        on_info: Callable[["Info"], None] | None = None,
    ) -> Move:
        from uttt_qt.engine.ugi_client import rule_options

        client = self._started(program, stop)
        if game.rules != self._rules or len(game.steps) < 2:
            known = {
                n: value for n, value in rule_options(game.rules).items() if n in client.options
            }
            client.new_game(known, PATIENCE_SECONDS, stop)
            self._rules = game.rules
        limit = f"movetime {max(1, round(seconds * 1000))}"
        return client.choose(game, limit, seconds + PATIENCE_SECONDS, stop, on_info)

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = self._rules = None

    def _started(self, program: EngineProgram, stop: StopFlag) -> "UgiClient":
        from uttt_qt.engine.ugi_client import UgiClient

        if self._client and self._client.is_running and program == self._program:
            return self._client
        self.close()
        path = Path(program.path)
        # A bare name would be looked up, and might find another program.
        if not path.is_absolute():
            raise UgiError(_("Choose the program by its whole path."))
        command = [program.path, *QProcess.splitCommand(program.arguments)]
        self._client = UgiClient(command, program.name or path.name, path.parent)
        self._program = program
        self._client.greet(PATIENCE_SECONDS, stop)
        return self._client
