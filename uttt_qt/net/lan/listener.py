"""The host's open port. It lets in whoever has the code or a secret, and limits guesses."""

import time
from collections import deque
from collections.abc import Mapping
from functools import partial

from msgspec import json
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
from uttt_qt.net.carrier import Pace
from uttt_qt.net.lan.address import Address
from uttt_qt.net.lan.connection import Connection
from uttt_qt.net.lan.handshake import (
    Cipher,
    Handshake,
    Hello,
    Rejection,
    RejectionCause,
    read_greeting,
)
from uttt_qt.net.protocol.encryption import VersionError
from uttt_qt.system.owned import AppOwned

_MOST_STRANGERS = 16
_GUESS_SECONDS, _GUESSES_FROM_ONE, _GUESSES_FROM_ALL = 60, 5, 20


class Listener(AppOwned):
    admitted = Signal(object, str)  # Connection, and the topic that it asked for, if any

    def __init__(self, address: str, port: int, pace: Pace, may_move: bool = False) -> None:
        """If it `may_move`, any free port serves in place of one that is taken."""
        super().__init__()
        self.address, self._pace = address, pace
        # Each session's secret by its topic, and the join code under no topic.
        self.passwords: Mapping[str, bytes] = {}
        self._strangers: list[Connection] = []
        self._wrong_guesses: deque[tuple[float, str]] = deque(maxlen=_GUESSES_FROM_ALL)
        self._server = QTcpServer(self)
        self._server.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._server.newConnection.connect(self._accept)
        self._listen(port, may_move)
        self.port = self._server.serverPort()

    def _listen(self, port: int, may_move: bool) -> None:
        special = {
            "": QHostAddress.SpecialAddress.Any,
            "localhost": QHostAddress.SpecialAddress.LocalHost,
        }
        where = (
            QHostAddress(special[self.address])
            if self.address in special
            else QHostAddress(self.address.strip("[]"))
        )
        ports = (port, 0) if may_move else (port,)
        if not where.isNull() and any(self._server.listen(where, each) for each in ports):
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
            connection = Connection(socket, self._pace)
            connection.receive = partial(self._greet, connection)
            connection.lose = partial(self._lose, connection)
            self._strangers.append(connection)

    def _lose(self, connection: Connection, cause: object) -> None:
        self._strangers.remove(connection)
        if isinstance(cause, VersionError | Rejection):
            refusal = cause if isinstance(cause, Rejection) else Rejection("version")
            connection.send(json.encode(refusal))

    def _greet(self, connection: Connection, line: bytes) -> None:
        if not isinstance(hello := read_greeting(line), Hello):
            raise NetworkError("no hello")
        if why := self._refusal(connection, hello.game):
            connection.fail(Rejection(why))
            return
        handshake = Handshake("host", self.passwords[hello.game])
        connection.receive = partial(self._check, connection, hello.game, handshake.finish(hello))
        connection.send(handshake.hello)

    def _check(self, connection: Connection, game: str, cipher: Cipher, proof: bytes) -> None:
        """The limit counts here too, or guesses could be begun side by side."""
        if why := self._refusal(connection, game):
            connection.fail(Rejection(why))
            return
        try:
            cipher.open(proof)
        except NetworkError:
            self._wrong_guesses.append((time.monotonic(), _peer(connection)))
            connection.fail(Rejection("code"))
            return
        self._strangers.remove(connection)
        connection.cipher = cipher
        self.admitted.emit(connection, game)

    def _refusal(self, connection: Connection, game: str) -> RejectionCause | None:
        if game not in self.passwords:
            return "unknown-game" if game else "busy"
        now = time.monotonic()
        recent = [who for when, who in self._wrong_guesses if now - when < _GUESS_SECONDS]
        is_over = recent.count(_peer(connection)) >= _GUESSES_FROM_ONE
        # A secret cannot be guessed, and a stranger must not lock the friend out.
        is_limited = not game and (is_over or len(recent) >= _GUESSES_FROM_ALL)
        return "too-many-tries" if is_limited else None


def _peer(connection: Connection) -> str:
    return connection.socket.peerAddress().toString()
