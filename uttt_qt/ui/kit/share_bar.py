"""A bar that is filled from the start of the line, in the direction of reading."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.strokes import pen, smooth_painter
from uttt_qt.ui.kit.widgets import em

_THICKNESS = 9


class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[tuple[str, float]] = ()
        self.setMinimumSize(em(3), _THICKNESS)

    def show_shares(self, *shares: tuple[str, float]) -> None:
        """Each has one of the theme's colours, and lies over those before it."""
        self.shares = shares
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        def at(share: float) -> QPointF:
            x = _THICKNESS + (self.width() - 2 * _THICKNESS) * share
            return QPointF(self.width() - x if self.isRightToLeft() else x, self.height() / 2)

        with smooth_painter(self) as painter:
            for colour, share in (("line", 1), *self.shares):
                if share:
                    painter.setPen(pen(getattr(theme(), colour), _THICKNESS))
                    painter.drawLine(at(0), at(share))
