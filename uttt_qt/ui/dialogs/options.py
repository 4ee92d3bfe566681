"""The options, each with a short explanation. A change is saved as it is made."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QListWidget, QTabWidget, QWidget

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.rules import Penalty
from uttt_qt.rules.options import DRAW_RULES, TURN_SECONDS
from uttt_qt.storage.players import forget_player, own_names
from uttt_qt.storage.settings import SettingsStore, ThemeChoice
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
    set_kind,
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


def _theme_names() -> dict[ThemeChoice, str]:
    return {
        ThemeChoice.SYSTEM: _("System theme"),
        ThemeChoice.LIGHT: _("Light"),
        ThemeChoice.DARK: _("Dark"),
    }


def _explained(control: QWidget, explanation: Words, title: Words | None = None) -> QLayout:
    note = Label(explanation, "muted", scale=0.92)
    follow_appearance(control, lambda: control.setAccessibleDescription(explanation()))
    if title is None:
        note.setIndent(29)
        return column(control, note, spacing=0)
    return column(_titled(title, control), note, spacing=2)


def _titled(title: Words, control: QWidget) -> QLayout:
    line = row(Label(title, bold=True), control)
    for index in range(2):
        line.setStretch(index, 1)
    return line


class SettingsDialog(QDialog):
    def __init__(self, store: SettingsStore, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget(usesScrollButtons=False)
        self.relay = RelayOption(store)
        online = [column(self.relay)]
        for page in (self._rules(), self._display(), self._sound(), self._players(), online):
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

    def _kept(self, setting: str, control: QWidget) -> QWidget:
        self.controls[setting] = control
        return control

    def _switch(self, setting: str, words: Words, explanation: Words) -> QLayout:
        return _explained(self._kept(setting, Switch(self._store, setting, words)), explanation)

    def _rules(self) -> list[QLayout]:
        def times() -> dict[int, str]:
            return {0: _("No timer")} | {count: wording.seconds(count) for count in TURN_SECONDS}

        def penalties() -> dict[Penalty, str]:
            return {penalty: wording.penalty_name(penalty) for penalty in Penalty}

        timer = Dropdown(self._store, "turn_seconds", lambda: _("Time for each turn"), times)
        penalty = Dropdown(self._store, "penalty", lambda: _("When time runs out"), penalties)
        self.penalty_info = Label(kind="muted", scale=0.92)
        when = _titled(lambda: _("When time runs out"), self._kept("penalty", penalty))
        return [
            column(
                Label(lambda: _("Changes to the rules and the timer apply from the next game."))
            ),
            _explained(
                self._kept("turn_seconds", timer),
                lambda: _("Only people are timed, from the second move of a game."),
                lambda: _("Time for each turn"),
            ),
            column(when, self.penalty_info, spacing=2),
            *(
                self._switch(
                    setting,
                    partial(wording.draw_rule_name, rule),
                    partial(wording.draw_rule_summary, rule),
                )
                for rule, setting in DRAW_RULES.items()
            ),
            column(Label(wording.draw_offer_note, "muted", scale=0.92)),
        ]

    def _display(self) -> list[QLayout]:
        language = LanguagePicker(self._store)
        theme = Dropdown(self._store, "theme", lambda: _("Theme"), _theme_names)
        return [
            _titled(lambda: _("Language"), self._kept("language", language)),
            _titled(lambda: _("Theme"), self._kept("theme", theme)),
            self._switch(
                "animations",
                lambda: _("Animations"),
                lambda: _("Marks, won boards and the winning line are drawn with a short motion."),
            ),
            self._switch(
                "preview",
                lambda: _("Show where a move sends"),
                lambda: _("Pointing at a cell draws an arrow to the board that it sends to."),
            ),
            self._switch(
                "coordinates",
                lambda: _("Always number boards and cells"),
                lambda: _("Otherwise the numbers show with a hint, and when you look back."),
            ),
            self._switch(
                "confirm_help",
                lambda: _("Ask before help"),
                lambda: _("Ask before a hint, an undo or analysis makes a game unrated."),
            ),
            self._switch(
                "confirm_close",
                lambda: _("Ask before closing"),
                lambda: _("Ask when the window is closed in the middle of a game."),
            ),
        ]

    def _sound(self) -> list[QLayout]:
        self.volume = StopSlider(100 // _VOLUME_STEP)
        name_for_readers(self.volume, lambda: _("Volume"))
        self.volume.valueChanged.connect(self._set_volume)
        return [
            self._switch(
                "sound",
                lambda: _("Play sounds"),
                lambda: _("Moves, won boards, the last seconds and the end of a game."),
            ),
            _titled(lambda: _("Volume"), self.volume),
        ]

    def _players(self) -> list[QLayout]:
        self.names = QListWidget()
        set_kind(self.names, "list")
        name_for_readers(self.names, lambda: _("Players"))
        self.forget_button = Button(lambda: _("Forget this name"), self._forget, "", "delete")
        about = Label(
            lambda: _(
                "Names are added on the start screen. Forgetting one keeps its games, and its "
                "scores come back with it."
            ),
            "muted",
        )
        return [column(about, self.names, row(self.forget_button, STRETCH))]

    def _set_volume(self, stop: int) -> None:
        if stop != round(self._store.values.volume / _VOLUME_STEP):
            self._store.update(volume=stop * _VOLUME_STEP)
            player.play(Sound.MOVE_X, self._store.values)

    def _forget(self) -> None:
        forget_player(self._store, self.names.currentItem().text())

    def _refresh(self) -> None:
        self.setWindowTitle(_("Options"))
        titles = (_("Rules"), _("Display"), _("Sound"), _("Players"), _("Online"))
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, title)
        saved = self._store.values
        self.controls["penalty"].setEnabled(saved.turn_seconds > 0)
        self.controls["penalty"].setAccessibleDescription(wording.penalty_summary(saved.penalty))
        self.penalty_info.setText(wording.penalty_summary(saved.penalty))
        self.volume.setValue(round(saved.volume / _VOLUME_STEP))
        self.volume.setEnabled(saved.sound)
        place = max(0, self.names.currentRow())
        self.names.clear()
        self.names.addItems(own_names(saved))
        self.names.setCurrentRow(min(place, self.names.count() - 1))
        self.forget_button.setEnabled(self.names.count() > 0)

    def _ask_to_reset(self) -> None:
        text = _(
            "Rules, display and sound go back to their defaults. Names, games, scores and the "
            "relay stay."
        )
        reset = (_("Reset the options"), self._store.reset_options)
        confirm(self, _("Reset all options?"), text, reset, _("Keep them"))
