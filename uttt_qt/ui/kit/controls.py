"""Controls that are bound to one setting: they show it, and save it as soon as it changes."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from uttt_qt import i18n
from uttt_qt.i18n import Words, _
from uttt_qt.storage.lineup import LONGEST_NAME, clean_name
from uttt_qt.storage.settings import SettingsStore, ThemeChoice
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.art import language_badge
from uttt_qt.ui.kit.widgets import name_for_readers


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


class Dropdown(QComboBox):
    def __init__(
        self,
        store: SettingsStore,
        setting: str,
        name: Words,
        choices: Callable[[], Mapping[Any, str]],
    ) -> None:
        super().__init__()
        self._store, self._setting, self._choices = store, setting, choices
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(12)
        self.addItems(list(choices().values()))
        self.activated.connect(lambda index: store.update(**{setting: list(choices())[index]}))
        store.changed.connect(self._show_value)
        name_for_readers(self, name)
        live(self, self._show_value)

    def _value(self) -> object:
        return getattr(self._store.values, self._setting)

    def _show_value(self) -> None:
        choices = self._choices()
        for index, text in enumerate(choices.values()):
            self.setItemText(index, text)
        self.setCurrentIndex(list(choices).index(self._value()))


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


class NameField(QLineEdit):
    def __init__(self, store: SettingsStore, setting: str, default: Words) -> None:
        super().__init__(maxLength=LONGEST_NAME)
        self._store, self._setting = store, setting
        self.textEdited.connect(lambda text: store.update(**{setting: clean_name(text)}))
        store.changed.connect(self._show_value)
        self._show_value()
        live(self, lambda: self.setPlaceholderText(default()))
        name_for_readers(self, default)

    def _show_value(self) -> None:
        name = getattr(self._store.values, self._setting)
        if name != clean_name(self.text()):
            self.setText(name)
