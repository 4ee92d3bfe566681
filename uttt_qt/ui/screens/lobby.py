"""Hosting a network game, or joining one."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from uttt_qt import wording
from uttt_qt.errors import NetworkError
from uttt_qt.i18n import Words, _
from uttt_qt.net.direct.address import check_code, parse_address
from uttt_qt.net.direct.dialer import describe_failure
from uttt_qt.net.direct.discovery import Announcer, Browser, FoundGame
from uttt_qt.net.direct.lobby import Hosting, Joining
from uttt_qt.play.services import Services
from uttt_qt.storage.lineup import human_seat
from uttt_qt.ui.kit.appearance import live
from uttt_qt.ui.kit.art import HomeButton
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.widgets import (
    STRETCH,
    Button,
    Label,
    Scroller,
    card,
    column,
    em,
    holder,
    name_for_readers,
    row,
    set_kind,
)

_MOST_ADDRESSES = 4


class LobbyScreen(QWidget):
    home_requested = Signal()
    started = Signal(object)  # Session

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.hosting: Hosting | None = None
        self._joining: Joining | None = None
        self._discovery: Announcer | Browser | None = None
        self._found: list[FoundGame] = []
        self._is_host, self._has_discovery_failed = True, False
        self._problem: Words | None = None
        self._title, self.message = Label(scale=1.25, bold=True), Banner()
        self._host_card, self._join_card = self._build_host_card(), self._build_join_card()
        cancel = Button(lambda: _("Cancel"), self.home_requested.emit)
        middle = holder(
            column(self._host_card, self._join_card, self.message, row(STRETCH, cancel))
        )
        middle.setFixedWidth(em(28))
        header = row(HomeButton(self.home_requested.emit), self._title)
        page = column(header, STRETCH, row(STRETCH, middle, STRETCH), STRETCH)
        page.setContentsMargins(14, 4, 14, 14)
        self.setLayout(column(Scroller(page)))
        services.settings.changed.connect(self._refresh)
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
        self.games.setFixedHeight(em(7))
        set_kind(self.games, "list")
        name_for_readers(self.games, lambda: _("Games on your network"))
        self.games.currentRowChanged.connect(self._pick)
        self._searching = Label(kind="muted", scale=0.92)
        self.address, self.code = QLineEdit(), QLineEdit()
        self.join_button = Button(lambda: _("Join a game"), self._call, "primary")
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

    def host(self, address: str | None, port: int | None, code: str | None) -> None:
        self._begin(is_host=True)
        try:
            self.hosting = Hosting(
                self._services, address or "", port, check_code(code) if code else ""
            )
        except NetworkError as error:
            self._report(partial(str, error))
            return
        self.hosting.started.connect(self.started)
        addresses = self.hosting.listener.reachable_at()
        self.code_shown.setText(self.hosting.listener.code)
        self.addresses_shown.setText("\n".join(map(str, addresses[:_MOST_ADDRESSES])))
        self._discovery = Announcer()
        self._discovery.start(self._services.settings.values.player1, addresses)
        self._refresh()

    def join(self, address: str, code: str) -> None:
        self._begin(is_host=False)
        self.address.setText(address or self.address.text())
        self.code.setText(code)
        self.address.setFocus()
        if address:
            self._call()
            return
        self._discovery = Browser()
        self._discovery.changed.connect(self._list_games)
        self._discovery.failed.connect(self._note_discovery_failed)
        self._discovery.start()
        self._refresh()

    def stop(self) -> None:
        if self.hosting:
            self.hosting.close()
        if self._joining:
            self._joining.close()
        if self._discovery:
            self._discovery.blockSignals(True)
            self._discovery.stop()
        self.hosting = self._joining = self._discovery = None

    def _begin(self, is_host: bool) -> None:
        self.stop()
        self._is_host, self._problem, self._has_discovery_failed = is_host, None, False
        self._list_games([])

    def _call(self) -> None:
        try:
            address, code = parse_address(self.address.text()), check_code(self.code.text())
        except NetworkError as error:
            self._report(partial(str, error))
            return
        if self._joining:
            self._joining.close()
        self._joining = Joining(self._services, address, code)
        self._joining.started.connect(self.started)
        self._joining.failed.connect(
            lambda cause: self._report(partial(describe_failure, cause, address))
        )
        self._report(None)
        self._joining.dial()

    def _report(self, problem: Words | None) -> None:
        self._problem = problem
        self._refresh()

    def _list_games(self, found: list[FoundGame]) -> None:
        self._found = found
        self.games.clear()
        self.games.addItems(
            [f"{human_seat(game.name, 1).shown_name} · {game.address}" for game in found]
        )
        self._refresh()

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.address.setText(str(self._found[index].address))

    def _note_discovery_failed(self) -> None:
        self._has_discovery_failed = True
        self._refresh()

    def _refresh(self) -> None:
        self._title.setText(_("Host a game") if self._is_host else _("Join a game"))
        self._host_card.setVisible(self.hosting is not None)
        self._join_card.setVisible(not self._is_host)
        self._rules.setText(wording.rules_summary(self._services.settings.values.rules))
        is_searching = self._discovery is not None and not self._has_discovery_failed
        self._searching.setText(
            _("Searching… You can also type the address.")
            if is_searching
            else _("Type the address that the host sees.")
        )
        if self._problem:
            self.message.show_message(self._problem())
        elif self._is_host:
            self.message.show_message(
                _("Waiting for a friend to join. Tell them the code."), "hint"
            )
        else:
            self.message.show_message(_("Connecting…") if self._joining else "", "hint")
