"""Meeting a friend, online or on the same network, and what the player is waiting for."""

from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import Words, _
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.lan.address import Address, check_code, parse_address
from uttt_qt.net.lan.dialer import describe_failure
from uttt_qt.net.lan.discovery import Announcer, Browser, FoundGame
from uttt_qt.net.lan.lobby import Hosting, Joining
from uttt_qt.net.protocol.invitation import parse_invitation
from uttt_qt.net.protocol.log import Terms
from uttt_qt.net.referee import seat
from uttt_qt.net.relay.address import chosen_relay
from uttt_qt.net.session import OnlineSession
from uttt_qt.net.trouble import Trouble
from uttt_qt.options import Opponent
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark


class LobbyRole(Enum):
    UNDECIDED = auto()
    # Online.
    INVITER = auto()
    INVITED = auto()
    # On the same network.
    HOST = auto()
    GUEST = auto()


class Lobby(QObject):
    changed = Signal()
    started = Signal(object)  # LiveGame

    def __init__(self, services: Services, online: OnlineGames, parent: QObject) -> None:
        super().__init__(parent)
        self._services, self._online = services, online
        self.role = LobbyRole.UNDECIDED
        # An invitation, made or accepted here, that has yet to lead to a game.
        self.invited: OnlineSession | None = None
        self.hosting: Hosting | None = None
        self.addresses: list[Address] = []
        self.found: list[FoundGame] = []
        self.problem: Words | None = None
        self._joining: Joining | None = None
        self._discovery: Announcer | Browser | None = None
        online.changed.connect(self._follow_online)

    @property
    def is_searching(self) -> bool:
        return isinstance(self._discovery, Browser)

    @property
    def is_calling(self) -> bool:
        return self._joining is not None

    # Online.

    @property
    def trouble(self) -> Trouble | None:
        session = self.invited
        return self._online.trouble_with(session.path, session.state) if session else None

    @property
    def is_posted(self) -> bool:
        return self.invited is not None and self._online.is_sent(self.invited.state)

    def invite(self, relay: str = "", first_mark: Mark | None = None) -> None:
        self._begin(LobbyRole.INVITER)
        saved, lineup = (
            self._services.settings.values,
            self._services.new_games.lineup(Opponent.NETWORK, first_mark),
        )
        try:
            relay = relay or chosen_relay(saved.relay)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        terms = Terms(lineup.first_mark, self._services.players.options_of(lineup).rules)
        self._wait_for(self._online.invite(relay, terms, self._services.roster.name_for_friends))

    def accept(self, text: str) -> None:
        self._begin(LobbyRole.INVITED)
        name = self._services.roster.name_for_friends
        try:
            self._wait_for(self._online.accept(parse_invitation(text), name))
        except UtttError as error:
            self._report(partial(str, error))

    def reopen(self, path: Path) -> None:
        self.stop()
        self._wait_for(self._online.open(path))

    def cancel(self) -> None:
        """Unlike leaving the lobby, this gives up an invitation for good."""
        session, self.invited = self.invited, None
        if session:
            self._online.withdraw(session)
        self.stop()

    def _wait_for(self, session: OnlineSession) -> None:
        self.role = LobbyRole.INVITER if session.state.role == "host" else LobbyRole.INVITED
        self.invited = session
        self._follow_online()

    def _follow_online(self) -> None:
        if session := self.invited:
            if session.protocol:
                self.invited, self.role = None, LobbyRole.UNDECIDED
                self.started.emit(seat(self._services, self._online, session))
            self.changed.emit()

    # On the same network.

    def host(self, address: str | None, port: int | None, code: str | None) -> None:
        self._begin(LobbyRole.HOST)
        try:
            code = check_code(code) if code else ""
            self.hosting = Hosting(self._services, address or "", port, code)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        self.hosting.started.connect(self.started)
        self.addresses = self.hosting.listener.reachable_at()
        self._discovery = Announcer()
        self._discovery.start(self._services.roster.name_for_friends, self.addresses)
        self.changed.emit()

    def search(self) -> None:
        self._begin(LobbyRole.GUEST)
        self._discovery = Browser()
        self._discovery.changed.connect(self._list_games)
        self._discovery.failed.connect(self._give_up_searching)
        self._discovery.start()
        self.changed.emit()

    def call(self, address_text: str, code_text: str) -> None:
        if self.role is not LobbyRole.GUEST:
            self._begin(LobbyRole.GUEST)
        self._hang_up()
        if not address_text.strip():
            if len(self.found) != 1:
                self._report(lambda: _("Choose a game from the list, or type its address."))
                return
            address_text = str(self.found[0].address)
        try:
            address, code = parse_address(address_text), check_code(code_text)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        self._joining = Joining(self._services, address, code)
        self._joining.started.connect(self.started)
        self._joining.failed.connect(
            lambda cause: self._report(partial(describe_failure, cause, address))
        )
        self._report(None)
        self._joining.dial()

    def stop(self) -> None:
        """An invitation stays unless another guest has used it: the clock may be wrong."""
        is_void = self.trouble is Trouble.USED
        session, self.invited = self.invited, None
        if session:
            (self._online.withdraw if is_void else self._online.put_away)(session)
        self.role, self.problem, self.found = LobbyRole.UNDECIDED, None, []
        if self.hosting:
            self.hosting.close()
        self.hosting = None
        self._hang_up()
        self._stop_discovery()
        self.changed.emit()

    def dismiss_problem(self, role: LobbyRole) -> None:
        """What was wrong with a text says nothing of the one that replaces it."""
        if self.role is role and self.problem:
            self._report(None)

    def _begin(self, role: LobbyRole) -> None:
        self.stop()
        self.role = role

    def _hang_up(self) -> None:
        if self._joining:
            self._joining.close()
        self._joining = None

    def _stop_discovery(self) -> None:
        if self._discovery:
            self._discovery.stop()
        self._discovery = None

    def _give_up_searching(self) -> None:
        self._stop_discovery()
        self.changed.emit()

    def _list_games(self, found: list[FoundGame]) -> None:
        self.found = found
        self.changed.emit()

    def _report(self, problem: Words | None) -> None:
        self.problem = problem
        self.changed.emit()
