"""The friends whom the app remembers, and the games with them."""

from pathlib import Path
from typing import NamedTuple

from uttt_qt.net.games import OnlineGames
from uttt_qt.net.summary import OnlineSummary, Status
from uttt_qt.play.scoreboard import series_by_pairing
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import Tally


class FriendRow(NamedTuple):
    """A game or an invitation that goes on, or else a friend who can be challenged."""

    summary: OnlineSummary
    score: Tally
    is_idle: bool


class Friends:
    def __init__(self, services: Services, online: OnlineGames) -> None:
        self._services, self._online = services, online

    @property
    def rows(self) -> list[FriendRow]:
        """Everybody's games, the most pressing first, and then the seated player's friends."""
        summaries = self._online.summaries
        own = self._services.players.ids_of(self._services.player.id)
        games = [each for each in summaries if each.is_live or self._is_unfinished(each)]
        busy = {each.state.friend for each in games}
        others = (each.state for each in summaries if each.state.friend not in busy)
        idle = dict.fromkeys(
            state.friend for state in others if self._online.player_of(state) in own
        )
        return [self._row(each, is_idle=False) for each in games] + [
            self._row(each, is_idle=True) for each in map(self.session_with, idle) if each
        ]

    def session_with(self, key: str) -> OnlineSummary | None:
        """A game that goes on comes first. Of the others, both friends pick the same."""
        return max(
            self._sessions_with(key),
            key=lambda it: (
                it.status is not Status.OVER,
                bool(it.state.relay),
                it.state.day,
                it.state.topic,
            ),
            default=None,
        )

    def remove(self, key: str) -> None:
        """Unfinished games are resigned, and all games are kept."""
        for each in self._sessions_with(key):
            with self._online.holding(each.state.topic, each.path) as session:
                assert session.protocol
                session.protocol.leave()

    def has_unfinished_game(self, key: str) -> bool:
        return any(map(self._is_unfinished, self._sessions_with(key)))

    def outlast(self, path: Path) -> None:
        """Keep the friend, although the last game with them is about to be deleted."""
        for each in self._online.summaries:
            if each.path == path and not each.state.has_left:
                with self._online.holding(each.state.topic, path) as session:
                    if session.is_over:
                        session.leave_file()

    def _sessions_with(self, key: str) -> list[OnlineSummary]:
        ids = self._services.players.ids_of(key)
        linked = (it for it in self._online.summaries if it.state.is_paired)
        return [
            it
            for it in linked
            if {it.state.friend, it.state.series} & {*ids}
            if not it.state.is_closed
        ]

    @staticmethod
    def _is_unfinished(summary: OnlineSummary) -> bool:
        is_on = summary.status in (Status.YOUR_MOVE, Status.THEIR_MOVE, Status.ASKED)
        return is_on and not summary.state.is_closed

    def _row(self, summary: OnlineSummary, is_idle: bool) -> FriendRow:
        services = self._services
        series = series_by_pairing(
            services, Lineup(services.player.seat, summary.state.friends_seat)
        )
        return FriendRow(summary, services.library.pair_tally(series.values()), is_idle)
