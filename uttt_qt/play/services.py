"""What every part of the app shares: settings, stored games, the engine, time and chance."""

import datetime
import random
from dataclasses import dataclass, field

from uttt_qt.ai.levels import Level
from uttt_qt.play.clock import TimeSource
from uttt_qt.play.jobs import EngineService
from uttt_qt.rules import Game, Mark, Position, Record
from uttt_qt.storage.games import GameStore
from uttt_qt.storage.lineup import Lineup, computer_seat, human_seat
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.system import folders


@dataclass
class Services:
    settings: SettingsStore = field(default_factory=lambda: SettingsStore(folders.settings_file()))
    store: GameStore = field(default_factory=lambda: GameStore(folders.games_folder()))
    engine: EngineService = field(default_factory=EngineService)
    time: TimeSource = field(default_factory=TimeSource)
    rng: random.Random = field(default_factory=random.Random)
    reply_pause: float = 0.55

    def new_lineup(self, level: Level | None, first_mark: Mark | None = None) -> Lineup:
        """Player 1 against a level, or against Player 2, with the saved names and starter."""
        saved = self.settings.values
        second = computer_seat(level) if level else human_seat(saved.player2, 2)
        mark = first_mark or saved.starter.first_players_mark(self.rng)
        return Lineup(human_seat(saved.player1, 1), second, mark)

    def new_record(self, lineup: Lineup, start: Position | None = None) -> Record:
        game = Game(start or Position(rules=self.settings.values.rules))
        return Record(game, lineup.to_tags() | {"Date": datetime.date.today().strftime("%Y.%m.%d")})
