"""The buttons that step through a line which is on show."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from uttt_qt.i18n import _
from uttt_qt.session.playback import Playback
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import LineLabel, row


class LineBar(QWidget):
    closed = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.place = LineLabel("muted", centred=True)
        self.back_button = Button(
            lambda: _("Previous move"), partial(playback.step, -1), "icon", "back"
        )
        self.forward_button = Button(
            lambda: _("Next move"), partial(playback.step, 1), "icon", "forward"
        )
        self.end_button = Button(lambda: _("End of the line"), self._go_to_end, "icon", "last")
        self.close_button = Button(lambda: _("Close"), self.closed.emit, "icon", "close")
        buttons = (self.back_button, self.forward_button, self.end_button)
        self.setLayout(row(*buttons, self.place, self.close_button, spacing=6, grow=self.place))
        for key, count in ((Qt.Key.Key_Left, -1), (Qt.Key.Key_Right, 1)):
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self._step_across, count))

    @property
    def has_focus(self) -> bool:
        return any(button.hasFocus() for button in self.findChildren(Button))

    def refresh(self) -> None:
        shown, total = self._playback.shown, len(self._playback.line.steps)
        self.place.setText(_("{number} of {total}", number=shown, total=total))
        self.setVisible(self._playback.is_active)

    def _step_across(self, count: int) -> None:
        self._playback.step(-count if self.isRightToLeft() else count)

    def _go_to_end(self) -> None:
        self._playback.step(len(self._playback.line.steps))
