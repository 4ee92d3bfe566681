"""Carries one open session over TCP. The host listens, and the guest calls, until they meet."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import Words
from uttt_qt.net.carrier import Carrier, Outgoing, Pace
from uttt_qt.net.lan.address import Address
from uttt_qt.net.lan.connection import Connection
from uttt_qt.net.lan.dialer import Dialer, describe_failure
from uttt_qt.net.lan.discovery import MOST_ADDRESSES, Announcer, Browser, FoundGame
from uttt_qt.net.lan.listener import Listener


class Link(Carrier):
    """Each connection is given the latest message, which says all that the friend may lack."""

    _outgoing: Outgoing

    def __init__(self, pace: Pace) -> None:
        super().__init__("", pace)
        self.connection: Connection | None = None
        # Why there is none.
        self.problem: Words | None = None
        self._sent = ""

    @property
    def is_seeking(self) -> bool:
        return self._outgoing.seeks_friend

    def keep(self, wanted: Mapping[str, Outgoing]) -> None:
        self.wanted, (self._outgoing,) = wanted, wanted.values()
        message = self._outgoing.message
        if self.connection and message not in ("", self._sent):
            self._sent = message
            self.connection.send(message.encode())
        self._seek(self.is_seeking)

    def attach(self, connection: Connection) -> None:
        self._hang_up()
        self.connection, self.problem = connection, None
        connection.receive, connection.lose = self._receive, self._lose
        self.keep(self.wanted)
        self.changed.emit()

    def close(self) -> None:
        self._hang_up()
        self._seek(False)
        self.deleteLater()

    def _seek(self, is_wanted: bool) -> None:
        """Begin or stop looking for the friend."""
        raise NotImplementedError

    def _receive(self, line: bytes) -> None:
        self.heard.emit(self._outgoing.state.topic, [line.decode(errors="replace")], True)

    def _lose(self, _cause: object) -> None:
        self._hang_up()
        self.keep(self.wanted)
        self.changed.emit()

    def _hang_up(self) -> None:
        connection, self.connection, self._sent = self.connection, None, ""
        if connection:
            connection.close()


class HostLink(Link):
    """The port is open only while the session is in view, and the friend is not connected."""

    # The guest of one of the `earlier` sessions has come back, while this one waited for a guest.
    returned = Signal(object, str)  # Connection, topic

    def __init__(self, pace: Pace) -> None:
        super().__init__(pace)
        self.listener: Listener | None = None
        self.earlier: Mapping[str, bytes] = {}
        self._announcer: Announcer | None = None

    def _seek(self, is_wanted: bool) -> None:
        state = self._outgoing.state
        if is_wanted and not (self.connection and state.is_paired):
            self._listen(next(iter(state.hosts), ""), state.port)
        elif self.listener and self._announcer:
            self.listener.close()
            self._announcer.stop()
            self.listener = self._announcer = None
        if self.listener:
            newcomers = {} if state.is_paired else {"": state.code.encode(), **self.earlier}
            self.listener.passwords = {**newcomers, state.topic: bytes.fromhex(state.secret)}

    def _listen(self, address: str, port: int) -> None:
        if self.listener:
            return
        try:
            self.listener, self.problem = Listener(address, port, self._pace, may_move=True), None
        except NetworkError as error:
            self.problem = partial(str, error)
            return
        self.listener.admitted.connect(self._admit)
        self._announcer = Announcer()
        self._announcer.start(self.listener.reachable_at())

    def _admit(self, connection: Connection, game: str) -> None:
        state = self._outgoing.state
        connection.send(self.earlier.get(game) or bytes.fromhex(state.secret))
        if game in self.earlier:
            connection.receive = connection.lose = lambda _unheard: None
            self.returned.emit(connection, game)
        else:
            self.attach(connection)


class GuestLink(Link):
    """It calls the host's last addresses, and any that are announced: the host may have moved."""

    def __init__(self, pace: Pace) -> None:
        super().__init__(pace)
        self._browser: Browser | None = None
        self._found: list[Address] = []
        self._dialer = Dialer(pace)
        self._dialer.setParent(self)
        self._dialer.connected.connect(lambda connection, _secret: self.attach(connection))
        self._dialer.failed.connect(self._note_failure)
        self._redial = QTimer(self, interval=round(pace.redial * 1000))
        self._redial.timeout.connect(self._dial)

    def _seek(self, is_wanted: bool) -> None:
        if is_wanted and not self.connection:
            if not self._redial.isActive():
                self._redial.start()
        else:
            self._redial.stop()
            self._dialer.hang_up()
            if self._browser:
                self._browser.stop()
            self._browser = None

    def _dial(self) -> None:
        state = self._outgoing.state
        if not self._dialer.is_calling:
            known = [Address(host, state.port) for host in state.hosts]
            addresses = [*dict.fromkeys([*known, *self._found[:MOST_ADDRESSES]])]
            self._dialer.dial(addresses, bytes.fromhex(state.secret), state.topic)

    def _note_failure(self, cause: object, address: Address) -> None:
        # A closed port only means that the host has not opened the game.
        is_closed = cause == QAbstractSocket.SocketError.ConnectionRefusedError
        self.problem = None if is_closed else partial(describe_failure, cause, address)
        if not (self._browser or address.is_loopback):
            self._browser = Browser()
            self._browser.changed.connect(self._note_found)
            self._browser.start()
        self.changed.emit()

    def _note_found(self, games: list[FoundGame]) -> None:
        self._found = [address for game in games for address in game]
