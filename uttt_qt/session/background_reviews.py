"""Reviews games in the background: a player's latest ones, and any that were chosen."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from uttt_qt.coach.review import Finding, accuracy, review_game
from uttt_qt.errors import UtttError
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Mark, Record
from uttt_qt.storage.index_row import FileState, state_of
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
    # One of the chosen games is done.
    progressed = Signal()

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._history = services.library, services.history
        self._store = services.practice
        self._job = JobSlot(services.engine, self._pass_over, lengthy=True)
        self._players = services.players
        self._waiting: list[_Due | Path] = []
        # The games that were last chosen, and who plays how often in those that are done.
        self.chosen: set[Path] = set()
        self.people = Counter[str]()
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

    def take_over(self, path: Path) -> None:
        """Its review is new, or a deeper search has changed it, so the players' records follow."""
        with contextlib.suppress(UtttError):
            tags = self._library.read(path).tags
            game, lineup = tags.get(RATING_TAG, ""), Lineup.from_tags(tags)
            players = (lineup.seat(mark).key for mark in lineup.local_marks)
            self._waiting += [
                _Due(player, game, path.name, is_new=True)
                for player in players
                if game and self._history.result(player, game)
            ]
            self._go_on()

    @property
    def left(self) -> int:
        """Of the chosen games."""
        return sum(isinstance(each, Path) for each in self._waiting)

    def choose(self, paths: Sequence[Path]) -> None:
        if not self.left:
            self.chosen, self.people = set(), Counter()
        self._waiting += [path for path in paths if path not in self.chosen]
        self.chosen.update(paths)
        self._go_on()
        self.progressed.emit()

    def drop_chosen(self) -> None:
        """The reviews that are done stay."""
        self._job.cancel()
        self._waiting = [each for each in self._waiting if not isinstance(each, Path)]
        self.chosen = set()
        self._go_on()
        self.progressed.emit()

    def hold(self, is_held: bool) -> None:
        """A review that the player asked for goes first, and may be the very same."""
        if is_held != self._is_held:
            self._is_held = is_held
            self._job.cancel()
            self._go_on()

    def _pass_over(self, _error: Exception | None) -> None:
        self._go_on_after(self._waiting.pop(0))

    def _go_on_after(self, done: _Due | Path) -> None:
        self._go_on()
        if isinstance(done, Path):
            self.progressed.emit()

    def _go_on(self) -> None:
        if not self._waiting or self._is_held or self._job.is_busy:
            return
        due = self._waiting[0]
        path = due if isinstance(due, Path) else self._library.folder / due.file
        with contextlib.suppress(UtttError):
            if _may_be_reviewed(due, path, record := self._library.read(path)):
                self._review(due, path, record)
                return
        # Through the engine's queue, so that a long row of these does not hold up the window.
        self._job.start(lambda *_unused: None, self._pass_over)

    def _review(self, due: _Due | Path, path: Path, record: Record) -> None:
        game, stored = record.game, load_review(path, record.game)
        lineup = Lineup.from_tags(record.tags)

        def finish(findings: list[Finding]) -> None:
            self._waiting.pop(0)
            if not stored:
                self._library.keep_review(path, game, findings)
            if isinstance(due, Path):
                for mark in Mark:
                    key = lineup.seat(mark).player
                    self.people.update([key] * bool(key))
                    if player := self._players.people.get(key):
                        self._store.keep_mistakes(player.id, path, game, mark, findings)
            else:
                mark = lineup.marks[lineup.second.player in self._players.ids_of(due.player)]
                if due.is_new:
                    self._store.keep_mistakes(due.player, path, game, mark, findings)
                is_telling = len(game.steps) >= SHORTEST_GAME
                self._history.note_accuracy(
                    due.player, due.game, accuracy(findings, mark) if is_telling else None
                )
            self._go_on_after(due)

        self._job.start(
            lambda engine, stop, _report: stored or list(review_game(engine, game, stop)), finish
        )


def _may_be_reviewed(due: _Due | Path, path: Path, record: Record) -> bool:
    """A game that can still be continued gets no help this way."""
    if isinstance(due, Path):
        return state_of(path, record) in (FileState.FINISHED, FileState.DORMANT)
    return bool(record.game.outcome) and record.tags.get(RATING_TAG) == due.game
