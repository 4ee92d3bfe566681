"""Small building blocks. Their text is a function, so it follows the language, and always plain."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from uttt_qt.i18n import Words
from uttt_qt.ui.kit.appearance import live

Box = TypeVar("Box", bound=QBoxLayout)
CENTRE = Qt.AlignmentFlag.AlignCenter
STRETCH = None


def em(count: float) -> int:
    """A length in lines of the system's font, so that layouts grow with it."""
    return round(QFontMetrics(QApplication.font()).height() * count)


def scaled_font(scale: float = 1, bold: bool = False) -> QFont:
    font = QApplication.font()
    if font.pointSizeF() > 0:
        font.setPointSizeF(font.pointSizeF() * scale)
    else:
        font.setPixelSize(round(font.pixelSize() * scale))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def set_kind(widget: QWidget, kind: str) -> None:
    """Choose the widget's rule in the style sheet."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def name_for_readers(widget: QWidget, words: Words) -> None:
    live(widget, lambda: widget.setAccessibleName(words()))


class Label(QLabel):
    def __init__(
        self,
        words: Words | None = None,
        kind: str = "",
        *,
        scale: float = 1,
        bold: bool = False,
        wrap: bool = True,
        centred: bool = False,
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
        set_kind(self, kind)
        self.setFont(scaled_font(scale, bold))
        if centred:
            self.setAlignment(CENTRE)
        if words:
            live(self, lambda: self.setText(words()))

    def show_text(self, text: str) -> None:
        """Set the text, and take no room when there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class LineLabel(Label):
    """One line that shrinks a little and is then shortened to fit, such as a name."""

    def __init__(
        self, kind: str = "", *, scale: float = 1, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(None, kind, scale=scale, bold=bold, wrap=False, centred=centred)
        self._scale, self._bold = scale, bold
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, _event: QPaintEvent) -> None:
        needed = self.fontMetrics().horizontalAdvance(self.text()) * 1.06
        shrink = max(0.75, min(1, self.width() / max(1, needed)))
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self._scale * shrink, self._bold))
            elide = Qt.TextElideMode.ElideRight
            text = painter.fontMetrics().elidedText(self.text(), elide, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    def __init__(self, words: Words | None, on_click: Callable[[], object], kind: str = "") -> None:
        super().__init__()
        set_kind(self, kind)
        self.setFont(scaled_font(bold=kind == "primary"))
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A click leaves the keyboard where it was, which is usually on the board.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: on_click())
        if words:
            live(self, lambda: self.setText(words()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Segments(QFrame):
    """A row of choices, one of them selected. The arrow keys move along it."""

    chosen = Signal(object)

    def __init__(self, name: Words, choices: Mapping[Any, Words]) -> None:
        super().__init__()
        set_kind(self, "track")
        name_for_readers(self, name)
        self._group = QButtonGroup(self)
        self.buttons = {value: self._segment(value, words) for value, words in choices.items()}
        self.setLayout(row(*self.buttons.values(), spacing=2, margin=2))

    def _segment(self, value: object, words: Words) -> Button:
        button = Button(words, lambda: self.chosen.emit(value), "segment")
        button.setCheckable(True)
        # Tab stops at the selected segment only. Being auto-exclusive keeps the arrows working.
        button.setAutoExclusive(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.toggled.connect(
            lambda on: button.setFocusPolicy(
                Qt.FocusPolicy.TabFocus if on else Qt.FocusPolicy.NoFocus
            )
        )
        self._group.addButton(button)
        return button

    def select(self, value: object) -> None:
        self.buttons[value].setChecked(True)


def _fill(box: Box, items: tuple[QWidget | QLayout | None, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def card(layout: QLayout, kind: str = "card", margin: int = 12) -> QFrame:
    frame = QFrame()
    set_kind(frame, kind)
    layout.setContentsMargins(margin, margin * 3 // 4, margin, margin * 3 // 4)
    frame.setLayout(layout)
    return frame


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Scroller(QScrollArea):
    """Scrolls up and down only, and only when a large font or a small window needs it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._content, self._width = holder(layout), 0
        self.setWidget(self._content)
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
        bar = self.verticalScrollBar().sizeHint().width()
        return QSize(max(self._width, self._content.minimumSizeHint().width() + bar), em(4))
