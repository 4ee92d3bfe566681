"""What differs between kinds of game: who decides on a move, and what the players may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from typing import NamedTuple

from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.events import GameEvent
from uttt_qt.play.game_model import Turn
from uttt_qt.play.notices import Notices
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause, TurnLoop
from uttt_qt.players.helped import Help
from uttt_qt.rules import Event


class PlayerAction(Flag):
    """What a player can ask for besides a move. One value of it says what a game allows."""

    NOTHING = 0
    HINT = auto()
    STUDY = auto()
    UNDO = auto()
    REDO = auto()
    PAUSE = auto()
    SWAP_SIDES = auto()
    RESIGN = auto()
    DRAW = auto()
    REMATCH = auto()

    def where(self, condition: object) -> "PlayerAction":
        return self if condition else PlayerAction.NOTHING


HELPS = {PlayerAction.HINT: Help.HINT, PlayerAction.UNDO: Help.UNDO}


class Prompt(NamedTuple):
    """Something that the game is waiting for, with the answers that the player can give."""

    text: str
    choices: Sequence[tuple[str, Callable[[], object]]] = ()
    # False if the choices are only a way out of waiting.
    is_question: bool = True


class DeliveryStage(Enum):
    # Nothing from here is under way.
    IDLE = auto()
    WAITING = auto()
    LEFT = auto()
    RECEIVED = auto()


class Delivery(NamedTuple):
    """What has become of the player's latest move, in a game with a friend."""

    progress: DeliveryStage
    title: str
    why: str
    # The move as text to carry by hand, and what to do about trouble, if there is any.
    message: str
    retry: Callable[[], None] | None


class Referee(ABC):
    def take_charge(
        self, current: CurrentGame, loop: TurnLoop, notices: Notices, services: Services
    ) -> None:
        self.current, self.loop, self.notices, self.services = current, loop, notices, services
        current.events.listen(self._hear)
        self._begin()

    @abstractmethod
    def _begin(self) -> None:
        """The game is there, and has yet to be shown."""

    @abstractmethod
    def _hear(self, event: GameEvent) -> None: ...

    @property
    def awaits_click(self) -> bool:
        turn = self.loop.turn
        is_ours = turn is not None and self.current.lineup.seat(turn.mark).is_local_human
        return is_ours and not self.is_deciding

    @property
    @abstractmethod
    def allowed(self) -> PlayerAction: ...

    @property
    @abstractmethod
    def offered(self) -> PlayerAction:
        """What this game has at all, whether or not it is allowed at the moment."""

    @abstractmethod
    def request(self, action: PlayerAction) -> None:
        """The player here asks for something that is allowed."""

    @abstractmethod
    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Something has come between the player and the game, or has gone again."""

    def close(self) -> None:  # noqa: B027
        """Let go of whatever links the players."""

    @property
    def prompt(self) -> Prompt | None:
        return None

    @property
    def delivery(self) -> Delivery | None:
        return None

    @property
    def keeps_friend_waiting(self) -> bool:
        """Whether somebody is sitting at another machine, and would miss the player here."""
        return self.current.lineup.second.is_remote and self.current.is_in_progress

    @property
    def reaches_friend(self) -> bool:
        return False

    @property
    def is_deciding(self) -> bool:
        """Whether a move of the player's is still on its way."""
        return False

    def submit(self, event: Event, turn: Turn) -> None:
        """A move was chosen here, or the clock here ran out."""
        self.current.model.propose(event, turn, self.loop.time_after(event))

    def lose_on_time(self, _turn: Turn) -> None:
        """The whole-game clock of the side to move has run out here."""
        self.current.model.replace(self.current.game.lose_on_time())
