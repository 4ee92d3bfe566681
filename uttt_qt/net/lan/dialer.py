"""The guest's call to a host, at all of its addresses."""

import sys
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkProxy, QTcpSocket

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.carrier import Pace
from uttt_qt.net.lan.address import Address
from uttt_qt.net.lan.connection import Connection
from uttt_qt.net.lan.handshake import Cipher, Handshake, Rejection, read_greeting
from uttt_qt.net.protocol.encryption import SECRET_BYTES, VersionError
from uttt_qt.system.owned import AppOwned

_Errors = QAbstractSocket.SocketError


def describe_failure(cause: object, address: Address) -> str:
    if isinstance(cause, VersionError) or cause == Rejection("version"):
        return _("The host’s app uses another version of the network protocol. Update both apps.")
    if isinstance(cause, Rejection):
        return {
            "code": _("That join code is wrong."),
            "busy": _("That game already has two players."),
            "too-many-tries": _("Too many wrong codes. Wait a minute, then try again."),
            "unknown-game": _("The host no longer has this game."),
        }[cause.why]
    if isinstance(cause, NetworkError):
        return _("The other side sent something that breaks the rules or the protocol.")
    if cause == _Errors.HostNotFoundError:
        return _("No machine called {name} was found.", name=address.host)
    if cause == _Errors.ConnectionRefusedError:
        return _("Nobody is hosting a game at {address}.", address=address)
    unreached = _(
        "The host at {address} cannot be reached. A firewall there may be blocking this app. If "
        "your friend is on another network, play online with an invitation.",
        address=address,
    )
    on_macos = _("Allow this app in System Settings, under Privacy & Security, Local Network.")
    return f"{unreached} {on_macos}" if sys.platform == "darwin" else unreached


def _telling(failure: tuple[object, Address]) -> tuple[bool, bool]:
    """An answer says more than silence, and silence more than an address without a host."""
    cause = failure[0]
    return isinstance(cause, Rejection | NetworkError), cause != _Errors.ConnectionRefusedError


class Dialer(AppOwned):
    """It connects to all at once, and greets one at a time, so a wrong code is one guess."""

    connected = Signal(object, bytes)  # Connection, and the session's secret
    failed = Signal(object, object)  # a Rejection or whatever a Connection loses, and the Address

    def __init__(self, pace: Pace) -> None:
        super().__init__()
        self._pace = pace
        self._calls: dict[Connection, Address] = {}
        self._greeted: Connection | None = None
        self._failures: list[tuple[object, Address]] = []
        self._password, self._game = b"", ""

    @property
    def is_calling(self) -> bool:
        return bool(self._calls)

    def dial(self, addresses: Sequence[Address], password: bytes, game: str = "") -> None:
        self.hang_up()
        self._password, self._game, self._failures = password, game, []
        self._calls = {Connection(QTcpSocket(), self._pace): each for each in addresses}
        for call, address in list(self._calls.items()):
            call.receive, call.lose = read_greeting, partial(self._lose, call)
            call.socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
            call.socket.connected.connect(self._greet_next)
            call.socket.connectToHost(*address)

    def hang_up(self) -> None:
        self._greeted = None
        while self._calls:
            self._calls.popitem()[0].close()

    def _greet_next(self) -> None:
        call = next((each for each in self._calls if each.is_connected), None)
        if call and not self._greeted:
            self._greeted, handshake = call, Handshake("guest", self._password, self._game)
            call.receive = partial(self._prove, call, handshake)
            call.send(handshake.hello)

    def _prove(self, call: Connection, handshake: Handshake, line: bytes) -> None:
        if isinstance(greeting := read_greeting(line), Rejection):
            call.fail(greeting)
            return
        cipher = handshake.finish(greeting)
        call.receive = partial(self._enter, call, cipher)
        call.send(cipher.seal(b""))

    def _enter(self, call: Connection, cipher: Cipher, line: bytes) -> None:
        if line.startswith(b"{"):
            refusal = read_greeting(line)
            call.fail(refusal if isinstance(refusal, Rejection) else NetworkError("two hellos"))
            return
        if len(secret := cipher.open(line)) != SECRET_BYTES:
            raise NetworkError("no secret")
        call.cipher = cipher
        del self._calls[call]
        self.hang_up()
        self.connected.emit(call, secret)

    def _lose(self, call: Connection, cause: object) -> None:
        self._failures.append((cause, self._calls.pop(call)))
        self._greeted = None if call is self._greeted else self._greeted
        if self._calls and cause != Rejection("code"):
            self._greet_next()
        else:
            self.hang_up()
            self.failed.emit(*max(self._failures, key=_telling))
