"""A small picture of a board."""

from dataclasses import replace

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt.rules import Game
from uttt_qt.ui.board.painting import board_image
from uttt_qt.ui.board.state import state_of
from uttt_qt.ui.kit.appearance import theme


class Thumbnail(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._game = Game()

    def show_game(self, game: Game) -> None:
        self._game = game
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        pixels = round(self.width() * self.devicePixelRatioF())
        state = replace(state_of(self._game), outlined=False)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), board_image(state, theme(), pixels))
