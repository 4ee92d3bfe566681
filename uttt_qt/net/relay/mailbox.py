"""A Nostr relay, as a second place for a message that has to wait long for the friend."""

import contextlib
import time
from collections.abc import Mapping
from typing import Any

from msgspec import convert, json
from PySide6.QtCore import QTimer

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import Carrier, Outgoing, Pace
from uttt_qt.net.fields import from_json
from uttt_qt.net.relay.nostr import KIND, NostrEvent, author_of
from uttt_qt.net.relay.websocket import WebSocket
from uttt_qt.net.trouble import Trouble


class Mailbox(Carrier):
    """It reads, leaves what is missing, and reads again. Only what it reads counts as stored."""

    def __init__(self, address: str, pace: Pace) -> None:
        super().__init__(address, pace)
        self._socket: WebSocket | None = None
        # By author: the topic, and whether the author is this side.
        self._authors: dict[str, tuple[str, bool]] = {}
        # Our events in the answer to the latest request, and those that have been sent before it.
        self._found: dict[str, NostrEvent] = {}
        self._sent: dict[str, str] = {}
        self._unanswered: set[str] = set()
        self._request = self._failures = 0
        self._patience = QTimer(self, singleShot=True, interval=round(pace.answer * 1000))
        self._patience.timeout.connect(self._fail)
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._begin)
        self._next.start(0)

    def keep(self, wanted: Mapping[str, Outgoing]) -> None:
        self.wanted = wanted
        if not (self.hindrance or self._patience.isActive()):
            self._go_on()

    def retry(self) -> None:
        if self.hindrance and not self._patience.isActive():
            self._next.start(0)

    def close(self) -> None:
        self._hang_up()
        self._next.stop()
        self.deleteLater()

    def _begin(self) -> None:
        self._patience.start()
        if self._socket:
            self._read_all()
            return
        self._socket = WebSocket(self.address, self)
        self._socket.opened.connect(self._read_all)
        self._socket.received.connect(self._receive)
        self._socket.lost.connect(self._fail)

    def _go_on(self) -> None:
        if not self.wanted.keys() <= self._read:
            self._next.start(0)
            return
        for topic in self.unsent:
            state, message, *_rest = self.wanted[topic]
            # A relay would keep the older of two events from the same second.
            after = self._found[topic].created_at + 1 if topic in self._found else 0
            event = author_of(state.secret, state.role).event(message, max(int(time.time()), after))
            self._sent[topic] = message
            self._unanswered.add(event.id)
            self._send("EVENT", event)

    def _read_all(self) -> None:
        if self._request:
            self._send("CLOSE", str(self._request))
        self._request, self._found = self._request + 1, {}
        self._authors = {
            author_of(state.secret, role).pubkey: (topic, role == state.role)
            for topic, (state, *_rest) in self.wanted.items()
            for role in ("host", "guest")
        }
        self._send("REQ", str(self._request), {"kinds": [KIND], "authors": [*self._authors]})

    def _send(self, *words: object) -> None:
        self._next.stop()
        self._patience.start()
        if self._socket:
            self._socket.send(json.encode(words))

    def _receive(self, data: bytes) -> None:
        words: list[Any] = []
        with contextlib.suppress(NetworkError):
            words = from_json(data, list)
        match words:
            case ["EVENT", request, fields] if request == str(self._request):
                with contextlib.suppress(ValueError):
                    self._note(convert(fields, NostrEvent))
            case ["EOSE", request] if request == str(self._request) and not self._unanswered:
                self._finish_reading()
            case ["CLOSED", request, *_why] if request == str(self._request):
                self._fail()
            case ["OK", str(name), *_verdict] if name in self._unanswered:
                self._unanswered.remove(name)
                if not self._unanswered:
                    self._read_all()

    def _note(self, event: NostrEvent) -> None:
        """No signature is checked, since only the friend can seal a message."""
        topic, is_own = self._authors.get(event.pubkey, ("", False))
        if is_own:
            self._found[topic] = max(
                self._found.get(topic, event), event, key=lambda it: it.created_at
            )
        elif topic:
            self.heard.emit(topic, [event.content], False)

    def _finish_reading(self) -> None:
        self._patience.stop()
        kept = ((topic, each) for topic, each in self._found.items() if each.expiry > time.time())
        self._held = {topic: (each.content, each.expiry) for topic, each in kept}
        self._read, self.trouble = {topic for topic, _is_own in self._authors.values()}, None
        sent, self._sent = self._sent, {}
        if any(self.kept_until(topic, message) is None for topic, message in sent.items()):
            self._refusal = Trouble.REFUSED
            self._wait()
        else:
            self._refusal = None
            self._failures *= bool(self.unsent)
            # Reading again also shows whether the connection still lives.
            self._next.start(round(self._pace.between_readings * 1000))
        self.changed.emit()
        self.keep(self.wanted)

    def _fail(self) -> None:
        self._hang_up()
        self.trouble, self._request, self._sent, self._unanswered = Trouble.DOWN, 0, {}, set()
        self._wait()
        self.changed.emit()

    def _wait(self) -> None:
        self._next.start(round(self._pace.delay(Trouble.DOWN, self._failures) * 1000))
        self._failures += 1

    def _hang_up(self) -> None:
        self._patience.stop()
        socket, self._socket = self._socket, None
        if socket:
            socket.close()
