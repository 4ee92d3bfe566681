"""The guest's call to a host: connect, say hello, and hand over the first state."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkProxy, QTcpSocket

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.address import Address
from uttt_qt.net.direct.connection import Connection, Timing

_Errors = QAbstractSocket.SocketError


def describe_failure(cause: object, address: Address) -> str:
    if isinstance(cause, messages.VersionError) or cause == messages.Refused("version"):
        return _("The host’s app uses another version of the network protocol. Update both apps.")
    if isinstance(cause, messages.Refused):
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
        "The host at {address} cannot be reached. Check the address, and the host’s firewall.",
        address=address,
    )


class Dialer(QObject):
    connected = Signal(object, object)  # Connection, State
    failed = Signal(object)  # a Refused, or whatever Connection.lost gives

    def __init__(self, address: Address, timing: Timing, parent: QObject) -> None:
        super().__init__(parent)
        self.address, self._timing = address, timing
        self._call: Connection | None = None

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
        if call := self._release():
            call.close()

    def _release(self) -> Connection | None:
        call, self._call = self._call, None
        if call:
            call.received.disconnect(self._hear)
            call.lost.disconnect(self._give_up)
        return call

    def _hear(self, message: messages.Message) -> None:
        if isinstance(message, messages.State):
            self.connected.emit(self._release(), message)
        elif not isinstance(message, messages.Ping):
            self._give_up(
                message if isinstance(message, messages.Refused) else NetworkError("no state")
            )

    def _give_up(self, cause: object) -> None:
        self.hang_up()
        self.failed.emit(cause)
