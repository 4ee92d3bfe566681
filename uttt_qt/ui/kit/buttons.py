"""Buttons, each with an icon where one helps, and rows of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from uttt_qt.i18n import Words, format_number
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.clicks import FirstClick
from uttt_qt.ui.kit.icons import paint_icon
from uttt_qt.ui.kit.widgets import CENTRE, em, name_for_readers, row, scaled_font, set_kind

_GAP, _PADDING = 7, 11
# These kinds have their icon above their words, or in place of them.
_STACKED, _WORDLESS = ("tool", "rail"), ("icon", "bare")


class Button(QPushButton):
    """The style sheet paints its face. It paints its own icon and words, in the theme's colours."""

    def __init__(
        self, words: Words | None, on_click: Callable[[], object], kind: str = "", icon: str = ""
    ) -> None:
        super().__init__()
        self._icon, self.words, self._first_click = icon, "", FirstClick()
        self.count = 0
        self.set_kind(kind)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A click leaves the keyboard where it was, which is usually on the board.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: on_click())
        if words:
            follow_appearance(self, lambda: self.setText(words()))

    def set_kind(self, kind: str) -> None:
        self._kind = kind
        set_kind(self, kind)
        self.setFont(scaled_font(0.86 if kind in _STACKED else 1, bold=kind == "primary"))

    def set_icon(self, icon: str) -> None:
        if icon != self._icon:
            self._icon = icon
            self.updateGeometry()
            self.update()

    def show_count(self, count: int, meaning: str) -> None:
        """A number at the corner of its icon, unless it is 0."""
        self.count = count
        self.setAccessibleDescription(meaning)
        self.update()

    def setText(self, text: str) -> None:
        self.words = text
        super().setText(text.replace("&", "&&"))
        if self._kind in _WORDLESS:
            self.setToolTip(text)

    def sizeHint(self) -> QSize:
        side, metrics = self._icon_side, self.fontMetrics()
        width, line = metrics.horizontalAdvance(self.words), max(em(1), metrics.height())
        if self._kind in _WORDLESS:
            return QSize(side + 14, side + 14)
        if self._kind in _STACKED:
            return QSize(max(width, side) + 10, side + line + 12)
        padding = {"link": 6, "segment": 9}.get(self._kind, _PADDING)
        return QSize(width + bool(self._icon) * (side + _GAP) + 2 * padding, line + 16)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_click.note()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._first_click.was_here:
            self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            self._paint_label(painter)

    def _paint_label(self, painter: QPainter) -> None:
        colour, side, area = self._ink(), self._icon_side, self.rect()
        width = 0 if self._kind in _WORDLESS else self.fontMetrics().horizontalAdvance(self.words)
        if self._kind in _STACKED:
            top = (area.height() - self.sizeHint().height()) // 2 + 7
            picture = QRect((area.width() - side) // 2, top, side, side)
            words = QRect(0, top + side, area.width(), area.height() - 2 * top - side + 2)
        else:
            lead = bool(self._icon) * (side + bool(width) * _GAP)
            left = _PADDING if self._kind == "fold" else (area.width() - lead - width) // 2
            picture = QRect(left, (area.height() - side) // 2, side, side)
            words = QRect(left + lead, 0, width, area.height())
        if self._icon:
            paint_icon(painter, QRectF(self._mirrored(picture)), self._icon, colour)
        if width:
            painter.setPen(colour)
            painter.drawText(self._mirrored(words), CENTRE | Qt.TextFlag.TextDontClip, self.words)
        if self.count:
            self._paint_count(painter, picture.topRight())

    def _paint_count(self, painter: QPainter, corner: QPoint) -> None:
        painter.setFont(scaled_font(0.76, bold=True))
        text, metrics = format_number(self.count), painter.fontMetrics()
        side = metrics.height()
        width = max(side, metrics.horizontalAdvance(text) + 6)
        pill = self._mirrored(QRect(corner.x() - 2, max(1, corner.y() - side // 3), width, side))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().danger))
        painter.drawRoundedRect(pill, side / 2, side / 2)
        painter.setPen(QColor(theme().card))
        painter.drawText(pill, CENTRE, text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    @property
    def _icon_side(self) -> int:
        return em(1.15 if self._kind in ("rail", "bare") else 1)

    def _mirrored(self, part: QRect) -> QRect:
        shift = self.width() - 2 * part.left() - part.width()
        return part.translated(shift * self.isRightToLeft(), 0)

    def _ink(self) -> QColor:
        colours = theme()
        if not self.isEnabled():
            return colours.faint
        if self._kind == "primary":
            return QColor(colours.card)
        if self._kind == "link" or (self._kind == "rail" and self.isChecked()):
            return QColor(colours.x)
        is_quiet = self._kind in ("rail", "bare", "segment") and not self.isChecked()
        return QColor(colours.muted if is_quiet and not self.underMouse() else colours.text)


class ActionButton(Button):
    """A button that takes its state, and its words unless it has its own, from an action."""

    def __init__(
        self, action: QAction, kind: str, icon: str = "", words: Words | None = None
    ) -> None:
        super().__init__(words, action.trigger, kind, icon)
        self._action, self._has_words = action, words is not None
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action = self._action
        if not self._has_words:
            self.setText(action.text().removesuffix("…").rstrip())
        self.setEnabled(action.isEnabled())
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setToolTip(f"{self.words} ({keys})" if keys else self.words)


class MenuButton(Button):
    """Opens a menu of these groups of actions."""

    def __init__(self, words: Words, icon: str, *groups: Sequence[QAction]) -> None:
        super().__init__(words, self._open, "", icon)
        self.choices = QMenu(self)
        for group in groups:
            self.choices.addSeparator()
            self.choices.addActions(group)

    def _open(self) -> None:
        corner = self.rect().bottomRight() if self.isRightToLeft() else self.rect().bottomLeft()
        place, height = self.mapToGlobal(corner), self.choices.sizeHint().height()
        if place.y() + height > self.screen().availableGeometry().bottom():
            place.setY(place.y() - self.height() - height)
        self.choices.popup(place)
        usable = (it for it in self.choices.actions() if it.text() and it.isEnabled())
        if first := next(usable, None):
            self.choices.setActiveAction(first)


class SummaryButton(Button):
    """Looks like a field that shows a summary, and opens the place where it is changed."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(None, on_click)
        self._short = ""
        # It takes the height of the fields beside it.
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)

    def show_summary(self, whole: str, short: str) -> None:
        """The short one is shown where the whole does not fit."""
        self._short = short
        self.setText(whole)
        self.setToolTip(whole)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._short) + _PADDING + em(1.5)
        return QSize(width, super().sizeHint().height())

    def _paint_label(self, painter: QPainter) -> None:
        side, words = em(0.85), self.rect().adjusted(_PADDING, 0, -em(1.5), 0)
        arrow = QRect(self.width() - side - 7, (self.height() - side) // 2, side, side)
        fits = self.fontMetrics().horizontalAdvance(self.words) <= words.width()
        paint_icon(painter, QRectF(self._mirrored(arrow)), "forward", theme().muted)
        painter.setPen(self._ink())
        leading = Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(self._mirrored(words), leading, self.words if fits else self._short)


class ButtonRow(QWidget):
    """Buttons side by side, which wrap onto more lines where their words need it."""

    def __init__(self, buttons: Sequence[QWidget], spacing: int = 6, fills: bool = True) -> None:
        """Unless it `fills` its width, each button keeps its own."""
        super().__init__()
        self._buttons, self._fills = list(buttons), fills
        self._arranged: tuple[list[QWidget], int] = ([], 0)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for button in buttons:
            button.setParent(self)

    def insert(self, place: int, button: QWidget) -> None:
        button.setParent(self)
        # Qt can only put a widget after another, so these two then change places.
        for following in self._buttons[place : place + 1]:
            self.setTabOrder(following, button)
            self.setTabOrder(button, following)
        self._buttons.insert(place, button)

    def sizeHint(self) -> QSize:
        """One line, however it is wrapped now."""
        spaced = (button.sizeHint().width() + self._grid.spacing() for button in self._shown)
        return QSize(max(0, sum(spaced) - self._grid.spacing()), self._grid.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        widths = (button.sizeHint().width() for button in self._shown)
        return QSize(max(widths, default=0), self._grid.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def arrange(self) -> None:
        shown, grid = self._shown, self._grid
        columns = next((n for n in range(len(shown), 1, -1) if self._fits(shown, n)), 1)
        if shown and columns > 1 and self._fills:
            lines = -(-len(shown) // columns)
            even = -(-len(shown) // lines)
            columns = even if self._fits(shown, even) else columns
        if (shown, columns) == self._arranged:
            return
        self._arranged = shown, columns
        for button in self._buttons:
            grid.removeWidget(button)
        for place, button in enumerate(shown):
            line, column = divmod(place, columns)
            span = columns - column if button is shown[-1] and self._fills else 1
            grid.addWidget(button, line, column, 1, span)
        for column in range(len(self._buttons) + 1):
            grid.setColumnStretch(
                column, int(column < columns if self._fills else column == columns)
            )
        self.updateGeometry()

    @property
    def _shown(self) -> list[QWidget]:
        explicit = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        return [b for b in self._buttons if not (b.isHidden() and b.testAttribute(explicit))]

    def _fits(self, shown: list[QWidget], columns: int) -> bool:
        widths = (max(b.sizeHint().width() for b in shown[c::columns]) for c in range(columns))
        return sum(widths) + (columns - 1) * self._grid.spacing() <= self.width()


def make_exclusive(buttons: Sequence[QPushButton], owner: QWidget) -> None:
    """One of them is checked. Tab stops at that one, and the arrow keys move to the others."""
    group = QButtonGroup(owner)
    for button in buttons:
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        group.addButton(button)
    policies = {True: Qt.FocusPolicy.TabFocus, False: Qt.FocusPolicy.NoFocus}
    group.buttonToggled.connect(lambda button, is_on: button.setFocusPolicy(policies[is_on]))


class Segments(QFrame):
    """A row of choices, one of them selected."""

    chosen = Signal(object)

    def __init__(self, name: Words, choices: Mapping[Any, Words]) -> None:
        super().__init__()
        set_kind(self, "track")
        name_for_readers(self, name)
        self.buttons = {value: self._segment(value, words) for value, words in choices.items()}
        make_exclusive(list(self.buttons.values()), self)
        self.setLayout(row(*self.buttons.values(), spacing=2, margin=2))

    def select(self, value: object) -> None:
        self.buttons[value].setChecked(True)

    def _segment(self, value: object, words: Words) -> Button:
        return Button(words, lambda: self.chosen.emit(value), "segment")
