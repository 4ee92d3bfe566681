"""The layout shared by every screen with a board: a way back and a heading, the board, a panel."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.board.state import BoardState
from uttt_qt.ui.board.view import BoardView
from uttt_qt.ui.kit.page import Scroller, back_button
from uttt_qt.ui.kit.widgets import LineLabel, column, em, holder, row
from uttt_qt.ui.screens.screen import Screen

_MARGIN, _GAP = 8, 8
# In lines of text. Beyond this a board is harder to take in, not easier.
_LARGEST_BOARD = 58


class BoardScreen(Screen):
    # In lines of text: from here on the panel can spare the room beside the heading.
    roomy_height = 31

    def __init__(self, settings: SettingsStore, board: BoardView | None = None) -> None:
        super().__init__()
        self.back_button = back_button(self.go_back)
        self.heading = LineLabel(scale=1.3, bold=True, centred=True)
        self.heading.setFixedHeight(em(1.9))
        self.board = board or BoardView(settings)
        settings.changed.connect(self._follow_settings)

    def refresh(self) -> None:
        """A screen whose look depends on the settings shows itself afresh here."""

    def _follow_settings(self) -> None:
        if self.is_in_front:
            self.refresh()

    @property
    def state(self) -> BoardState | None:
        return None if self.board.state.covered else self.board.state

    def lay_out(
        self,
        panel: QLayout,
        foot: QWidget | None = None,
        under_heading: QWidget | None = None,
        corner: QWidget | None = None,
    ) -> None:
        """The panel scrolls if it must. Its foot stays in reach."""
        header = row(
            self.back_button, self.heading, *filter(None, [corner]), spacing=4, grow=self.heading
        )
        self._header = holder(column(header, *filter(None, [under_heading]), spacing=0))
        self._panel = Scroller(panel)
        if foot:
            foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._side = holder(column(self._panel, *filter(None, [foot]), spacing=8))
        left = column(self._header, self.board, spacing=0, grow=self.board)
        self._layout = row(left, self._side, spacing=_GAP, grow=left)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)

    def enter(self) -> None:
        self.board.take_focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
        super().resizeEvent(event)

    def arrange(self) -> None:
        """In a wide or a tall window the board and its panel stay together, in the middle."""
        width, height = self.width() - 2 * _MARGIN, self.height() - 2 * _MARGIN
        header = self._header.sizeHint().height()
        side = min(height - header, width - em(15) - _GAP, em(_LARGEST_BOARD))
        panel = min(em(21), width - side - _GAP - 6)
        beside = _MARGIN + (width - side - _GAP - panel) // 2
        spare = max(0, height - max(side + header, em(30)))
        self._panel.ask_for_width(panel)
        # Where there is room, the panel's top lines up with the board's.
        self._side.setContentsMargins(0, header + 6 if height > em(self.roomy_height) else 2, 0, 6)
        self._layout.setContentsMargins(
            beside, _MARGIN + spare // 2, beside, _MARGIN + spare - spare // 2
        )
