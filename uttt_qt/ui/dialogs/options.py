"""The options, each with a short explanation. A change is saved as it is made."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from uttt_qt.i18n import _
from uttt_qt.options import OPTIONS, Tab
from uttt_qt.play.services import Services
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.dialogs.engine_option import EngineOption
from uttt_qt.ui.dialogs.option_rows import OptionRows
from uttt_qt.ui.dialogs.relay_option import MailboxesOption, RelayOption
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import LanguagePicker
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.question import confirm
from uttt_qt.ui.kit.slider import StopSlider
from uttt_qt.ui.kit.sound import player
from uttt_qt.ui.kit.sound.names import Sound
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    column,
    em,
    fit_to_screen,
    row,
)

_VOLUME_STEP = 10


class VolumeSlider(StopSlider):
    def __init__(self, store: SettingsStore) -> None:
        super().__init__(100 // _VOLUME_STEP)
        self._store = store
        self._show_value()
        self.valueChanged.connect(self._set_volume)
        store.changed.connect(self._show_value)

    @property
    def _stop(self) -> int:
        """With the sound off, it stands at nothing."""
        saved = self._store.values
        return round(saved.volume / _VOLUME_STEP) if saved.sound else 0

    def _show_value(self) -> None:
        self.setValue(self._stop)

    def _set_volume(self, stop: int) -> None:
        if stop != self._stop:
            self._store.update(volume=stop * _VOLUME_STEP, sound=True)
            player.play(Sound.MOVE_X, self._store.values)


class SettingsDialog(QDialog):
    engine_game_requested = Signal()

    def __init__(self, services: Services, parent: QWidget) -> None:
        super().__init__(parent)
        store = services.settings
        self._store, self.tabs = store, QTabWidget(usesScrollButtons=False)
        own = {"language": LanguagePicker, "volume": VolumeSlider}
        own |= {"relay": RelayOption, "mailboxes": MailboxesOption}
        self._rows = OptionRows(store, OPTIONS, {name: make(store) for name, make in own.items()})
        self.controls, self.notes = self._rows.controls, self._rows.notes
        for tab in (Tab.GENERAL, Tab.ONLINE):
            page = (self._rows.rows[name] for name, option in OPTIONS.items() if option.tab is tab)
            self.tabs.addTab(Scroller(column(*page, STRETCH, spacing=12, margin=12)), "")
        self.engine = EngineOption(services, self._play_engine)
        self.tabs.addTab(Scroller(column(self.engine, margin=12)), "")
        self.reset_button = Button(lambda: _("Reset options…"), self._ask_to_reset, "", "rematch")
        self.close_button = Button(lambda: _("Close"), self.accept, "primary", "check")
        self.setLayout(
            column(self.tabs, row(self.reset_button, STRETCH, self.close_button), margin=12)
        )
        fit_to_screen(self, em(34), em(29))
        store.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def _refresh(self) -> None:
        self.setWindowTitle(_("Options"))
        titles = (_("General"), _("Online"), _("Other engine"))
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, title)
        self._rows.refresh()

    def _play_engine(self) -> None:
        self.accept()
        self.engine_game_requested.emit()

    def _ask_to_reset(self) -> None:
        text = _(
            "The general options go back to their defaults. The language, the players and their "
            "games stay."
        )
        reset = (_("Reset the options"), self._store.reset_options)
        confirm(self, _("Reset all options?"), text, reset, _("Keep them"), is_destructive=True)
