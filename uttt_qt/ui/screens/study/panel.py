"""What the study screen needs from each of its panels."""

from PySide6.QtWidgets import QWidget

from uttt_qt.rules import Move
from uttt_qt.ui.board.look import Look


class StudyPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.look, self.heading, self.takes_moves = Look(), "", False

    def refresh(self) -> None:
        """Bring the widgets, `look`, `heading` and `takes_moves` up to date."""
        raise NotImplementedError

    def choose(self, move: Move) -> None:
        """A legal move was chosen on the board."""
        raise NotImplementedError
