"""What every part of the app shares: settings, stored games, the engine, time and chance."""

import datetime
import random
from dataclasses import replace
from pathlib import Path

from uttt_qt.engine.levels import Level
from uttt_qt.options import Opponent, PairOptions
from uttt_qt.play.clock import TimeSource
from uttt_qt.play.computer import REPLY_PAUSE
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.players.handicaps import HEAD_START_TAG, HeadStart, head_start
from uttt_qt.players.helped import HELPED_TAG, Help, new_rating_tag
from uttt_qt.players.level_ratings import even_match, level_rating
from uttt_qt.players.lineup import Lineup, Seat, computer_seat, human_seat
from uttt_qt.players.people import Player
from uttt_qt.players.ratings import form
from uttt_qt.players.scores import new_id_tag
from uttt_qt.rules import Game, Mark, Position, Record, Rules
from uttt_qt.rules.time_control import clock_tags
from uttt_qt.storage import results
from uttt_qt.storage.library import Library
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.practice import PracticeStore
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.storage.tournaments import TournamentStore
from uttt_qt.system import folders


def date_tag() -> dict[str, str]:
    return {"Date": datetime.date.today().strftime("%Y.%m.%d")}


class Services:
    def __init__(
        self,
        *,
        settings_file: Path | None = None,
        games_folder: Path | None = None,
        engine: EngineService | None = None,
        time: TimeSource | None = None,
        rng: random.Random | None = None,
        reply_pause: float = REPLY_PAUSE,
    ) -> None:
        self.saves = SaveQueue()
        self.settings_file = settings_file or folders.settings_file()
        self.settings = SettingsStore(self.settings_file, self.saves)
        self.library = Library(games_folder or folders.games_folder(), self.saves)
        home = self.library.folder.parent
        self.players = PlayerStore(home, self.saves, self.settings)
        self.history = results.History(home / results.FILE_NAME, self.saves, self.players.ids_of)
        self.practice = PracticeStore(home, self.saves, self.players.ids_of)
        self.tournaments = TournamentStore(home, self.saves)
        self.engine = engine or EngineService()
        self.time, self.rng = time or TimeSource(), rng or random.Random()
        self.reply_pause = reply_pause

    def close(self) -> None:
        self.saves.close()
        self.library.close()
        self.engine.shut_down()

    @property
    def player(self) -> Player:
        """Whoever is playing: the first of two, or the one who plays the computer or a friend."""
        return self.players.seated("player1")

    @property
    def name_for_friends(self) -> str:
        """Without one, the host goes by Player 1 and the guest by Player 2."""
        return "" if self.player.is_nameless else self.player.name

    @property
    def level(self) -> Level:
        """The one that was chosen, or under Match me the one for an even game."""
        player = self.player
        return self.players.level_of(player) or even_match(form(self.history.results(player.id)))

    def everyone(self) -> list[Player]:
        """Hidden players too, but those without a name only once they have played."""
        self.players.adopt({*self.history.player_ids, *self.practice.player_ids})
        return [p for p in self.players.people.everyone if not p.is_nameless or self.has_played(p)]

    def on_show(self) -> list[Player]:
        """Those to choose from."""
        shown = (each for each in self.players.people.everyone if not each.is_hidden)
        return [p for p in shown if not p.is_nameless or p == self.player or self.has_played(p)]

    def has_played(self, player: Player) -> bool:
        ids = self.players.ids_of(player.id)
        return bool(
            self.library.index.has_games_of(ids)
            or self.history.results(player.id)
            or self.practice.record_of(player.id).turn
        )

    def pair(self, opponent: Opponent | Level) -> Lineup:
        """The seated player, as X, against a level or a kind of opponent."""
        if opponent is Opponent.HUMAN:
            second = self.players.seated("player2").seat
        elif opponent is Opponent.NETWORK:
            second = human_seat("", 2, is_remote=True)
        else:
            second = computer_seat(self.level if opponent is Opponent.COMPUTER else opponent)
        return Lineup(self.player.seat, second)

    @property
    def usual_rules(self) -> Rules:
        """The draw rules of the kind of game that was played last."""
        pair = self.pair(self.settings.values.opponent)
        return Rules.named(self.players.options_of(pair).rules.draw_rules)

    def new_lineup(self, opponent: Opponent | Level, first_mark: Mark | None = None) -> Lineup:
        """With the marks as that pair has chosen."""
        starter = self.players.options_of(pair := self.pair(opponent)).starter
        return replace(pair, first_mark=first_mark or starter.first_players_mark(self.rng))

    def rating_of(self, seat: Seat) -> float:
        return level_rating(seat.level) if seat.level else self.history.rating(seat.key).value

    def head_start(self, lineup: Lineup, options: PairOptions) -> HeadStart | None:
        if not options.even_it_out or lineup.second.is_remote:
            return None
        first, second = map(self.rating_of, (lineup.first, lineup.second))
        return head_start(first, second, options.head_start)

    def new_record(
        self, lineup: Lineup, start: Position | None = None, options: PairOptions | None = None
    ) -> Record:
        """From a position of the caller's, or else by the options, which are usually the pair's.

        Whoever gets a head start has X, whatever the lineup says.
        """
        options, tags = options or self.players.options_of(lineup), date_tag() | new_id_tag()
        if start or lineup.second.is_remote:
            tags |= {HELPED_TAG: Help.POSITION.value} if lineup.second.opponent else {}
            return Record(Game(start or Position(rules=options.rules)), lineup.to_tags() | tags)
        start = Position(rules=options.rules)
        if given := self.head_start(lineup, options):
            lineup = replace(lineup, first_mark=Mark.X if given.place > 0 else Mark.O)
            start, tags[HEAD_START_TAG] = given.handicap.start(options.rules), str(given.points)
        tags |= new_rating_tag() | clock_tags(options.clocks(lineup.first_mark))
        return Record(Game(start), lineup.to_tags() | tags)
