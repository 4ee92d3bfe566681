"""One TCP connection, as a stream of checked messages with a heartbeat."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QTcpSocket

from uttt_qt.errors import NetworkError
from uttt_qt.net.lan import messages
from uttt_qt.system.owned import AppOwned

# Each message costs one credit, and one more for each so many bytes. No credit left is a flood.
_MOST_CREDIT, _CREDIT_A_SECOND, _BYTES_A_CREDIT = 600, 100, 1024
_MOST_UNSENT_BYTES = 1 << 20
_LINGER_MILLISECONDS = 1000


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    heartbeat: float = 1
    silence: float = 7
    retry: float = 1


USUAL_TIMING = Timing()


class Connection(AppOwned):
    received = Signal(object)  # Message
    # The socket's error, a NetworkError for a breach of the protocol, or None for silence.
    lost = Signal(object)

    def __init__(self, socket: QTcpSocket, longest: int, timing: Timing) -> None:
        super().__init__()
        self.socket, self._longest, self._timing = socket, longest, timing
        self._is_open = True
        self._buffer = bytearray()
        self._heard = time.monotonic()
        self._credit = float(_MOST_CREDIT)
        socket.setParent(self)
        socket.setReadBufferSize(longest)
        socket.readyRead.connect(self._read)
        socket.errorOccurred.connect(self._fail)
        self._heartbeat = QTimer(self, interval=round(timing.heartbeat * 1000))
        self._heartbeat.timeout.connect(self._beat)
        self._heartbeat.start()

    def hand_to(
        self, receive: Callable[[messages.LanMessage], None], lose: Callable[[object], None]
    ) -> None:
        self.received.connect(receive)
        self.lost.connect(lose)

    @property
    def silent_for(self) -> float:
        return time.monotonic() - self._heard

    def send(self, message: messages.LanMessage) -> None:
        if self._is_open and self.socket.state() == QAbstractSocket.SocketState.ConnectedState:
            self.socket.setSocketOption(QAbstractSocket.SocketOption.LowDelayOption, 1)
            self.socket.write(messages.encode(message))

    def close(self) -> None:
        """Say nothing more, but let what was sent go out."""
        if self._is_open:
            self._is_open = False
            self._heartbeat.stop()
            self.socket.flush()
            self.socket.disconnectFromHost()
            QTimer.singleShot(_LINGER_MILLISECONDS, self, self.deleteLater)

    def _fail(self, cause: object) -> None:
        if self._is_open:
            # Told first, so that the owner can still send a refusal.
            self.lost.emit(cause)
            self.close()

    def _beat(self) -> None:
        if (
            self.silent_for > self._timing.silence
            or self.socket.bytesToWrite() > _MOST_UNSENT_BYTES
        ):
            self._fail(None)
        else:
            self.send(messages.Ping())

    def _read(self) -> None:
        self._buffer += self.socket.readAll().data()
        try:
            while self._is_open and (end := self._buffer.find(b"\n", 0, self._longest)) >= 0:
                line = bytes(self._buffer[:end])
                del self._buffer[: end + 1]
                self._charge_for(line)
                self.received.emit(messages.decode(line))
            if len(self._buffer) >= self._longest:
                raise NetworkError("message too long")
        except NetworkError as error:
            self._fail(error)
        if not self._is_open:
            self._buffer.clear()

    def _charge_for(self, line: bytes) -> None:
        earned, self._heard = self.silent_for * _CREDIT_A_SECOND, time.monotonic()
        self._credit = min(_MOST_CREDIT, self._credit + earned) - 1 - len(line) / _BYTES_A_CREDIT
        if self._credit < 0:
            raise NetworkError("too many messages")
