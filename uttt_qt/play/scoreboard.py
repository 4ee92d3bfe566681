"""Listens to a table, and keeps the score between its players."""

from typing import TYPE_CHECKING

from uttt_qt.play.events import Began, Forked, GameEvent, Updated
from uttt_qt.players.pairs import series_of
from uttt_qt.players.scores import (
    ID_TAG,
    SERIES_TAG,
    SHOTS_FROM_TAG,
    UNSCORED_TAG,
    Tally,
    game_tally,
    new_id_tag,
)
from uttt_qt.rules import Mark, Position, Record

if TYPE_CHECKING:
    from uttt_qt.play.live_game import Table


class Scoreboard:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._both_series, self._earlier = ("", ""), Tally()
        table.events.listen(self._hear)

    @property
    def series(self) -> str:
        return self._both_series[0]

    @property
    def tally(self) -> Tally:
        model = self._table.model
        if model.tags.get(SERIES_TAG) != self.series:
            return self._earlier
        return self._earlier + game_tally(
            Record(model.tree.game, model.tags | model.lineup.to_tags())
        )

    def reset(self) -> None:
        self._table.services.settings.reset_score(self._table.referee.pairing)
        self._join()

    def recount(self) -> None:
        table = self._table
        self._earlier = table.services.library.pair_tally(self._both_series, table.sheet.path)
        table.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began):
            self._join()
        elif isinstance(event, Forked):
            self.recount()

    def _join(self) -> None:
        """An unfinished game counts from now on. One set up from a position never counts."""
        table, pairing = self._table, self._table.referee.pairing
        model, game = table.model, table.game
        store = table.services.settings
        self._both_series = series_of(pairing, store.resets_of(pairing), table.lineup, store.values)
        counts = game.start == Position(rules=game.rules) and UNSCORED_TAG not in model.tags
        if counts and not game.outcome and model.tags.get(SERIES_TAG) != self.series:
            tags = {SERIES_TAG: self.series} | ({} if ID_TAG in model.tags else new_id_tag())
            if any(game.shots(mark) for mark in Mark):
                tags[SHOTS_FROM_TAG] = str(len(game.steps))
            model.set_tags(tags)
        self.recount()
