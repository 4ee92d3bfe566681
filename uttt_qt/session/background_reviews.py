"""Reviews a player's finished games in the background, for their accuracy and their mistakes."""

import contextlib
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from uttt_qt.coach.review import Finding, accuracy, review_game
from uttt_qt.errors import UtttError
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Record
from uttt_qt.storage.reviews import load_review

# Games that were left unreviewed, as by closing the window at once, are caught up this far back.
_LATEST = 10
# Almost any opening move is accurate, so a game of fewer events says nothing about a player.
SHORTEST_GAME = 20


class _Due(NamedTuple):
    """Unless it `is_new`, a game was reviewed before, and only its accuracy is made again."""

    player: str
    game: str
    file: str
    is_new: bool


class BackgroundReviews(QObject):
    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._history = services.library, services.history
        self._store, self._ids_of = services.practice, services.players.ids_of
        self._job = JobSlot(services.engine, self._pass_over, lengthy=True)
        self._waiting: list[_Due] = []
        self._is_held = False

    def catch_up(self, player: str) -> None:
        """The latest games go before any others, but for the one that is under review."""
        history = self._history
        reviewed, outdated = history.accuracies(player), history.with_old_accuracy(player)
        outdated -= reviewed.keys()
        results = islice(reversed(history.results(player)), None if outdated else _LATEST)
        due = [
            _Due(player.casefold(), result.game, result.file, is_new=result.game not in outdated)
            for place, result in enumerate(results)
            if result.game in outdated or (place < _LATEST and result.game not in reviewed)
        ]
        running = self._waiting[: self._job.is_busy]
        self._waiting = list(dict.fromkeys([*running, *due, *self._waiting]))
        self._go_on()

    def hold(self, is_held: bool) -> None:
        """A review that the player asked for goes first, and may be the very same."""
        if is_held != self._is_held:
            self._is_held = is_held
            self._job.cancel()
            self._go_on()

    def _pass_over(self, _error: Exception) -> None:
        self._waiting.pop(0)
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and not (self._is_held or self._job.is_busy):
            name, path = self._waiting[0].game, self._library.folder / self._waiting[0].file
            with contextlib.suppress(UtttError):
                record = self._library.read(path)
                if record.game.outcome and record.tags.get(RATING_TAG) == name:
                    self._review(path, record)
                    return
            self._waiting.pop(0)

    def _review(self, path: Path, record: Record) -> None:
        game, stored = record.game, load_review(path, record.game)

        def finish(findings: list[Finding]) -> None:
            if not stored:
                self._library.keep_review(path, game, findings)
            player, name, _file, is_new = self._waiting.pop(0)
            lineup = Lineup.from_tags(record.tags)
            is_second = lineup.second.player in self._ids_of(player)
            mark = lineup.marks[is_second]
            if is_new:
                self._store.keep_mistakes(player, path, game, mark, findings)
            is_telling = len(game.steps) >= SHORTEST_GAME
            self._history.note_accuracy(
                player, name, accuracy(findings, mark) if is_telling else None
            )
            self._go_on()

        self._job.start(
            lambda engine, stop, _report: stored or list(review_game(engine, game, stop)), finish
        )
