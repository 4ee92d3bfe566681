"""Another engine's view of a position. Its scores are its own, so the coach never uses them."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from uttt_qt.engine.limits import StopFlag
from uttt_qt.engine.ugi_client import Info
from uttt_qt.play.engine_jobs import Callback, JobSlot
from uttt_qt.play.services import Services
from uttt_qt.rules.tree import Node

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine

SECONDS = 5.0
_REPORT_SECONDS, _MOST_LINES = 0.1, 81


class OutsideAnalysis(QObject):
    changed = Signal()
    failed = Signal(object)  # Exception

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._services, self._search = services, JobSlot(services.engine, self.failed.emit)
        self._node: Node | None = None
        self.lines: list[Info] = []

    def cancel(self) -> None:
        self._search.cancel()
        self._node, self.lines = None, []

    def look_at(self, node: Node) -> None:
        if node is self._node:
            return
        self.cancel()
        self._node, program, game = node, self._services.engines.chosen, node.game
        if node.outcome or program is None:
            return

        def work(_engine: "Engine", stop: StopFlag, report: Callback) -> list[Info]:
            lines, reported = dict[int, Info](), 0.0

            def note(info: Info) -> None:
                nonlocal reported
                lines[max(1, min(info.rank, _MOST_LINES))] = info
                if time.monotonic() > reported + _REPORT_SECONDS:
                    reported = time.monotonic()
                    report([lines[rank] for rank in sorted(lines)])

            move = self._services.outside_engine.choose(program, game, SECONDS, stop, note)
            if 1 not in lines or lines[1].moves[0] != move:
                lines[1] = Info(1, 0, None, False, (move,))
            return [lines[rank] for rank in sorted(lines)]

        self._search.start(work, self._show, self._show)

    def _show(self, lines: list[Info]) -> None:
        self.lines = lines
        self.changed.emit()
