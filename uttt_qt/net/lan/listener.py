"""The host's open port. It checks each hello, and limits guesses at the code."""

import hmac
import time
from collections import deque
from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtNetwork import (
    QAbstractSocket,
    QHostAddress,
    QNetworkInterface,
    QNetworkProxy,
    QTcpServer,
)

from uttt_qt.errors import NetworkError, excerpt
from uttt_qt.i18n import _
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.address import Address
from uttt_qt.net.lan.connection import Connection, Timing
from uttt_qt.system.owned import AppOwned

_MOST_STRANGERS = 16
_GUESS_SECONDS, _GUESSES_FROM_ONE, _GUESSES_FROM_ALL = 60, 5, 20
_SHORTEST_TOKEN = 16


def _same(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode(errors="replace"))


class Listener(AppOwned):
    admitted = Signal(object, object)  # Connection, Hello

    def __init__(self, address: str, port: int, code: str, timing: Timing) -> None:
        super().__init__()
        self.address, self.code, self.timing = address, code, timing
        # Guests who may return without the code, and whether anybody else may come in.
        self.known_tokens: Collection[str] = ()
        self.is_full = False
        self._strangers: list[Connection] = []
        self._wrong_guesses: deque[tuple[float, str]] = deque(maxlen=_GUESSES_FROM_ALL)
        self._server = QTcpServer(self)
        self._server.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._server.newConnection.connect(self._accept)
        self._listen(port)
        self.port = self._server.serverPort()

    def _listen(self, port: int) -> None:
        special = {
            "": QHostAddress.SpecialAddress.Any,
            "localhost": QHostAddress.SpecialAddress.LocalHost,
        }
        where = (
            QHostAddress(special[self.address])
            if self.address in special
            else QHostAddress(self.address.strip("[]"))
        )
        if not where.isNull() and self._server.listen(where, port):
            return
        self.deleteLater()
        error, errors = self._server.serverError(), QAbstractSocket.SocketError
        if where.isNull() or error == errors.SocketAddressNotAvailableError:
            raise NetworkError(
                _("{address} is not an address of this machine.", address=excerpt(self.address))
            )
        if error == errors.AddressInUseError:
            raise NetworkError(
                _("Port {port} is already in use by another program or game.", port=str(port))
            )
        raise NetworkError(
            _(
                "Port {port} cannot be opened: {cause}",
                port=str(port),
                cause=self._server.errorString(),
            )
        )

    def reachable_at(self) -> list[Address]:
        """What a guest can type, the likeliest first."""
        listening = self._server.serverAddress()
        if listening.toString() not in ("0.0.0.0", "::"):
            return [Address(listening.toString(), self.port)]
        found = [a for a in QNetworkInterface.allAddresses() if not a.isLinkLocal()]
        names = [a.toString() for a in found if not a.isLoopback()] or ["127.0.0.1"]
        return [Address(name, self.port) for name in sorted(names, key=lambda name: ":" in name)]

    def close(self) -> None:
        self._server.close()
        while self._strangers:
            self._strangers.pop().close()
        self.deleteLater()

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            if len(self._strangers) >= _MOST_STRANGERS:
                self._strangers.pop(0).close()
            connection = Connection(socket, messages.LONGEST_FROM_GUEST, self.timing)
            connection.received.connect(partial(self._greet, connection))
            connection.lost.connect(partial(self._lose, connection))
            self._strangers.append(connection)

    def _lose(self, connection: Connection, cause: object) -> None:
        if connection in self._strangers:
            self._strangers.remove(connection)
            if isinstance(cause, messages.LanVersionError):
                connection.send(messages.Rejection("version"))

    def _greet(self, connection: Connection, hello: messages.LanMessage) -> None:
        if connection not in self._strangers:
            return
        self._strangers.remove(connection)
        if not isinstance(hello, messages.Hello) or len(hello.token) < _SHORTEST_TOKEN:
            connection.close()
        elif why := self._refusal(hello, connection.socket.peerAddress().toString()):
            connection.send(messages.Rejection(why))
            connection.close()
        else:
            self.admitted.emit(connection, hello)

    def _refusal(self, hello: messages.Hello, peer: str) -> messages.RejectionCause | None:
        if any(_same(hello.token, token) for token in self.known_tokens):
            return None
        if hello.game:
            return "unknown-game"
        now = time.monotonic()
        recent = [who for when, who in self._wrong_guesses if now - when < _GUESS_SECONDS]
        if len(recent) >= _GUESSES_FROM_ALL or recent.count(peer) >= _GUESSES_FROM_ONE:
            return "too-many-tries"
        if not _same(hello.code, self.code):
            self._wrong_guesses.append((now, peer))
            return "code"
        return "busy" if self.is_full else None
