"""For games over TCP: a socket that says anything, and a proxy that mistreats a connection."""

import random
import time

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtNetwork import QHostAddress, QTcpServer, QTcpSocket
from PySide6.QtWidgets import QApplication

from uttt_qt.system.owned import AppOwned

LOOPBACK, CODE = "127.0.0.1", "K7M2Q"


def spin(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.0005)
        assert time.monotonic() < deadline


class RawPeer:
    """A socket that says whatever the test likes."""

    def __init__(self, port=None, socket=None):
        self.socket, self.heard = socket or QTcpSocket(QApplication.instance()), []
        self.socket.readyRead.connect(self._read)
        if port:
            self.socket.connectToHost(LOOPBACK, port)
            assert self.socket.waitForConnected()

    def _read(self):
        while self.socket.canReadLine():
            self.heard.append(self.socket.readLine().data().strip())

    def ask(self, line):
        count = len(self.heard)
        self.socket.write(line + b"\n")
        spin(lambda: len(self.heard) > count)
        return self.heard[count]

    def wait_until_dropped(self):
        spin(lambda: self.socket.state() == QTcpSocket.SocketState.UnconnectedState)


def listening():
    server = QTcpServer(QApplication.instance())
    assert server.listen(QHostAddress(LOOPBACK))
    return server


class Proxy(AppOwned):
    """Forwards a few bytes at a time after random delays, and now and then cuts the line."""

    def __init__(self, target, seed):
        super().__init__()
        self.target, self.rng = target, random.Random(seed)
        self.cut_chance, self.cuts, self.is_silent = 0, 0, False
        self.captured, self._pairs, self._server = b"", [], listening()
        self.port = self._server.serverPort()
        self._server.newConnection.connect(self._accept)
        self._timer = QTimer(self, interval=0, timeout=self._pump)
        self._timer.start()

    def _accept(self):
        far = QTcpSocket(self)
        far.connectToHost(LOOPBACK, self.target)
        far.waitForConnected()
        self._pairs.append((self._server.nextPendingConnection(), far))
        for socket in self._pairs[-1]:
            socket.setSocketOption(QTcpSocket.SocketOption.LowDelayOption, 1)

    def _pump(self):
        for pair in list(self._pairs):
            for source, sink in (pair, pair[::-1]):
                if self.is_silent or not source.bytesAvailable() or self.rng.random() < 0.4:
                    continue
                sink.write(part := source.read(self.rng.choice([1, 7, 40, 400, 4000])).data())
                self.captured += part
                sink.flush()
                if self.rng.random() < self.cut_chance:
                    self.cuts += 1
                    self._cut(pair)
                    break
            else:
                closed = QTcpSocket.SocketState.UnconnectedState
                if not self.is_silent and any(
                    s.state() == closed and not s.bytesAvailable() for s in pair
                ):
                    self._cut(pair)

    def _cut(self, pair):
        self._pairs.remove(pair)
        for socket in pair:
            socket.abort()
            socket.deleteLater()

    def close(self):
        self._timer.stop()
        self._server.close()
        self.cut()
        self.deleteLater()

    def cut(self):
        for pair in list(self._pairs):
            self._cut(pair)
