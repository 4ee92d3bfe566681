"""Enters a finished game against the computer in its player's history."""

import datetime

from uttt_qt.engine.levels import Level
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.players.helped import RATING_TAG, is_rated
from uttt_qt.players.level_ratings import even_match
from uttt_qt.players.ratings import GameResult
from uttt_qt.rules.terms import points_for
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.results import History

_LOSING_RUN = 3


class Rater:
    def __init__(self, current: CurrentGame, history: History, players: PlayerStore) -> None:
        self._current, self._history, self._players = current, history, players
        self.result: GameResult | None = None
        self.is_first_win = False
        self._model, self._was_over = current.model, True
        current.events.listen(self._hear)

    @property
    def accuracies(self) -> list[float | None]:
        """Empty until the background review is done, and then its one finding."""
        player, result = self._current.lineup.first.key, self.result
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
        current, result = self._current, self.result
        level = current.lineup.second.level
        if not (level and result and result.change is not None):
            return None
        even = even_match(self._history.rating(current.lineup.first.key).value)
        if self._players.level_of(self._players.find(current.lineup.first.name)) is None:
            return None if even is level else even
        return level.above if result.points == 1 and even.number > level.number else None

    def stop(self) -> None:
        self._model.events.ignore(self._record)

    def _follow(self) -> None:
        """A game that was over before it was opened is only being looked at."""
        self.stop()
        self._model = self._current.model
        self._was_over = self._model.tree.game.outcome is not None
        # The result goes to disk before the game does, so that a crash between them loses neither.
        self._model.events.listen(self._record, is_first=True)

    def _record(self, event: GameEvent) -> None:
        model, path = self._model, self._current.document.path
        lineup, outcome, tags = model.lineup, model.game.outcome, model.tags
        is_ending = isinstance(event, Played | Rewritten) and not self._was_over
        if (
            is_ending
            and outcome
            and (level := lineup.second.level)
            and (game := tags.get(RATING_TAG))
        ):
            points = points_for(lineup.first_mark, outcome)
            result = GameResult(game, path.name, datetime.date.today(), level.value, points)
            change = 0 if is_rated(tags) else None
            self._history.record(result._replace(player=lineup.first.key, change=change))

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began):
            self._follow()
        if not isinstance(event, Began | Played | Rewritten):
            return
        current, self.result, self.is_first_win = self._current, None, False
        player, game = current.lineup.first.key, current.model.tags.get(RATING_TAG)
        if current.game.outcome and game:
            self.result = self._history.result(player, game)
        if (result := self.result) and result.points == 1:
            results = self._history.results(player)
            wins = (each.game for each in results if (each.level, each.points) == (result.level, 1))
            self.is_first_win = all(won == game for won in wins)
