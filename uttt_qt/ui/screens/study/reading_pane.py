"""The part of a panel that scrolls when the coach has more to say than there is room for."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QLayout, QSizePolicy

from uttt_qt.i18n import _
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.widgets import name_for_readers


class ReadingPane(Scroller):
    """Tab stops at it only while there is something to scroll to."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        name_for_readers(self, lambda: _("Coach"))
        self.verticalScrollBar().rangeChanged.connect(self._follow_range)

    def settle(self) -> None:
        """Lay out new text now. Left to itself, each level of nesting would take a frame."""
        for layout in reversed(self.content.findChildren(QLayout)):
            layout.activate()
        QCoreApplication.sendEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def _follow_range(self, _least: int, most: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if most else Qt.FocusPolicy.NoFocus)
