"""Hosting or finding a game on the same network."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from uttt_qt.i18n import _, join_facts
from uttt_qt.net.lan.discovery import FoundGame
from uttt_qt.session.lobby import Lobby, LobbyRole
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import Label, card, column, em, holder, name_for_readers, row, set_kind
from uttt_qt.ui.screens.lobby.parts import Card, code_field, code_label, hosts_terms

_MOST_ADDRESSES = 4


class NearbyCard(Card):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self._lobby = lobby
        self._listed: list[FoundGame] = []
        self.host_button = Button(lambda: _("Host a game"), self._host)
        self.find_button = Button(lambda: _("Find games"), self.search)
        self.cancel_button = Button(lambda: _("Cancel"), self._cancel, "", "close")
        title = column(
            Label(lambda: _("On the same network"), scale=1.14, bold=True),
            Label(lambda: _("Direct, with no internet needed"), "muted", scale=0.92),
            spacing=0,
        )
        top = row(title, self.host_button, self.find_button, self.cancel_button, grow=title)
        self._hosting, self._joining = self._build_hosting(), self._build_joining()
        self.status, self.terms = StatusLine(), Label(kind="muted", scale=0.92)
        self.fill(column(top, self._hosting, self._joining, self.status, self.terms, spacing=10))

    def _build_hosting(self) -> QWidget:
        self.code_shown, self.addresses_shown = code_label(2.4), code_label(1.1)
        shown = column(
            Label(lambda: _("Join code"), "muted", centred=True),
            self.code_shown,
            Label(lambda: _("Address"), "muted", centred=True),
            self.addresses_shown,
            spacing=2,
        )
        return card(shown, "track", 16)

    def _build_joining(self) -> QWidget:
        self.games = QListWidget()
        self.games.setFixedHeight(em(5.5))
        set_kind(self.games, "list")
        name_for_readers(self.games, lambda: _("Games on your network"))
        self.games.currentRowChanged.connect(self._pick)
        self.address = code_field(lambda: _("Address"), self.call)
        self.code = code_field(lambda: _("Join code"), self.call)
        for field in (self.address, self.code):
            field.textEdited.connect(lambda: self._lobby.dismiss_problem(LobbyRole.GUEST))
            field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.join_button = Button(lambda: _("Join"), self.call, "primary", "start")
        fields = row(
            column(Label(lambda: _("Address"), "muted", scale=0.86), self.address, spacing=2),
            column(Label(lambda: _("Join code"), "muted", scale=0.86), self.code, spacing=2),
            self.join_button,
        )
        fields.setStretch(0, 2)
        fields.setStretch(1, 1)
        fields.setAlignment(self.join_button, Qt.AlignmentFlag.AlignBottom)
        title = Label(lambda: _("Games on your network"), "muted", scale=0.86)
        return holder(column(column(title, self.games, spacing=2), fields))

    def search(self) -> None:
        self._lobby.search()
        self.code.setFocus()

    def call(self) -> None:
        self._lobby.call(self.address.text(), self.code.text())

    def refresh(self) -> None:
        lobby, role = self._lobby, self._lobby.role
        is_mine = role in (LobbyRole.HOST, LobbyRole.GUEST)
        self.host_button.setVisible(not is_mine)
        self.find_button.setVisible(not is_mine)
        self.cancel_button.setVisible(is_mine)
        addresses = lobby.listener.reachable_at() if lobby.listener else []
        self._hosting.setVisible(bool(addresses))
        self._joining.setVisible(role is LobbyRole.GUEST and not lobby.invited)
        self.code_shown.setText(lobby.invited.state.code if lobby.invited else "")
        self.addresses_shown.setText("\n".join(map(str, addresses[:_MOST_ADDRESSES])))
        self.terms.show_text(
            hosts_terms(lobby.invited.state) if lobby.invited and addresses else ""
        )
        if lobby.found != self._listed:
            self.games.clear()
            self._listed = lobby.found
            self.games.addItems([join_facts(map(str, game)) for game in lobby.found])
        self.address.setPlaceholderText(str(lobby.found[0][0]) if len(lobby.found) == 1 else "")
        problem = lobby.problem or (lobby.link and lobby.link.problem)
        if is_mine and (trouble := lobby.trouble):
            self.status.show_status(trouble.describe(""), Sign.PROBLEM)
        elif is_mine and problem:
            self.status.show_status(problem(), Sign.PROBLEM)
        else:
            self.status.show_status(self._progress() if is_mine else "")

    def _progress(self) -> str:
        if self._lobby.role is LobbyRole.HOST:
            return _("Waiting for a friend to join. Tell them the code.")
        if self._lobby.is_calling or self._lobby.invited:
            return _("Connecting…")
        if self._lobby.is_searching:
            return _("Searching… You can also type the address.")
        return _("Type the address that the host sees.")

    def _host(self) -> None:
        self._lobby.host(None, None, None)
        self.cancel_button.setFocus()

    def _cancel(self) -> None:
        self._lobby.cancel()
        self.host_button.setFocus()

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.address.setText(str(self._listed[index][0]))
