"""What every part of the app shares: settings, stored games, the engine, time and chance."""

import datetime
import random
from pathlib import Path

from uttt_qt.engine.levels import Level
from uttt_qt.play.clock import TimeSource
from uttt_qt.play.computer import REPLY_PAUSE
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.players.helped import HELPED_TAG, Help, new_rating_tag
from uttt_qt.players.level_ratings import even_match
from uttt_qt.players.lineup import Lineup, computer_seat, human_seat
from uttt_qt.players.scores import new_id_tag
from uttt_qt.rules import Game, Mark, Position, Record
from uttt_qt.storage import results
from uttt_qt.storage.library import Library
from uttt_qt.storage.practice import PracticeStore
from uttt_qt.storage.roster import seated
from uttt_qt.storage.save_queue import SaveQueue
from uttt_qt.storage.settings import SettingsStore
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
        self.history = results.History(self.library.folder.with_name(results.FILE_NAME), self.saves)
        self.practice = PracticeStore(self.library.folder.parent, self.saves)
        self.engine = engine or EngineService()
        self.time, self.rng = time or TimeSource(), rng or random.Random()
        self.reply_pause = reply_pause

    def close(self) -> None:
        self.saves.close()
        self.library.close()
        self.engine.shut_down()

    @property
    def player(self) -> str:
        """Whoever plays the computer."""
        return seated(self.settings.values, "player1")

    @property
    def level(self) -> Level:
        """The one that was chosen, or under Match me the one for an even game."""
        return self.settings.values.level or even_match(self.history.rating(self.player).value)

    def new_lineup(self, level: Level | None, first_mark: Mark | None = None) -> Lineup:
        """Player 1 against a level, or against Player 2, with the saved names and starter."""
        saved = self.settings.values
        second = computer_seat(level) if level else human_seat(saved.player2, 2)
        mark = first_mark or saved.starter.first_players_mark(self.rng)
        return Lineup(human_seat(saved.player1, 1), second, mark)

    def new_record(self, lineup: Lineup, start: Position | None = None) -> Record:
        game = Game(start or Position(rules=self.settings.values.rules))
        tags = lineup.to_tags() | date_tag() | new_id_tag()
        if lineup.second.opponent:
            tags |= {HELPED_TAG: Help.POSITION.value} if start else new_rating_tag()
        return Record(game, tags)
