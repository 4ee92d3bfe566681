"""Hosting a network game, or joining one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.model.lobby import Lobby, Role
from uttt_qt.net.direct.discovery import FoundGame
from uttt_qt.storage.lineup import human_seat
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.page import Page, back_button, page_header
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    Label,
    card,
    column,
    em,
    name_for_readers,
    set_kind,
)
from uttt_qt.ui.screens.screen import Screen

_MOST_ADDRESSES = 4


class LobbyScreen(Screen):
    def __init__(self, lobby: Lobby, settings: SettingsStore) -> None:
        super().__init__()
        self._lobby, self._settings = lobby, settings
        self._listed: list[FoundGame] = []
        self._title, self.message = Label(scale=1.5, bold=True), Banner()
        self._host_card, self._join_card = self._build_host_card(), self._build_join_card()
        self.back_button = back_button(self.go_back)
        header = page_header(self.back_button, self._title)
        body = column(header, self.message, self._host_card, self._join_card, STRETCH, spacing=10)
        self.setLayout(column(Page(body, 32, 30)))
        settings.changed.connect(self._refresh)
        lobby.changed.connect(self._refresh)
        live(self, self._refresh)

    def _build_host_card(self) -> QWidget:
        self.code_shown = Label(scale=2.4, bold=True, centred=True)
        self.addresses_shown = Label(scale=1.15, centred=True)
        for label in (self.code_shown, self.addresses_shown):
            label.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._rules = Label(kind="muted", centred=True)
        return card(
            column(
                Label(lambda: _("Join code"), "muted", centred=True),
                self.code_shown,
                Label(lambda: _("Address"), "muted", centred=True),
                self.addresses_shown,
                self._rules,
            ),
            margin=20,
        )

    def _build_join_card(self) -> QWidget:
        self.games = QListWidget()
        self.games.setFixedHeight(em(4.5))
        set_kind(self.games, "list")
        name_for_readers(self.games, lambda: _("Games on your network"))
        self.games.currentRowChanged.connect(self._pick)
        self._searching = Label(kind="muted", scale=0.92)
        self.address, self.code = QLineEdit(), QLineEdit()
        self.join_button = Button(lambda: _("Join a game"), self._call, "primary", "globe")
        layout = column(
            Label(lambda: _("Games on your network"), bold=True),
            self.games,
            self._searching,
            spacing=6,
        )
        for field, words in (
            (self.address, lambda: _("Address")),
            (self.code, lambda: _("Join code")),
        ):
            name_for_readers(field, words)
            field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            field.returnPressed.connect(self._call)
            layout.addWidget(Label(words, bold=True))
            layout.addWidget(field)
        layout.addWidget(self.join_button)
        return card(layout, margin=20)

    def join(self, address: str, code: str) -> None:
        self.address.setText(address or self.address.text())
        self.code.setText(code)
        (self._call if address else self._lobby.search)()
        self.address.setFocus()

    def leave(self) -> None:
        self._lobby.stop()

    def _call(self) -> None:
        self._lobby.call(self.address.text(), self.code.text())

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.address.setText(str(self._listed[index].address))

    def _refresh(self) -> None:
        lobby, is_host = self._lobby, self._lobby.role is Role.HOST
        self._title.setText(_("Host a game") if is_host else _("Join a game"))
        self._host_card.setVisible(lobby.hosting is not None)
        self._join_card.setVisible(not is_host)
        self.code_shown.setText(lobby.hosting.listener.code if lobby.hosting else "")
        self.addresses_shown.setText("\n".join(map(str, lobby.addresses[:_MOST_ADDRESSES])))
        self._rules.setText(wording.rules_summary(self._settings.values.rules))
        if lobby.found != self._listed:
            self.games.clear()
            self._listed = lobby.found
            self.games.addItems(
                [f"{human_seat(game.name, 1).shown_name} · {game.address}" for game in lobby.found]
            )
        self._searching.setText(
            _("Searching… You can also type the address.")
            if lobby.is_searching
            else _("Type the address that the host sees.")
        )
        if lobby.problem:
            self.message.show_message(lobby.problem())
        elif is_host:
            self.message.show_message(
                _("Waiting for a friend to join. Tell them the code."), "hint"
            )
        else:
            self.message.show_message(_("Connecting…") if lobby.is_calling else "", "hint")
