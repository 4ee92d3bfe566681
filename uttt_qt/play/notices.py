"""Listens to a table, and holds the one thing that its players should be told at the moment."""

from typing import TYPE_CHECKING

from uttt_qt import wording
from uttt_qt.i18n import Words
from uttt_qt.play.events import Began, GameEvent, Played, Refused, Rewritten, Updated

if TYPE_CHECKING:
    from uttt_qt.play.table import Table


class Notices:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._words: Words | None = None
        table.events.listen(self._hear)

    @property
    def text(self) -> str:
        return self._words() if self._words else ""

    def tell(self, words: Words | None) -> None:
        self._words = words
        self._table.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        match event:
            case Refused(why):
                self._words = why
            case Played():
                self._words = self._describe_recent()
            case Began() | Rewritten():
                self._words = None

    def _describe_recent(self) -> Words:
        steps, lineup = self._table.game.steps, self._table.lineup
        # The computer replies too fast for a notice about the turn before to have been read.
        recent = steps[-2:] if lineup.seat(steps[-1].mover).opponent else steps[-1:]

        def words() -> str:
            notices = (wording.step_notice(s, lineup.seat(s.mover).shown_name) for s in recent)
            return " ".join(filter(None, notices))

        return words
