"""What every part of the app shares: settings, stored games, the engine, time and chance."""

import random
from pathlib import Path

from uttt_qt.play.clock import TimeSource
from uttt_qt.play.computer import REPLY_PAUSE
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.play.new_games import NewGames
from uttt_qt.play.outside_engine import OutsideEngine
from uttt_qt.play.roster import Roster
from uttt_qt.players.lineup import Seat
from uttt_qt.players.people import Player
from uttt_qt.rules import Rules
from uttt_qt.storage import results
from uttt_qt.storage.library import Library
from uttt_qt.storage.outside_engine import EngineProgram, EngineStore
from uttt_qt.storage.players import PlayerStore
from uttt_qt.storage.practice import PracticeStore
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.storage.tournaments import TournamentStore
from uttt_qt.system import folders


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
        self.engines = EngineStore(self.settings_file.parent, self.saves)
        self.outside_engine = OutsideEngine()
        self.time, self.rng = time or TimeSource(), rng or random.Random()
        self.reply_pause = reply_pause
        self.roster = Roster(self.players, self.history, self.practice, self.library)
        self.new_games = NewGames(self.roster, self.players, self.history, self.rng)

    def close(self) -> None:
        self.saves.close()
        self.library.close()
        self.engine.shut_down()
        self.outside_engine.close()

    def program_of(self, seat: Seat) -> EngineProgram | None:
        """A game names its engine. Only the player's own choice says what is run for it."""
        chosen = self.engines.chosen if seat.is_outside_engine else None
        return chosen if chosen and chosen.name == seat.name else None

    @property
    def player(self) -> Player:
        return self.roster.player

    @property
    def usual_rules(self) -> Rules:
        """The draw rules of the kind of game that was played last."""
        pair = self.new_games.pair(self.settings.values.opponent)
        return Rules.named(self.players.options_of(pair).rules.draw_rules)
