"""What the window needs from each of its screens."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from uttt_qt.play.game_model import GameModel
from uttt_qt.play.live_game import LiveGame
from uttt_qt.ui.board.state import BoardState


class Section(Enum):
    """Each has an entry in the rail."""

    PLAY = auto()
    LEARN = auto()
    ANALYSIS = auto()
    GAMES = auto()
    PROGRESS = auto()


class Screen(QWidget):
    """A screen shows the model between `enter` and `leave`, and keeps nothing worth saving."""

    section = Section.PLAY
    is_in_front = False
    back_requested = Signal()
    # What the menu's commands may do has changed.
    refreshed = Signal()

    def go_back(self) -> None:
        """What the Back button does."""
        self.back_requested.emit()

    def escape(self) -> None:
        self.go_back()

    @property
    def undo(self) -> Callable[[], object] | None:
        """What Undo does on a screen that shows no game."""
        return None

    @property
    def hint(self) -> Callable[[], object] | None:
        """What Hint does on a screen that plays no game."""
        return None

    def enter(self) -> None:
        """The screen has come to the front."""

    def leave(self) -> None:
        """Another screen is about to."""

    @property
    def live_game(self) -> LiveGame | None:
        """The game that is played on this screen."""
        return None

    @property
    def model(self) -> GameModel | None:
        """The game that is shown on it, played or not."""
        return None

    @property
    def state(self) -> BoardState | None:
        """Its board, unless that is hidden."""
        return None
