"""The rail down the side of the window: the app's sections above, its switches below."""

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from uttt_qt.i18n import Words, _
from uttt_qt.options import ThemeChoice
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.kit.appearance import follow_appearance, theme
from uttt_qt.ui.kit.art import Logo
from uttt_qt.ui.kit.buttons import ActionButton, Button
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.theme import DARK
from uttt_qt.ui.kit.widgets import CENTRE, STRETCH, column, em, name_for_readers, set_kind
from uttt_qt.ui.screens.screen import Section


class Rail(QFrame):
    def __init__(self, actions: Actions, settings: SettingsStore) -> None:
        super().__init__()
        self._settings = settings
        set_kind(self, "rail")
        name_for_readers(self, lambda: _("Navigation"))
        entries: dict[Section, tuple[QAction, str, Words]] = {
            Section.PLAY: (actions.home, "play", lambda: _("Play")),
            Section.LEARN: (actions.learn, "learn", lambda: _("Learn")),
            Section.ANALYSIS: (actions.analyse, "analysis", lambda: _("Analysis")),
            Section.GAMES: (actions.library, "games", lambda: _("Games")),
            Section.PROGRESS: (actions.progress, "progress", lambda: _("Progress")),
        }
        self.entries = {
            section: ActionButton(action, "rail", icon, words)
            for section, (action, icon, words) in entries.items()
        }
        self._section = Section.PLAY
        for entry in self.entries.values():
            entry.setCheckable(True)
            # A click that leads nowhere must not leave its entry marked.
            entry.clicked.connect(self._mark)
        self.sound_button = Button(None, self._switch_sound, "bare")
        self.theme_button = Button(None, self._switch_theme, "bare")
        self.switches = (
            self.sound_button,
            self.theme_button,
            ActionButton(actions.options, "bare", "options"),
            ActionButton(actions.manual, "bare", "help"),
        )
        self._logo, self._grid, self._columns = Logo(em(1.7)), QGridLayout(), 0
        self._grid.setSpacing(0)
        self._column = column(self._logo, *self.entries.values(), STRETCH, self._grid, spacing=3)
        self._column.setAlignment(self._logo, CENTRE)
        self._column.insertSpacing(1, 6)
        self._column.setContentsMargins(5, 8, 5, 4)
        self._scroller = Scroller(self._column, has_bar=False)
        self._scroller.ask_for_width(em(4.2))
        self.setLayout(column(self._scroller))
        self._arrange(columns=1)
        settings.changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def show_section(self, section: Section) -> None:
        self._section = section
        self._mark()

    def show_waiting(self, count: int) -> None:
        """The number of games with friends in which it is the player's turn."""
        said = _("Waiting for you: {count}", count=count) if count else ""
        self.entries[Section.PLAY].show_count(count, said)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        entries = sum(entry.sizeHint().height() + 3 for entry in self.entries.values())
        switches = sum(switch.sizeHint().height() for switch in self.switches)
        self._arrange(columns=1 if self.height() > entries + switches + em(4) else 2)
        # In a low window the switches stay in view.
        spare = self.height() - entries - switches // self._columns - 30
        self._logo.setVisible(spare > em(1.7))

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for place, switch in enumerate(self.switches):
                self._grid.removeWidget(switch)
                self._grid.addWidget(switch, *divmod(place, columns), CENTRE)

    def _mark(self) -> None:
        for section, entry in self.entries.items():
            entry.setChecked(section is self._section)

    def _switch_sound(self) -> None:
        self._settings.update(sound=not self._settings.values.sound)

    def _switch_theme(self) -> None:
        self._settings.update(theme=ThemeChoice.LIGHT if theme() is DARK else ThemeChoice.DARK)

    def _refresh(self) -> None:
        is_on, is_dark = self._settings.values.sound, theme() is DARK
        self.sound_button.set_icon("sound" if is_on else "muted")
        self.sound_button.setText(_("Turn sound off") if is_on else _("Turn sound on"))
        self.theme_button.set_icon("light" if is_dark else "dark")
        self.theme_button.setText(_("Switch to light") if is_dark else _("Switch to dark"))
