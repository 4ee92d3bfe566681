"""Keeps the score between a live game's players."""

from collections.abc import Callable

from uttt_qt.play.current_game import CurrentGame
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
from uttt_qt.storage.library import Library
from uttt_qt.storage.settings import SettingsStore


class Scoreboard:
    def __init__(
        self,
        current: CurrentGame,
        settings: SettingsStore,
        library: Library,
        pairing: Callable[[], str],
    ) -> None:
        self._current, self._pairing = current, pairing
        self._settings, self._library = settings, library
        self._both_series, self._earlier = ("", ""), Tally()
        current.events.listen(self._hear)

    @property
    def series(self) -> str:
        return self._both_series[0]

    @property
    def tally(self) -> Tally:
        model = self._current.model
        if model.tags.get(SERIES_TAG) != self.series:
            return self._earlier
        return self._earlier + game_tally(
            Record(model.tree.game, model.tags | model.lineup.to_tags())
        )

    def reset(self) -> None:
        self._settings.reset_score(self._pairing())
        self._join()

    def recount(self) -> None:
        current = self._current
        self._earlier = self._library.pair_tally(self._both_series, current.document.path)
        current.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began):
            self._join()
        elif isinstance(event, Forked):
            self.recount()

    def _join(self) -> None:
        """An unfinished game counts from now on. One set up from a position never counts."""
        current, pairing = self._current, self._pairing()
        model, game = current.model, current.game
        store = self._settings
        self._both_series = series_of(
            pairing, store.resets_of(pairing), current.lineup, store.values.owners
        )
        counts = game.start == Position(rules=game.rules) and UNSCORED_TAG not in model.tags
        if counts and not game.outcome and model.tags.get(SERIES_TAG) != self.series:
            tags = {SERIES_TAG: self.series} | ({} if ID_TAG in model.tags else new_id_tag())
            if any(game.shots(mark) for mark in Mark):
                tags[SHOTS_FROM_TAG] = str(len(game.steps))
            model.set_tags(tags)
        self.recount()
