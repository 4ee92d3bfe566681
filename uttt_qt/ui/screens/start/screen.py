"""The first screen: continue a game, or choose an opponent and play."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.options import Opponent
from uttt_qt.play.engine_jobs import EngineState
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.library import StoredGame
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import make_exclusive
from uttt_qt.ui.kit.controls import LanguagePicker
from uttt_qt.ui.kit.page import Page
from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, column, em, row
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.start.mode_card import ModeCard
from uttt_qt.ui.screens.start.set_up import PICTURES, SetUpCard
from uttt_qt.ui.screens.start.strip import Strip

# The height, in lines of text, from which there is room for everything at full size.
_ROOMY = 33.5
_MODES: dict[Opponent, tuple[Words, Words]] = {
    Opponent.COMPUTER: (lambda: _("Computer"), lambda: _("From first steps to Master")),
    Opponent.HUMAN: (lambda: _("Two players"), lambda: _("On this machine")),
    Opponent.NETWORK: (lambda: _("A friend elsewhere"), lambda: _("Online, or on your network")),
}


class StartScreen(Screen):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._services = workspace, workspace.services
        self._settings = workspace.services.settings
        self._unfinished: StoredGame | None = None
        self._damaged = ""
        self._title = LineLabel(scale=1.8, bold=True)
        self._tagline = Label(
            lambda: _("The cell you pick is the board they play in next."), "muted"
        )
        self.language = LanguagePicker(self._settings)
        self.strip = Strip(self._settings, actions)
        self.modes = {
            kind: ModeCard(*words, PICTURES[kind], partial(self._settings.update, opponent=kind))
            for kind, words in _MODES.items()
        }
        make_exclusive(list(self.modes.values()), self)
        self.set_up = SetUpCard(self._services)
        self.play_button = self.set_up.play_button
        self.continue_button = self.strip.continue_button
        self.note = Label(kind="muted", scale=0.9, centred=True)
        header = row(column(self._title, self._tagline, spacing=0), self.language)
        header.setStretch(0, 1)
        modes = row(*self.modes.values(), spacing=10)
        self._column = column(header, self.strip, modes, self.set_up, self.note, STRETCH)
        self.setLayout(column(Page(self._column, 40, _ROOMY + 1)))
        self._settings.changed.connect(self._refresh)
        self._services.engine.state_changed.connect(self._refresh)
        workspace.online_changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    def enter(self) -> None:
        library = self._services.library
        library.changed.connect(self._follow_library)
        library.indexer.watch(True)
        self._follow_library()
        (self.continue_button if self._unfinished else self.play_button).setFocus()

    def leave(self) -> None:
        library = self._services.library
        library.changed.disconnect(self._follow_library)
        library.indexer.watch(False)

    def go_back(self) -> None:
        """Nothing lies behind the first screen."""

    def resizeEvent(self, _event: QResizeEvent) -> None:
        is_roomy = self.height() >= em(_ROOMY)
        self._tagline.setVisible(self.height() >= em(25))
        self._column.setSpacing(12 if is_roomy else 7)
        self.strip.set_roomy(is_roomy)
        self.set_up.set_roomy(is_roomy)
        for mode in self.modes.values():
            mode.set_roomy(is_roomy)

    def _follow_library(self) -> None:
        self._unfinished, self._damaged = self._workspace.game_to_continue()
        self.set_up.refresh()
        self._refresh()

    def _refresh(self) -> None:
        self._title.setText(wording.app_name())
        self.modes[self._settings.values.opponent].setChecked(True)
        self.strip.offer(
            self._unfinished, self._workspace.online_games, self._workspace.has_unsent_news
        )
        notes = [wording.damaged_note(self._damaged)] if self._damaged else []
        if self._services.engine.state is EngineState.COMPILING:
            notes.append(wording.compiling_note())
        self.note.show_text("\n".join(notes))
