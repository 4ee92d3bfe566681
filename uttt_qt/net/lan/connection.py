"""One TCP connection, as a stream of lines. Once it has a key they are sealed, with a heartbeat."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtNetwork import QAbstractSocket, QTcpSocket

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import Pace
from uttt_qt.net.lan.handshake import Cipher
from uttt_qt.net.protocol.encryption import LONGEST_TEXT
from uttt_qt.system.owned import AppOwned

_LONGEST_LINE = 2 * LONGEST_TEXT
# Each line costs one credit. No credit left is a flood.
_MOST_CREDIT, _CREDIT_A_SECOND = 600, 100
_MOST_UNSENT_BYTES = 1 << 20
_LINGER_MILLISECONDS = 1000


class Connection(AppOwned):
    """Its owner of the moment sets `receive` and `lose`.

    What is lost is the socket's error, a NetworkError for a breach, or None for silence.
    """

    receive: Callable[[bytes], object]
    lose: Callable[[object], object]

    def __init__(self, socket: QTcpSocket, pace: Pace) -> None:
        super().__init__()
        self.socket, self._pace = socket, pace
        self.cipher: Cipher | None = None
        self._is_open = True
        self._buffer = bytearray()
        self._heard = time.monotonic()
        self._credit = float(_MOST_CREDIT)
        socket.setParent(self)
        socket.setReadBufferSize(_LONGEST_LINE)
        socket.readyRead.connect(self._read)
        socket.errorOccurred.connect(self.fail)
        self._heartbeat = QTimer(self, interval=round(pace.heartbeat * 1000))
        self._heartbeat.timeout.connect(self._beat)
        self._heartbeat.start()

    @property
    def is_connected(self) -> bool:
        return self._is_open and self.socket.state() == QAbstractSocket.SocketState.ConnectedState

    def send(self, data: bytes) -> None:
        if self.is_connected:
            self.socket.setSocketOption(QAbstractSocket.SocketOption.LowDelayOption, 1)
            self.socket.write((self.cipher.seal(data) if self.cipher else data) + b"\n")

    def close(self) -> None:
        """Say nothing more, but let what was sent go out."""
        if self._is_open:
            self._is_open = False
            self._heartbeat.stop()
            self.socket.flush()
            self.socket.disconnectFromHost()
            QTimer.singleShot(_LINGER_MILLISECONDS, self, self.deleteLater)

    def fail(self, cause: object) -> None:
        if self._is_open:
            # Told first, so that the owner can still send a refusal.
            self.lose(cause)
            self.close()

    def _beat(self) -> None:
        is_silent = time.monotonic() - self._heard > self._pace.missed_beats
        if is_silent or self.socket.bytesToWrite() > _MOST_UNSENT_BYTES:
            self.fail(None)
        elif self.cipher:
            self.send(b"")

    def _read(self) -> None:
        self._buffer += self.socket.readAll().data()
        try:
            while self._is_open and (end := self._buffer.find(b"\n", 0, _LONGEST_LINE)) >= 0:
                line = bytes(self._buffer[:end])
                del self._buffer[: end + 1]
                self._charge()
                if not self.cipher or (line := self.cipher.open(line)):
                    self.receive(line)
            if len(self._buffer) >= _LONGEST_LINE:
                raise NetworkError("message too long")
        except NetworkError as error:
            self.fail(error)
        if not self._is_open:
            self._buffer.clear()

    def _charge(self) -> None:
        before, self._heard = self._heard, time.monotonic()
        earned = (self._heard - before) * _CREDIT_A_SECOND
        self._credit = min(_MOST_CREDIT, self._credit + earned) - 1
        if self._credit < 0:
            raise NetworkError("too many messages")
