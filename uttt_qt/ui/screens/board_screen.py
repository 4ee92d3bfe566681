"""The layout shared by every screen with a board: logo and heading, the board, a side panel."""

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout

from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.look import Look
from uttt_qt.ui.board.view import BoardView
from uttt_qt.ui.kit.art import HomeButton
from uttt_qt.ui.kit.widgets import LineLabel, Scroller, column, em, row
from uttt_qt.ui.screens.screen import Screen

_MARGIN, _GAP = 14, 14


class BoardScreen(Screen):
    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self.home_button = HomeButton(self.home_requested.emit)
        self.heading = LineLabel(scale=1.25, bold=True, centred=True)
        self.board = BoardView(settings)

    @property
    def look(self) -> Look | None:
        return None if self.board.look.covered else self.board.look

    def lay_out(self, panel: QLayout) -> None:
        self._panel = Scroller(panel)
        header = row(self.home_button, self.heading, spacing=4)
        header.setStretch(1, 1)
        header.addSpacing(self.home_button.width() // 2)
        layout = row(column(header, self.board, spacing=4), self._panel, spacing=_GAP)
        layout.setStretch(0, 1)
        self._layout = layout
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # In a wide or a tall window the board and its panel stay together, in the middle.
        header = self.home_button.height() + 4
        panel = min(em(23), max(em(17), round(self.width() * 0.33)))
        side = min(self.height() - header - _MARGIN - 4, self.width() - panel - _GAP - 2 * _MARGIN)
        beside = max(_MARGIN, (self.width() - side - panel - _GAP) // 2)
        self._panel.ask_for_width(panel)
        self._layout.setContentsMargins(beside, 4, beside, _MARGIN)
        super().resizeEvent(event)

    def showEvent(self, _event: QShowEvent) -> None:
        self.board.take_focus()
