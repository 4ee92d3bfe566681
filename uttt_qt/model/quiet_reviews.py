"""Reviews a player's finished games in the background, for their accuracy and their mistakes."""

import contextlib
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject

from uttt_qt.coach.review import Finding, accuracy, review_game
from uttt_qt.errors import UtttError
from uttt_qt.play.jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.rules import Record
from uttt_qt.storage.helped import RATING_TAG
from uttt_qt.storage.lineup import Lineup
from uttt_qt.storage.practice import PracticeBook
from uttt_qt.storage.reviews import load_review, save_review

# Games that were left unreviewed, as by closing the window at once, are caught up this far back.
_LATEST = 10
# Almost any opening move is accurate, so a game of fewer events says nothing about a player.
SHORTEST_GAME = 20


class QuietReviews(QObject):
    def __init__(self, services: Services, book: PracticeBook, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._history, self._book = services.library, services.history, book
        self._job = JobSlot(services.engine, self._pass_over, lengthy=True)
        self._waiting: list[tuple[str, str, Path]] = []
        self._is_held = False

    def catch_up(self, player: str) -> None:
        reviewed = self._history.accuracies(player)
        for result in islice(self._history.latest_first(player), _LATEST):
            game = (player.casefold(), result.game, self._library.folder / result.file)
            if result.game not in reviewed and game not in self._waiting:
                self._waiting.append(game)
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
            _player, name, path = self._waiting[0]
            with contextlib.suppress(UtttError):
                record = self._library.read(path)
                if record.game.outcome and record.tags.get(RATING_TAG) == name:
                    self._review(path, record)
                    return
            self._waiting.pop(0)

    def _review(self, path: Path, record: Record) -> None:
        game, stored = record.game, load_review(path, record.game)

        def finish(findings: list[Finding]) -> None:
            if not stored and path.exists():
                save_review(path, game, findings)
            player, name, _path = self._waiting.pop(0)
            mark = Lineup.from_tags(record.tags).first_mark
            self._book.keep_mistakes(player, path, game, mark, findings)
            is_telling = len(game.steps) >= SHORTEST_GAME
            self._history.note_accuracy(
                player, name, accuracy(findings, mark) if is_telling else None
            )
            self._go_on()

        self._job.start(
            lambda engine, stop, _report: stored or list(review_game(engine, game, stop)), finish
        )
