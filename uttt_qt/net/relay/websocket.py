"""A WebSocket on Qt's socket, so that it has the same proxy and certificates as the relay."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QNetworkProxyFactory, QSslSocket
from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.uri import parse_uri

from uttt_qt.net.relay.tls import trust

_LONGEST_MESSAGE = 64 * 1024


class WebSocket(QObject):
    opened = Signal()
    received = Signal(bytes)
    lost = Signal()

    def __init__(self, url: str, parent: QObject) -> None:
        super().__init__(parent)
        uri, self._parts = parse_uri(url), b""
        self._protocol = ClientProtocol(uri, max_size=_LONGEST_MESSAGE)
        self._protocol.send_request(self._protocol.connect())
        QNetworkProxyFactory.setUseSystemConfiguration(True)
        socket = self._socket = QSslSocket(self)
        socket.setReadBufferSize(4 * _LONGEST_MESSAGE)
        socket.readyRead.connect(self._read)
        socket.errorOccurred.connect(self.lost)
        (socket.encrypted if uri.secure else socket.connected).connect(self._flush)
        if uri.secure:
            socket.setSslConfiguration(trust())
        (socket.connectToHostEncrypted if uri.secure else socket.connectToHost)(uri.host, uri.port)

    def send(self, text: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text)
            self._flush()

    def close(self) -> None:
        self.blockSignals(True)
        self._socket.abort()
        self.deleteLater()

    def _flush(self) -> None:
        self._socket.write(b"".join(self._protocol.data_to_send()))

    def _read(self) -> None:
        protocol = self._protocol
        protocol.receive_data(bytes(self._socket.readAll().data()))
        self._flush()
        for event in protocol.events_received():
            if not isinstance(event, Frame):
                if protocol.state is State.OPEN:
                    self.opened.emit()
            elif event.opcode in DATA_OPCODES:
                self._parts += event.data
                if event.fin:
                    message, self._parts = self._parts, b""
                    self.received.emit(message)
        if protocol.handshake_exc or protocol.close_expected():
            self.lost.emit()
