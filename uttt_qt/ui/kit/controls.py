"""Controls that are bound to one setting: they show it, and save it as soon as it changes."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from uttt_qt import i18n
from uttt_qt.i18n import Words, _
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.art import language_badge
from uttt_qt.ui.kit.widgets import name_for_readers

_MOST_ROWS = 12
# The padding and the arrow, as the style sheet has them.
_AROUND_THE_TEXT = 42


class OptionStore(Protocol):
    """The settings, or a pair's rules."""

    @property
    def changed(self) -> Any: ...

    @property
    def values(self) -> Any: ...

    def update(self, **changes: Any) -> None: ...


class Choices(QComboBox):
    """A drop-down list. Squeezed, it shortens what it shows; its list never does."""

    def __init__(self, name: Words) -> None:
        super().__init__(maxVisibleItems=_MOST_ROWS)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Qt's own delegate measures its rows as a menu's, and then paints them taller.
        self.setItemDelegate(QStyledItemDelegate(self))
        name_for_readers(self, name)

    def show_choices(self, texts: list[str], current: int) -> None:
        if len(texts) != self.count():
            self.clear()
            self.addItems(texts)
        for index, text in enumerate(texts):
            self.setItemText(index, text)
        self.setCurrentIndex(current)

    def showPopup(self) -> None:
        view = self.view()
        view.ensurePolished()
        view.setMinimumWidth(view.sizeHintForColumn(0) + 26)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes what passes under the pointer."""
        event.ignore()

    def closed_text(self) -> str:
        """What it has to show while its list is closed."""
        return self.currentText()

    def shown_text(self) -> str:
        icon = 0 if self.itemIcon(self.currentIndex()).isNull() else self.iconSize().width()
        room = self.width() - _AROUND_THE_TEXT - icon
        return self.fontMetrics().elidedText(self.closed_text(), Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown_text() == self.currentText():
            super().paintEvent(event)
            return
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Dropdown(Choices):
    def __init__(
        self,
        store: OptionStore,
        setting: str,
        name: Words,
        choices: Callable[[], Mapping[Any, str]],
    ) -> None:
        super().__init__(name)
        self._store, self._setting, self._choices = store, setting, choices
        self.activated.connect(lambda index: self._choose(list(choices())[index]))
        store.changed.connect(self._show_value)
        follow_appearance(self, self._show_value)

    def _value(self) -> object:
        return getattr(self._store.values, self._setting)

    def _choose(self, value: Any) -> None:
        self._store.update(**{self._setting: value})

    def _show_value(self) -> None:
        choices = self._choices()
        self.show_choices(
            list(choices.values()),
            next((n for n, each in enumerate(choices) if each == self._value()), 0),
        )


class LanguagePicker(Dropdown):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store, "language", lambda: _("Language"), lambda: i18n.LANGUAGES)
        self.setIconSize(QSize(20, 14))
        for index, code in enumerate(i18n.LANGUAGES):
            self.setItemIcon(index, language_badge(code))

    def _value(self) -> object:
        return i18n.language()
