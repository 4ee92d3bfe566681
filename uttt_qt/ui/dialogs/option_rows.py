"""The rows of a dialog that follow from a table of options, each with its explanation."""

from collections.abc import Mapping

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from uttt_qt.i18n import Words
from uttt_qt.options import Option, Tab
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.controls import Dropdown, OptionStore
from uttt_qt.ui.kit.widgets import Label, column, name_for_readers, row


class Switch(QCheckBox):
    def __init__(self, store: OptionStore, setting: str, words: Words) -> None:
        super().__init__()
        self._store, self._setting = store, setting
        self.clicked.connect(lambda: store.update(**{setting: self.isChecked()}))
        store.changed.connect(self._show_value)
        self._show_value()
        follow_appearance(self, lambda: self.setText(words()))

    def _show_value(self) -> None:
        self.setChecked(getattr(self._store.values, self._setting))


class OptionRows:
    """An option without a control of its `own` is a list of its choices, or else a switch."""

    def __init__(
        self, store: OptionStore, options: Mapping[str, Option], own: Mapping[str, QWidget]
    ) -> None:
        self._store, self._options = store, options
        self.controls = dict(own)
        self.notes = {name: Label(kind="muted", scale=0.92) for name in options}
        self.rows = {name: self._row(name, option) for name, option in options.items()}

    def _row(self, name: str, option: Option) -> QLayout:
        note = self.notes[name]
        if name in self.controls:
            name_for_readers(self.controls[name], option.title)
        elif option.choices:
            self.controls[name] = Dropdown(self._store, name, option.title, option.choices)
        else:
            self.controls[name] = Switch(self._store, name, option.title)
            note.setIndent(29)
            return column(self.controls[name], note, spacing=0)
        lay_out = column if option.tab is Tab.ONLINE else row
        line = lay_out(Label(option.title, bold=True), self.controls[name])
        for index in range(2):
            line.setStretch(index, 1)
        return column(line, note, spacing=2)

    def refresh(self) -> None:
        saved = self._store.values
        for name, option in self._options.items():
            about = option.about() if option.about else ""
            about = option.about_choice(getattr(saved, name)) if option.about_choice else about
            self.notes[name].show_text(about)
            self.controls[name].setAccessibleDescription(about)
            self.controls[name].setEnabled(not option.needs or bool(getattr(saved, option.needs)))
