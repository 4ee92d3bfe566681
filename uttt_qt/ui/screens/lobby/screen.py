"""The lobby's cards, of which those that are in use stay in view."""

from uttt_qt.i18n import _
from uttt_qt.options import Opponent
from uttt_qt.session.lobby import LobbyRole
from uttt_qt.session.pair_choice import PairChoice
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.dialogs.rules_button import RulesButton
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.page import Page, back_button, page_header
from uttt_qt.ui.kit.widgets import STRETCH, column
from uttt_qt.ui.screens.lobby.accept_card import AcceptCard
from uttt_qt.ui.screens.lobby.friends_card import FriendsCard
from uttt_qt.ui.screens.lobby.invite_card import InviteCard
from uttt_qt.ui.screens.lobby.nearby_card import NearbyCard
from uttt_qt.ui.screens.lobby.terms_card import TermsCard
from uttt_qt.ui.screens.screen import Screen


class LobbyScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._lobby = workspace.lobby
        settings = workspace.services.settings
        self.back_button = back_button(self.go_back)
        self.friends, self.invite = (
            FriendsCard(workspace.friends),
            InviteCard(self._lobby, settings),
        )
        self.accept, self.nearby = AcceptCard(self._lobby, settings), NearbyCard(self._lobby)
        header = page_header(self.back_button, lambda: _("A friend elsewhere"))
        services = workspace.services
        self.rules = RulesButton(
            PairChoice(services, lambda: services.new_games.pair(Opponent.NETWORK), self)
        )
        header.addWidget(self.rules)
        self.terms = TermsCard(self._lobby)
        cards = (self.terms, self.friends, self.invite, self.accept, self.nearby)
        self._page = Page(column(header, *cards, STRETCH, spacing=10), 33, 34.5)
        self.setLayout(column(self._page))
        settings.changed.connect(self._refresh)
        self._lobby.changed.connect(self._refresh)
        workspace.online_changed.connect(self._refresh_in_front)
        services.library.changed.connect(self._refresh_in_front)
        follow_appearance(self, self._refresh)

    def enter(self) -> None:
        self.accept.field.clear()
        self._refresh()
        firsts = (self.friends.list, self.invite.create_button, self.invite.copy_button)
        next((first for first in firsts if first.isVisibleTo(self)), self.back_button).setFocus()
        self._page.verticalScrollBar().setValue(0)

    def leave(self) -> None:
        self._lobby.stop()

    def _refresh_in_front(self) -> None:
        if self.is_in_front:
            self._refresh()

    def _refresh(self) -> None:
        role, held = self._lobby.role, self._lobby.invited
        is_nearby = role in (LobbyRole.HOST, LobbyRole.GUEST)
        self.friends.refresh(is_wanted=not (is_nearby or held))
        self.invite.setVisible(not (is_nearby or (held and role is LobbyRole.INVITED)))
        self.rules.setVisible(not held and role is not LobbyRole.GUEST)
        self.accept.setVisible(not (is_nearby or self._lobby.is_asking))
        self.nearby.setVisible(not self._lobby.is_asking)
        for card in (self.terms, self.invite, self.accept, self.nearby):
            card.refresh()
