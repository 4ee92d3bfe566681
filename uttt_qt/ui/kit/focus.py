"""Shows the focus ring while the keyboard is in use, and hides it again at the next click."""

import functools

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QWidget

# The style sheet draws a ring around a focused widget that has this property.
_RING = "ring"


def has_ring(widget: QWidget) -> bool:
    return widget.hasFocus() and bool(widget.property(_RING))


class FocusRings(QObject):
    clicked = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._uses_keys = False
        # By default macOS tabs only to text fields and lists, past every button and the board.
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        app.focusChanged.connect(self._mark_focus)
        app.focusWindowChanged.connect(self._watch)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress:
            self._uses_keys = False
            self._mark_focus()
            self.clicked.emit()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_modifier = Qt.Key.Key_Shift <= event.key() <= Qt.Key.Key_ScrollLock
            self._uses_keys |= not is_modifier
            self._mark_focus()
        return False

    def _watch(self, window: QWindow | None) -> None:
        # A window gets input before any widget in it, and few other events.
        if window:
            window.installEventFilter(self)

    def _mark_focus(self) -> None:
        widget = QApplication.focusWidget()
        if widget and bool(widget.property(_RING)) != self._uses_keys:
            widget.setProperty(_RING, self._uses_keys)
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            # In a list, PySide up to 6.10 knows only the `update` of one item.
            QWidget.update(widget)


@functools.cache
def show_focus_for_the_keyboard() -> FocusRings:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return FocusRings(app)
