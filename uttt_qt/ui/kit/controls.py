"""Controls that are bound to one setting: they show it, and save it as soon as it changes."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from uttt_qt import i18n
from uttt_qt.i18n import Words, _
from uttt_qt.storage.settings import SettingsStore, ThemeChoice
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.art import language_badge
from uttt_qt.ui.kit.widgets import name_for_readers

_MOST_ROWS = 12


class Switch(QCheckBox):
    def __init__(self, store: SettingsStore, setting: str, words: Words) -> None:
        super().__init__()
        self._store, self._setting = store, setting
        self.clicked.connect(lambda: store.update(**{setting: self.isChecked()}))
        store.changed.connect(self._show_value)
        self._show_value()
        live(self, lambda: self.setText(words()))

    def _show_value(self) -> None:
        self.setChecked(getattr(self._store.values, self._setting))


class Choices(QComboBox):
    """A drop-down list. Squeezed, it shortens what it shows; its list is always whole."""

    def __init__(self, name: Words) -> None:
        super().__init__(maxVisibleItems=_MOST_ROWS)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._has_delegate = False
        name_for_readers(self, name)

    def show_choices(self, texts: list[str], current: int) -> None:
        if len(texts) != self.count():
            self.clear()
            self.addItems(texts)
        for index, text in enumerate(texts):
            self.setItemText(index, text)
        self.setCurrentIndex(current)

    def showPopup(self) -> None:
        # Qt's own delegate measures its rows as a menu's, and then paints them taller.
        if not self._has_delegate:
            self._has_delegate = True
            self.setItemDelegate(QStyledItemDelegate(self))
        view = self.view()
        view.ensurePolished()
        view.setMinimumWidth(view.sizeHintForColumn(0) + 16)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes what passes under the pointer."""
        event.ignore()

    def shown_text(self) -> str:
        option, style = QStyleOptionComboBox(), QStyle
        self.initStyleOption(option)
        field = self.style().subControlRect(
            style.ComplexControl.CC_ComboBox, option, style.SubControl.SC_ComboBoxEditField, self
        )
        room = field.width() - (0 if option.currentIcon.isNull() else self.iconSize().width())
        elide = Qt.TextElideMode.ElideRight
        return self.fontMetrics().elidedText(self.currentText(), elide, room)

    def paintEvent(self, _event: QPaintEvent) -> None:
        option, style = QStyleOptionComboBox(), QStyle
        self.initStyleOption(option)
        option.currentText = self.shown_text()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(style.ComplexControl.CC_ComboBox, option)
            painter.drawControl(style.ControlElement.CE_ComboBoxLabel, option)


class Dropdown(Choices):
    def __init__(
        self,
        store: SettingsStore,
        setting: str,
        name: Words,
        choices: Callable[[], Mapping[Any, str]],
    ) -> None:
        super().__init__(name)
        self._store, self._setting, self._choices = store, setting, choices
        self.activated.connect(lambda index: self._choose(list(choices())[index]))
        store.changed.connect(self._show_value)
        live(self, self._show_value)

    def _value(self) -> object:
        return getattr(self._store.values, self._setting)

    def _choose(self, value: Any) -> None:
        self._store.update(**{self._setting: value})

    def _show_value(self) -> None:
        choices = self._choices()
        self.show_choices(list(choices.values()), list(choices).index(self._value()))


class LanguagePicker(Dropdown):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__(store, "language", lambda: _("Language"), lambda: i18n.LANGUAGES)
        self.setIconSize(QSize(20, 14))

    def showPopup(self) -> None:
        for index, code in enumerate(i18n.LANGUAGES):
            self.setItemIcon(index, language_badge(code))
        super().showPopup()

    def _show_value(self) -> None:
        super()._show_value()
        self.setItemIcon(self.currentIndex(), language_badge(i18n.language()))

    def _value(self) -> object:
        return i18n.language()


def theme_picker(store: SettingsStore) -> Dropdown:
    def names() -> dict[ThemeChoice, str]:
        return {
            ThemeChoice.SYSTEM: _("System theme"),
            ThemeChoice.LIGHT: _("Light"),
            ThemeChoice.DARK: _("Dark"),
        }

    return Dropdown(store, "theme", lambda: _("Theme"), names)
