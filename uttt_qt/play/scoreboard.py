"""Keeps the score between a live game's players."""

from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.events import Began, Forked, GameEvent, Updated
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.pairs import pairing_of, series_of, under_every_id
from uttt_qt.players.scores import (
    ID_TAG,
    SERIES_TAG,
    SHOTS_FROM_TAG,
    Tally,
    game_tally,
    is_practice,
    new_id_tag,
)
from uttt_qt.rules import Mark, Record

Series = dict[str, tuple[str, str]]


def series_by_pairing(services: Services, lineup: Lineup) -> Series:
    """All that makes up a pair's score, today's first."""
    settings = services.settings
    owners = settings.values.owners
    lineups = under_every_id(lineup, services.players.people)
    pairings = {pairing_of(each, owners): each for each in lineups}
    return {
        pairing: series_of(pairing, settings.resets_of(pairing), each, owners)
        for pairing, each in pairings.items()
    }


class Scoreboard:
    def __init__(self, current: CurrentGame, services: Services) -> None:
        self._current, self._services = current, services
        self._series: Series = {}
        self._earlier = Tally()
        current.events.listen(self._hear)

    @property
    def series(self) -> str:
        return next((own for own, _swapped in self._series.values()), "")

    @property
    def tally(self) -> Tally:
        model = self._current.model
        if not self._is_counted:
            return self._earlier
        return self._earlier + game_tally(Record(model.tree.game, model.lineup.put_in(model.tags)))

    @property
    def _is_counted(self) -> bool:
        series = self._current.model.tags.get(SERIES_TAG)
        return any(series == own for own, _swapped in self._series.values())

    def reset(self) -> None:
        for pairing in self._series:
            self._services.settings.reset_score(pairing)
        self._join()

    def recount(self) -> None:
        current = self._current
        self._earlier = self._services.library.pair_tally(
            self._series.values(), current.document.path
        )
        current.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began):
            self._join()
        elif isinstance(event, Forked):
            self.recount()

    def _join(self) -> None:
        """An unfinished game counts from now on. One set up from a position never counts."""
        current = self._current
        model, game = current.model, current.game
        self._series = series_by_pairing(self._services, current.lineup)
        counts = not is_practice(Record(game, model.tags))
        if counts and not game.outcome and not self._is_counted:
            tags = {SERIES_TAG: self.series} | ({} if ID_TAG in model.tags else new_id_tag())
            if any(game.shots(mark) for mark in Mark):
                tags[SHOTS_FROM_TAG] = str(len(game.steps))
            model.set_tags(tags)
        self.recount()
