"""The document that is being played, and the one channel on which each in turn is heard."""

from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import Began, Channel
from uttt_qt.play.game_model import GameModel
from uttt_qt.players.lineup import Lineup
from uttt_qt.rules import Game, Mark


class CurrentGame:
    def __init__(self, document: GameDocument) -> None:
        self.events = Channel()
        self._take_up(document)

    @property
    def model(self) -> GameModel:
        return self.document.model

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def lineup(self) -> Lineup:
        return self.model.lineup

    @property
    def is_in_progress(self) -> bool:
        """Whether leaving would leave a game, or a friend, waiting."""
        return bool(self.game.steps or self.lineup.second.is_remote) and not self.game.outcome

    @property
    def resigning_mark(self) -> Mark:
        lineup = self.lineup
        return self.game.position.turn if lineup.second.is_local_human else lineup.first_mark

    def go_on_with(self, document: GameDocument) -> None:
        """Start another game between the same players."""
        self.release()
        self._take_up(document)
        self.events.emit(Began())

    def release(self) -> None:
        self.model.events.ignore(self.events.emit)
        self.document.release()

    def _take_up(self, document: GameDocument) -> None:
        self.document = document
        document.hold()
        document.model.events.listen(self.events.emit)
