"""The first screen: who is playing, their next opponent, and their unfinished games."""

from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.library import StoredGame
from uttt_qt.ui.actions import Actions
from uttt_qt.ui.dialogs.names import ask_to_rename
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.controls import LanguagePicker
from uttt_qt.ui.kit.link_card import LinkCard
from uttt_qt.ui.kit.page import Page
from uttt_qt.ui.kit.widgets import STRETCH, Label, LineLabel, column, em, row
from uttt_qt.ui.screens.screen import Screen
from uttt_qt.ui.screens.start.opponent_card import OpponentCard
from uttt_qt.ui.screens.start.seat_chips import SeatChips
from uttt_qt.ui.screens.start.strip import Strip
from uttt_qt.ui.screens.start.unfinished_card import UnfinishedCard

# The height, in lines of text, from which there is room for everything at full size.
_ROOMY = 30
_MOST_GAMES = 3


class StartScreen(Screen):
    two_players_requested = Signal()
    friend_requested = Signal()
    tournament_requested = Signal()
    continue_requested = Signal(object)  # Path

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        services = self._services = workspace.services
        self._unfinished: list[StoredGame] = []
        self._damaged = ""
        self._title = LineLabel(scale=1.6, bold=True)
        self.edit_button = Button(None, self._edit_players, "link", "edit")
        self.language = LanguagePicker(services.settings)
        self.players, self.opponent = SeatChips(services, "player1"), OpponentCard(services)
        self.play_button = self.opponent.play_button
        self.two_players = LinkCard(
            lambda: _("Two players"), ("people", "o"), self.two_players_requested.emit
        )
        self.friend = LinkCard(
            lambda: _("A friend elsewhere"), ("globe", "hint"), self.friend_requested.emit
        )
        self.tournament = LinkCard(
            lambda: _("Tournament"), ("trophy", "x"), self.tournament_requested.emit
        )
        self._modes = (self.two_players, self.friend, self.tournament)
        self.strip = Strip(services.settings, actions)
        self.games = [UnfinishedCard() for _game in range(_MOST_GAMES)]
        self.note = Label(kind="muted", scale=0.9, centred=True)
        header = row(self._title, self.edit_button, self.language, grow=self._title)
        below = (self.strip, *self.games, self.note)
        self._column = column(
            header, self.players, self.opponent, row(*self._modes), *below, STRETCH
        )
        self.setLayout(column(Page(self._column, 40, 34.5)))
        for game in self.games:
            game.continue_requested.connect(self.continue_requested)
        services.players.changed.connect(self._follow_library)
        services.settings.changed.connect(self._refresh)
        workspace.online_changed.connect(self._refresh)
        follow_appearance(self, self._refresh)

    @property
    def continue_button(self) -> Button:
        """That of the newest game here, or else of an online one."""
        return (self.strip if self.games[0].isHidden() else self.games[0]).continue_button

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
        self._column.setSpacing(12 if is_roomy else 6)
        for part in (self.opponent, *self._modes):
            part.set_roomy(is_roomy)

    def _edit_players(self) -> None:
        if (player := self._services.player).is_nameless:
            ask_to_rename(self, self._services, player)
        else:
            self._actions.players.trigger()

    def _follow_library(self) -> None:
        if self.is_in_front:
            self._unfinished, self._damaged = self._workspace.games_to_continue(_MOST_GAMES)
            self._refresh()

    def _refresh(self) -> None:
        services, workspace = self._services, self._workspace
        self._title.setText(_("Who is playing?"))
        is_nameless = services.player.is_nameless
        self.edit_button.setText(_("Add your name") if is_nameless else _("Edit players"))
        self.players.refresh()
        self.opponent.refresh()
        live = [each for each in workspace.online_games if each.is_live]
        online = {each.path for each in live}
        here = [each for each in self._unfinished if each.path not in online]
        for card, stored in zip_longest(self.games, here):
            card.show_game(stored, services.players.people)
        is_new = not (here or services.history.results(services.player.id))
        self.strip.offer(live, workspace.has_unsent_news, is_new)
        self.two_players.show_about(_("On this machine"))
        self.friend.show_about(_("Online, or on your network"))
        running = [each for each in services.tournaments.all[-1:] if each.due]
        self.tournament.show_about(
            wording.tournament_progress(running[0]) if running else _("Three or more"),
            bool(running),
        )
        self.note.show_text(wording.damaged_note(self._damaged) if self._damaged else "")
