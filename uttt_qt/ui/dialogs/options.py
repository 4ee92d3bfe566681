"""The options, each with a short explanation. A change is saved as it is made."""

from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QTabWidget, QWidget

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.options import OPTIONS, Option, Tab
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.dialogs.relay_option import RelayOption
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import Dropdown, LanguagePicker
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.question import confirm
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    Label,
    column,
    em,
    fit_to_screen,
    name_for_readers,
    row,
)

_VOLUME_STEP = 10


class Switch(QCheckBox):
    def __init__(self, store: SettingsStore, setting: str, words: Words) -> None:
        super().__init__()
        self._store, self._setting = store, setting
        self.clicked.connect(lambda: store.update(**{setting: self.isChecked()}))
        store.changed.connect(self._show_value)
        self._show_value()
        follow_appearance(self, lambda: self.setText(words()))

    def _show_value(self) -> None:
        self.setChecked(getattr(self._store.values, self._setting))


class VolumeSlider(StopSlider):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__(100 // _VOLUME_STEP)
        self._store = store
        self._show_value()
        self.valueChanged.connect(self._set_volume)
        store.changed.connect(self._show_value)

    def _show_value(self) -> None:
        self.setValue(round(self._store.values.volume / _VOLUME_STEP))

    def _set_volume(self, stop: int) -> None:
        if stop != round(self._store.values.volume / _VOLUME_STEP):
            self._store.update(volume=stop * _VOLUME_STEP)
            player.play(Sound.MOVE_X, self._store.values)


# Any other option is a list of its choices, or else a switch.
_OWN_CONTROLS = {"language": LanguagePicker, "volume": VolumeSlider, "relay": RelayOption}


class SettingsDialog(QDialog):
    def __init__(self, store: SettingsStore, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self.tabs = store, QTabWidget(usesScrollButtons=False)
        self.controls: dict[str, QWidget] = {}
        self.notes: dict[str, Label] = {}
        pages: dict[Tab, list[QWidget | QLayout]] = {tab: [] for tab in Tab}
        pages[Tab.RULES] += [
            Label(lambda: _("Changes to the rules and the timer apply from the next game."))
        ]
        for name, option in OPTIONS.items():
            pages[option.tab].append(self._row(name, option))
        pages[Tab.RULES].append(Label(wording.draw_offer_note, "muted", scale=0.92))
        for page in pages.values():
            self.tabs.addTab(Scroller(column(*page, STRETCH, spacing=12, margin=12)), "")
        self.reset_button = Button(lambda: _("Reset options…"), self._ask_to_reset, "", "rematch")
        self.close_button = Button(lambda: _("Close"), self.accept, "primary", "check")
        self.setLayout(
            column(self.tabs, row(self.reset_button, STRETCH, self.close_button), margin=12)
        )
        fit_to_screen(self, em(34), em(29))
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def show_rules(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.open()

    def _row(self, name: str, option: Option) -> QLayout:
        note = self.notes[name] = Label(kind="muted", scale=0.92)
        if name in _OWN_CONTROLS:
            control = self.controls[name] = _OWN_CONTROLS[name](self._store)
            name_for_readers(control, option.title)
        elif option.choices:
            control = self.controls[name] = Dropdown(
                self._store, name, option.title, option.choices
            )
        else:
            self.controls[name] = Switch(self._store, name, option.title)
            note.setIndent(29)
            return column(self.controls[name], note, spacing=0)
        line = (column if name == "relay" else row)(Label(option.title, bold=True), control)
        for index in range(2):
            line.setStretch(index, 1)
        return column(line, note, spacing=2)

    def _refresh(self) -> None:
        self.setWindowTitle(_("Options"))
        titles = (_("Rules"), _("Display"), _("Sound"), _("Online"))
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, title)
        saved = self._store.values
        for name, option in OPTIONS.items():
            about = option.about() if option.about else ""
            about = option.about_choice(getattr(saved, name)) if option.about_choice else about
            self.notes[name].show_text(about)
            self.controls[name].setAccessibleDescription(about)
            self.controls[name].setEnabled(not option.needs or bool(getattr(saved, option.needs)))

    def _ask_to_reset(self) -> None:
        text = _(
            "Rules, display and sound go back to their defaults. Names, games, scores and the "
            "relay stay."
        )
        reset = (_("Reset the options"), self._store.reset_options)
        confirm(self, _("Reset all options?"), text, reset, _("Keep them"), is_destructive=True)
