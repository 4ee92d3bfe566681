"""Layouts for a screen or a panel: they scroll in a small window, and stay compact in a large."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy, QWidget

from uttt_qt.i18n import Words, _
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import Label, column, em, holder, row

MARGIN = 14


class Scroller(QScrollArea):
    """Scrolls up and down only, and only when a large font or a small window needs it."""

    def __init__(self, layout: QLayout, has_bar: bool = True) -> None:
        super().__init__()
        self._bar = 10 * has_bar
        if not has_bar:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.content, self._width = holder(layout), 0
        self.setWidget(self.content)
        self.content.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def ask_for_width(self, width: int) -> None:
        """Be this wide, or wider where the content needs it, as a longer language may."""
        self._width = width
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._width, self.content.minimumSizeHint().width() + self._bar), em(4))


class Page(Scroller):
    """A column in the middle of the screen, at most `width` by `height` lines of text.

    Its place depends on the window alone, so nothing in it moves when something else changes.
    """

    def __init__(self, body: QLayout, width: float, height: float) -> None:
        self._frame = column(body)
        super().__init__(self._frame)
        self._largest = QSize(em(width), em(height))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(10), em(4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.size() - self._largest
        beside, around = max(MARGIN, spare.width() // 2), max(2 * MARGIN - 8, spare.height())
        self._frame.setContentsMargins(beside, around * 2 // 5, beside, around * 3 // 5)
        super().resizeEvent(event)


def back_button(go_back: Callable[[], object]) -> Button:
    return Button(lambda: _("Back"), go_back, "link", "back")


def page_header(back: QWidget, title: Words | Label) -> QLayout:
    label = title if isinstance(title, Label) else Label(title, scale=1.5, bold=True)
    return row(back, label, spacing=10, grow=label)
