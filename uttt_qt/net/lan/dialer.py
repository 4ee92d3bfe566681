"""The guest's call to a host: connect, say hello, and hand over the first state."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkProxy, QTcpSocket

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.address import Address
from uttt_qt.net.lan.connection import Connection, Timing
from uttt_qt.system.owned import AppOwned

_Errors = QAbstractSocket.SocketError


def describe_failure(cause: object, address: Address) -> str:
    if isinstance(cause, messages.LanVersionError) or cause == messages.Rejection("version"):
        return _("The host’s app uses another version of the network protocol. Update both apps.")
    if isinstance(cause, messages.Rejection):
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
    return _(
        "The host at {address} cannot be reached. An address works only on the same network. "
        "For a friend elsewhere, play online with an invitation.",
        address=address,
    )


class Dialer(AppOwned):
    connected = Signal(object, object)  # Connection, State
    failed = Signal(object)  # a Refused, or whatever Connection.lost gives

    def __init__(self, address: Address, timing: Timing) -> None:
        super().__init__()
        self.address, self._timing = address, timing
        self._call: Connection | None = None
        self._next_hello: messages.Hello | None = None
        self._redial = QTimer(self, singleShot=True, interval=round(timing.retry * 1000))
        self._redial.timeout.connect(self._dial_again)

    def describe(self, cause: object) -> str:
        return describe_failure(cause, self.address)

    def dial_soon(self, hello: messages.Hello) -> None:
        self._next_hello = hello
        self._redial.start()

    def close(self) -> None:
        self.hang_up()
        self.deleteLater()

    def _dial_again(self) -> None:
        assert self._next_hello
        self.dial(self._next_hello)

    def dial(self, hello: messages.Hello) -> None:
        self.hang_up()
        socket = QTcpSocket()
        socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        call = self._call = Connection(socket, messages.LONGEST_FROM_HOST, self._timing)
        call.received.connect(self._hear)
        call.lost.connect(self._give_up)
        socket.connected.connect(lambda: call.send(hello))
        socket.connectToHost(*self.address)

    def hang_up(self) -> None:
        self._redial.stop()
        if call := self._release():
            call.close()

    def _release(self) -> Connection | None:
        call, self._call = self._call, None
        if call:
            call.received.disconnect(self._hear)
            call.lost.disconnect(self._give_up)
        return call

    def _hear(self, message: messages.LanMessage) -> None:
        if isinstance(message, messages.GameState):
            self.connected.emit(self._release(), message)
        elif not isinstance(message, messages.Ping):
            self._give_up(
                message if isinstance(message, messages.Rejection) else NetworkError("no state")
            )

    def _give_up(self, cause: object) -> None:
        self.hang_up()
        self.failed.emit(cause)
