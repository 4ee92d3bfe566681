"""What the study screen needs from each of its panels."""

from PySide6.QtWidgets import QWidget

from uttt_qt.rules import Move
from uttt_qt.ui.board.state import BoardState


class StudyPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.state, self.heading, self.takes_moves = BoardState(), "", False

    def refresh(self) -> None:
        """Bring the widgets, `state`, `heading` and `takes_moves` up to date."""
        raise NotImplementedError

    def close_line(self) -> bool:
        """Take a line that is on show off the board. False if there was none."""
        return False

    def dismiss(self) -> None:
        """The board was pressed while it takes no moves."""

    def choose(self, move: Move) -> None:
        """A legal move was chosen on the board."""
        raise NotImplementedError
