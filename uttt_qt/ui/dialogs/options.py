"""The options, each with a short explanation. A change is saved as it is made."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QTabWidget, QWidget

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.rules import Penalty
from uttt_qt.rules.options import DRAW_RULES, TURN_SECONDS
from uttt_qt.storage.lineup import Starter
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.controls import Dropdown, LanguagePicker, NameField, Switch, theme_picker
from uttt_qt.ui.kit.prompts import confirm
from uttt_qt.ui.kit.widgets import STRETCH, Button, Label, Scroller, column, em, row

PLAYERS_TAB, RULES_TAB = 0, 1


def _explained(control: QWidget, explanation: Words, title: Words | None = None) -> QLayout:
    note = Label(explanation, "muted", scale=0.92)
    live(control, lambda: control.setAccessibleDescription(explanation()))
    if title is None:
        note.setIndent(29)
        return column(control, note, spacing=0)
    line = row(Label(title, bold=True), control)
    for index in range(2):
        line.setStretch(index, 1)
    return column(line, note, spacing=4)


class SettingsDialog(QDialog):
    def __init__(self, store: SettingsStore, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget(usesScrollButtons=False)
        for page in (self._players(), self._rules(), self._timer(), self._display()):
            self.tabs.addTab(Scroller(column(*page, STRETCH, spacing=14, margin=12)), "")
        self.reset_button = Button(lambda: _("Reset options…"), self._ask_to_reset)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.accept)
        note = Label(
            lambda: _("Changes to the rules and the timer apply from the next game."), "muted"
        )
        self.setLayout(column(self.tabs, note, row(self.reset_button, STRETCH, buttons), margin=14))
        self.resize(em(38), em(31))
        store.changed.connect(self._refresh)
        live(self, self._refresh)

    def _kept(self, setting: str, control: QWidget) -> QWidget:
        self.controls[setting] = control
        return control

    def _switch(self, setting: str, words: Words, explanation: Words) -> QLayout:
        return _explained(self._kept(setting, Switch(self._store, setting, words)), explanation)

    def _players(self) -> list[QLayout]:
        def starters() -> dict[Starter, str]:
            return {
                Starter.PLAYER1: _("Player 1"),
                Starter.PLAYER2: _("Player 2"),
                Starter.RANDOM: _("Random"),
            }

        def name(setting: str, title: Words, explanation: Words) -> QLayout:
            return _explained(
                self._kept(setting, NameField(self._store, setting, title)), explanation, title
            )

        starter = Dropdown(self._store, "starter", lambda: _("Who starts"), starters)
        return [
            name(
                "player1",
                lambda: _("Player 1"),
                lambda: _("Your name, also against the computer and over the network."),
            ),
            name(
                "player2",
                lambda: _("Player 2"),
                lambda: _("The name of the second player on this machine."),
            ),
            _explained(
                self._kept("starter", starter),
                lambda: _(
                    "Whoever starts plays X. In a rematch the loser starts; after a draw the "
                    "players swap."
                ),
                lambda: _("Who starts"),
            ),
        ]

    def _rules(self) -> list[QLayout]:
        switches = [
            self._switch(
                setting,
                partial(wording.draw_rule_name, rule),
                partial(wording.draw_rule_summary, rule),
            )
            for rule, setting in DRAW_RULES.items()
        ]
        return [*switches, column(Label(wording.draw_offer_note, "muted", scale=0.92))]

    def _timer(self) -> list[QLayout]:
        def times() -> dict[int, str]:
            return {0: _("No timer")} | {count: wording.seconds(count) for count in TURN_SECONDS}

        def penalties() -> dict[Penalty, str]:
            return {penalty: wording.penalty_name(penalty) for penalty in Penalty}

        timer = Dropdown(self._store, "turn_seconds", lambda: _("Time for each turn"), times)
        penalty = Dropdown(self._store, "penalty", lambda: _("When time runs out"), penalties)
        self.penalty_info = Label(kind="muted", scale=0.92)
        title = Label(lambda: _("When time runs out"), bold=True)
        return [
            _explained(
                self._kept("turn_seconds", timer),
                lambda: _("Only people are timed, never the computer."),
                lambda: _("Time for each turn"),
            ),
            column(row(title, self._kept("penalty", penalty)), self.penalty_info, spacing=4),
        ]

    def _display(self) -> list[QLayout]:
        language, theme = LanguagePicker(self._store), theme_picker(self._store)
        return [
            _explained(
                self._kept("language", language),
                lambda: _("Changes at once, even in mid-game."),
                lambda: _("Language"),
            ),
            _explained(
                self._kept("theme", theme),
                lambda: _("Light, dark, or whichever your system uses."),
                lambda: _("Theme"),
            ),
            self._switch(
                "animations",
                lambda: _("Animations"),
                lambda: _("Marks, won boards and the winning line are drawn with a short motion."),
            ),
            self._switch(
                "preview",
                lambda: _("Show where a move sends"),
                lambda: _("Pointing at a cell outlines the board your opponent would play in."),
            ),
            self._switch(
                "confirm_close",
                lambda: _("Ask before closing"),
                lambda: _("Ask when the window is closed in the middle of a game."),
            ),
        ]

    def _refresh(self) -> None:
        self.setWindowTitle(_("Options"))
        for index, title in enumerate((_("Players"), _("Draw rules"), _("Timer"), _("Display"))):
            self.tabs.setTabText(index, title)
        saved = self._store.values
        self.controls["penalty"].setEnabled(saved.turn_seconds > 0)
        self.controls["penalty"].setAccessibleDescription(wording.penalty_summary(saved.penalty))
        self.penalty_info.setText(wording.penalty_summary(saved.penalty))

    def _ask_to_reset(self) -> None:
        text = _(
            "Names, rules, timer and display go back to their defaults. Games and scores are kept."
        )
        confirm(self, _("Reset all options?"), text, _("Reset"), self._store.reset_options)
