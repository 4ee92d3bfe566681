"""Listens to a table, and enters a finished game against the computer in its player's history."""

from typing import TYPE_CHECKING

from uttt_qt.ai.levels import Level
from uttt_qt.ai.ratings import even_match
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.rules.terms import points_for
from uttt_qt.storage.helped import RATING_TAG, is_rated
from uttt_qt.storage.history import Result

if TYPE_CHECKING:
    from uttt_qt.play.table import Table

_LOSING_RUN = 3


class Rater:
    def __init__(self, table: "Table") -> None:
        self._table, self._history = table, table.services.history
        self.result: Result | None = None
        self.is_first_win = False
        table.events.listen(self._hear)

    @property
    def accuracies(self) -> list[float | None]:
        """Empty until the quiet review is done, and then its one finding."""
        player, result = self._table.lineup.first.name, self.result
        return list(self._history.accuracies(player, result.game).values()) if result else []

    @property
    def is_struggling(self) -> bool:
        """Whether this was one more loss in a row against the weakest level there is."""
        result = self.result
        if result is None or result.change is None:
            return False
        return result.level == Level.BEGINNER.value and result.rating.run <= -_LOSING_RUN

    @property
    def next_level(self) -> Level | None:
        """Under Match me, whichever is even now. Otherwise the one above, once it is earned."""
        table, result = self._table, self.result
        level = table.lineup.second.level
        if not (level and result and result.change is not None):
            return None
        even = even_match(self._history.rating(table.lineup.first.name).value)
        if table.services.settings.values.level is None:
            return None if even is level else even
        return level.above if result.points == 1 and even.number > level.number else None

    def _hear(self, event: GameEvent) -> None:
        if not isinstance(event, Began | Played | Rewritten):
            return
        table, self.result, self.is_first_win = self._table, None, False
        lineup, outcome, tags = table.lineup, table.game.outcome, table.model.tags
        if outcome and (level := lineup.second.level) and (game := tags.get(RATING_TAG)):
            player, points = lineup.first.name, points_for(lineup.first_mark, outcome)
            self.result = self._history.record(
                player, game, table.sheet.path, level, points, is_helped=not is_rated(tags)
            )
            results = self._history.latest_first(player)
            wins = (each.game for each in results if (each.level, each.points) == (level.value, 1))
            self.is_first_win = points == 1 and all(won == game for won in wins)
