"""Enters a game in its players' history: when it ends, or when it is left for another."""

from itertools import islice
from pathlib import Path

from uttt_qt.engine.levels import Level
from uttt_qt.i18n import _
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.play.notices import Notices
from uttt_qt.play.services import Services
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.level_ratings import even_match
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.rating_rules import loser_by_leaving, results_of
from uttt_qt.players.ratings import GameResult, form
from uttt_qt.rules import Mark, Record

_LOSING_RUN = 3
# Each new game enters the one that was left for it, so there is no need to look far back.
_LATEST_UNFINISHED = 5


def enter_as_left(services: Services, path: Path, record: Record) -> str:
    """Returns the name of whoever has now lost this unfinished game, if anybody has."""
    history, game = services.history, record.tags.get(RATING_TAG)
    lineup = services.players.people.current(Lineup.from_tags(record.tags))
    loser = loser_by_leaving(record, lineup) if game and not record.game.outcome else None
    if not (game and loser) or history.result(lineup.first.key, game):
        return ""
    results = results_of(record, path.name, lineup, loser.other, history.results)
    for result in results:
        history.record(result)
    return lineup.shown_names[loser] if results else ""


class Rater:
    def __init__(self, current: CurrentGame, services: Services, notices: Notices) -> None:
        self._current, self._services, self._notices = current, services, notices
        self._history = services.history
        # Of the people who played, once the game is over.
        self.results: dict[Mark, GameResult] = {}
        self.is_first_win = False
        self._model, self._was_over = current.model, True
        current.events.listen(self._hear)

    @property
    def result(self) -> GameResult | None:
        """The first player's."""
        return self.results.get(self._current.lineup.first_mark)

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
        lineup, result, players = self._current.lineup, self.result, self._services.players
        level, player = lineup.second.level, players.people.get(lineup.first.key)
        if not (level and result and player and player == self._services.player):
            return None
        even = even_match(form(self._history.results(player.id)))
        if players.level_of(player) is None:
            return None if even is level else even
        is_earned = result.points == 1 and result.change is not None
        return level.above if is_earned and even.number > level.number else None

    def stop(self) -> None:
        self._model.events.ignore(self._record)

    def _follow(self) -> None:
        """A game that was over before it was opened is only being looked at."""
        self.stop()
        model = self._model = self._current.model
        self._was_over = model.tree.game.outcome is not None
        # The result goes to disk before the game does, so that a crash between them loses neither.
        model.events.listen(self._record, is_first=True)
        if model.is_rating_at_stake and not model.tree.size:
            self._enter_left_games()

    def _enter_left_games(self) -> None:
        services, lineup = self._services, self._current.lineup
        for mark in lineup.local_marks:
            games = services.library.unfinished(services.players.ids_of(lineup.seat(mark).key))
            for stored in list(islice(games, _LATEST_UNFINISHED)):
                if name := enter_as_left(services, *stored):
                    self._tell_of_loss(name)

    def _tell_of_loss(self, name: str) -> None:
        self._notices.tell(
            lambda: _(
                "A game was left unfinished. It counts as lost for {name} until it is played to "
                "its end.",
                name=name,
            )
        )

    def _record(self, event: GameEvent) -> None:
        model, path = self._model, self._current.document.path
        is_ending = isinstance(event, Played | Rewritten) and not self._was_over
        if is_ending and (outcome := model.game.outcome):
            record, history = Record(model.game, model.tags), self._history
            for result in results_of(
                record, path.name, model.lineup, outcome.winner, history.results
            ):
                history.record(result)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began):
            self._follow()
        if not isinstance(event, Began | Played | Rewritten):
            return
        lineup, game = self._current.lineup, self._current.model.tags.get(RATING_TAG)
        self.results, self.is_first_win = {}, False
        for mark in lineup.local_marks if self._current.game.outcome else ():
            if game and (found := self._history.result(lineup.seat(mark).key, game)):
                self.results[mark] = found
        if (result := self.result) and result.level and result.points == 1:
            results = self._history.results(lineup.first.key)
            wins = (each.game for each in results if (each.level, each.points) == (result.level, 1))
            self.is_first_win = all(won == game for won in wins)
