"""Hosting a game or joining one: the sockets, and what the player is waiting for."""

from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import Words
from uttt_qt.net.direct.address import Address, check_code, parse_address
from uttt_qt.net.direct.dialer import describe_failure
from uttt_qt.net.direct.discovery import Announcer, Browser, FoundGame
from uttt_qt.net.direct.lobby import Hosting, Joining
from uttt_qt.play.services import Services


class Role(Enum):
    HOST = auto()
    GUEST = auto()


class Lobby(QObject):
    changed = Signal()
    started = Signal(object)  # Table

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._services = services
        self.role = Role.HOST
        self.hosting: Hosting | None = None
        self.addresses: list[Address] = []
        self.found: list[FoundGame] = []
        self.problem: Words | None = None
        self._joining: Joining | None = None
        self._discovery: Announcer | Browser | None = None

    @property
    def is_searching(self) -> bool:
        return isinstance(self._discovery, Browser)

    @property
    def is_calling(self) -> bool:
        return self._joining is not None

    def host(self, address: str | None, port: int | None, code: str | None) -> None:
        self._begin(Role.HOST)
        try:
            code = check_code(code) if code else ""
            self.hosting = Hosting(self._services, address or "", port, code)
        except NetworkError as error:
            self._report(partial(str, error))
            return
        self.hosting.started.connect(self.started)
        self.addresses = self.hosting.listener.reachable_at()
        self._discovery = Announcer()
        self._discovery.start(self._services.settings.values.player1, self.addresses)
        self.changed.emit()

    def search(self) -> None:
        self._begin(Role.GUEST)
        self._discovery = Browser()
        self._discovery.changed.connect(self._list_games)
        self._discovery.failed.connect(self._give_up_searching)
        self._discovery.start()
        self.changed.emit()

    def call(self, address_text: str, code_text: str) -> None:
        if self.role is not Role.GUEST:
            self._begin(Role.GUEST)
        self._hang_up()
        if len(self.found) == 1 and not address_text.strip():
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
        if self.hosting:
            self.hosting.close()
        self.hosting = None
        self._hang_up()
        self._stop_discovery()

    def _begin(self, role: Role) -> None:
        self.stop()
        self.role, self.problem, self.found = role, None, []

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
