"""Sets up a new game: its pair, their sides, rules and clocks, and any head start."""

import datetime
import random
from dataclasses import replace

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent, PairOptions
from uttt_qt.play.roster import Roster
from uttt_qt.players.handicaps import HEAD_START_TAG, HeadStart, head_start
from uttt_qt.players.helped import HELPED_TAG, Help, new_rating_tag
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.players.lineup import Lineup, Seat, computer_seat, human_seat
from uttt_qt.players.scores import new_id_tag
from uttt_qt.rules import Game, Mark, Position, Record
from uttt_qt.rules.time_control import clock_tags
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.results import History


def date_tag() -> dict[str, str]:
    return {"Date": datetime.date.today().strftime("%Y.%m.%d")}


class NewGames:
    def __init__(
        self, roster: Roster, players: PlayerStore, history: History, rng: random.Random
    ) -> None:
        self._roster, self._players, self._history, self._rng = roster, players, history, rng

    def pair(self, opponent: Opponent | Level | Seat) -> Lineup:
        """The seated player, as X, against a level, another engine or a kind of opponent."""
        if isinstance(opponent, Seat):
            second = opponent
        elif opponent is Opponent.HUMAN:
            second = self._players.seated("player2").seat
        elif opponent is Opponent.NETWORK:
            second = human_seat("", 2, is_remote=True)
        else:
            second = computer_seat(
                self._roster.level if opponent is Opponent.COMPUTER else opponent
            )
        return Lineup(self._roster.player.seat, second)

    def lineup(self, opponent: Opponent | Level | Seat, first_mark: Mark | None = None) -> Lineup:
        """With the marks as that pair has chosen."""
        starter = self._players.options_of(pair := self.pair(opponent)).starter
        return replace(pair, first_mark=first_mark or starter.first_players_mark(self._rng))

    def rating_of(self, seat: Seat) -> float:
        return level_rating(seat.level) if seat.level else self._history.rating(seat.key).value

    def head_start(self, lineup: Lineup, options: PairOptions) -> HeadStart | None:
        if not options.even_it_out or lineup.second.is_outside_engine:
            return None
        # A friend's rating is not known here, so they are taken for an equal.
        other = lineup.first if lineup.second.is_friend else lineup.second
        first, second = map(self.rating_of, (lineup.first, other))
        return head_start(first, second, options.head_start)

    def record(
        self, lineup: Lineup, start: Position | None = None, options: PairOptions | None = None
    ) -> Record:
        """From a position of the caller's, or else by the options, which are usually the pair's.

        Whoever gets a head start has X, whatever the lineup says.
        """
        options, tags = options or self._players.options_of(lineup), date_tag() | new_id_tag()
        if start:
            tags |= {HELPED_TAG: Help.POSITION.value} if lineup.second.opponent else {}
            return Record(Game(start), lineup.to_tags() | tags)
        start = Position(rules=options.rules)
        if given := self.head_start(lineup, options):
            lineup = replace(lineup, first_mark=Mark.X if given.place > 0 else Mark.O)
            start, tags[HEAD_START_TAG] = given.handicap.start(options.rules), str(given.points)
        # Nobody knows how strong another engine is.
        tags |= {} if lineup.second.is_outside_engine else new_rating_tag()
        tags |= clock_tags(options.clocks(lineup.first_mark))
        return Record(Game(start), lineup.to_tags() | tags)
