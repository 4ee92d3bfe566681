"""What differs between kinds of game: who decides on a move, and what the players may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from uttt_qt.players.helped import Help
from uttt_qt.players.pairs import pairing_of
from uttt_qt.rules import Event

if TYPE_CHECKING:
    from uttt_qt.play.game_model import Turn
    from uttt_qt.play.live_game import Table


class Act(Flag):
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

    def where(self, condition: object) -> "Act":
        return self if condition else Act.NOTHING


HELPS = {Act.HINT: Help.HINT, Act.UNDO: Help.UNDO}


class Pause(Enum):
    """Why a game stands still, the most telling first."""

    LINK_LOST = auto()
    TIME_OUTS = auto()
    SLEPT = auto()
    REOPENED = auto()
    AWAY = auto()
    MINIMISED = auto()
    ASKED = auto()
    DIALOG = auto()
    MANUAL = auto()


class Prompt(NamedTuple):
    """Something that the game is waiting for, with the answers that the player can give."""

    text: str
    choices: Sequence[tuple[str, Callable[[], object]]] = ()


class DeliveryStage(Enum):
    # Nothing from here is under way.
    IDLE = auto()
    WAITING = auto()
    SENT = auto()
    REFUSED = auto()


class Delivery(NamedTuple):
    """What has become of the player's latest move, in a game that goes by post."""

    progress: DeliveryStage
    title: str
    why: str
    # The move as text to carry by hand, and what to do about trouble, if there is any.
    message: str
    retry: Callable[[], None] | None


class Referee(ABC):
    table: "Table"

    def take_charge(self, table: "Table") -> None:
        self.table = table

    @property
    @abstractmethod
    def allowed(self) -> Act: ...

    @property
    @abstractmethod
    def offered(self) -> Act:
        """What this game has at all, whether or not it is allowed at the moment."""

    @abstractmethod
    def request(self, act: Act) -> None:
        """The player here asks for something that is allowed."""

    @abstractmethod
    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Something has come between the player and the game, or has gone again."""

    def close(self) -> None:  # noqa: B027
        """Let go of whatever links the players."""

    @property
    def pairing(self) -> str:
        """The name of the scoreboard for these players."""
        return pairing_of(self.table.lineup, self.table.services.settings.values)

    @property
    def prompt(self) -> Prompt | None:
        return None

    @property
    def delivery(self) -> Delivery | None:
        return None

    @property
    def keeps_friend_waiting(self) -> bool:
        """Whether somebody is sitting at another machine, and would miss the player here."""
        return self.table.lineup.second.is_remote and self.table.is_in_progress

    @property
    def is_deciding(self) -> bool:
        """Whether a move of the player's is still on its way."""
        return False

    def submit(self, event: Event, turn: "Turn") -> None:
        """A move was chosen here, or the clock here ran out."""
        self.table.model.propose(event, turn)
