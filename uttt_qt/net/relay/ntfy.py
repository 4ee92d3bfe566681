"""An ntfy server, as a place that keeps one message of ours under each topic.

All topics share one stream and one back-off, so the load does not grow with the number of games.
"""

import contextlib
import os
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtNetwork import (
    QNetworkAccessManager,
    QNetworkProxyFactory,
    QNetworkReply,
    QNetworkRequest,
    QSslCertificate,
    QSslConfiguration,
)

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import from_json
from uttt_qt.net.trouble import Trouble
from uttt_qt.system.owned import AppOwned

_Error, _Attribute = QNetworkReply.NetworkError, QNetworkRequest.Attribute
_DAILY_LIMIT_CODE = 42908
_LONGEST_LINE = 32 * 1024
_READ_BUFFER = 256 * 1024
_PROXY_ERRORS = range(_Error.ProxyConnectionRefusedError.value, _Error.UnknownProxyError.value + 1)
_NO_ROUTE = (
    _Error.HostNotFoundError,
    _Error.TemporaryNetworkFailureError,
    _Error.NetworkSessionFailedError,
    _Error.UnknownNetworkError,
)


@dataclass(frozen=True)
class Pace:
    """In seconds. ntfy allows 60 requests at once, then one every 5 s."""

    first_retry: float = 2
    last_retry: float = 60
    # Starting again takes up to four requests.
    when_busy: float = 20
    when_day_is_used_up: float = 900
    # A server may write its cache in batches, so a message can take this long to appear in it.
    settle: float = 3
    between_checks: float = 60
    answer: float = 20
    # The stream has a sign of life every 45 s.
    silence: float = 100

    def delay(self, trouble: Trouble, failures: int) -> float:
        if trouble is Trouble.DAILY_LIMIT:
            return self.when_day_is_used_up
        first = self.when_busy if trouble is Trouble.BUSY else self.first_retry
        return min(self.last_retry, first * 2.0 ** min(failures, 20)) * random.uniform(1, 1.2)


USUAL_PACE = Pace()


def _trouble_with(reply: QNetworkReply, said: Mapping[str, Any]) -> Trouble:
    status, error = reply.attribute(_Attribute.HttpStatusCodeAttribute) or 0, reply.error()
    if status == 429:
        return Trouble.DAILY_LIMIT if said.get("code") == _DAILY_LIMIT_CODE else Trouble.BUSY
    if error.value in _PROXY_ERRORS:
        return Trouble.PROXY
    if error == _Error.SslHandshakeFailedError:
        return Trouble.CERTIFICATE
    if 300 <= status < 500:
        return Trouble.REFUSED
    return Trouble.OFFLINE if error in _NO_ROUTE else Trouble.DOWN


def _trust() -> QSslConfiguration:
    """The system's authorities, and those in SSL_CERT_FILE, which Qt by itself does not read."""
    configuration = QSslConfiguration.defaultConfiguration()
    with contextlib.suppress(OSError):
        if name := os.environ.get("SSL_CERT_FILE"):
            own = QSslCertificate.fromData(Path(name).read_bytes())
            configuration.setCaCertificates([*QSslConfiguration.systemCaCertificates(), *own])
    return configuration


class _Call:
    """One request, whose answer is read as lines of JSON. A line that is too long is dropped."""

    def __init__(
        self,
        reply: QNetworkReply,
        hear: Callable[[list[dict[str, Any]]], None],
        end: Callable[[Trouble | None], None],
    ) -> None:
        self._reply, self._hear, self._end = reply, hear, end
        self._rest, self._is_open, self._has_junk = b"", True, False
        self._latest: dict[str, Any] = {}
        reply.setReadBufferSize(_READ_BUFFER)
        reply.readyRead.connect(self._read)
        reply.finished.connect(self._finish)

    def cancel(self) -> None:
        if self._is_open:
            self._is_open = False
            self._reply.abort()
            self._reply.deleteLater()

    def _read(self, ending: bytes = b"") -> None:
        if not (self._is_open and self._reply.isOpen()):
            return
        *lines, rest = (self._rest + bytes(self._reply.readAll().data()) + ending).split(b"\n")
        self._rest, said = rest[:_LONGEST_LINE], []
        for line in lines:
            if 0 < len(line) < _LONGEST_LINE:
                self._has_junk = True
                with contextlib.suppress(NetworkError):
                    said.append(from_json(line))
        if said:
            self._latest = said[-1]
            self._hear(said)

    def _finish(self) -> None:
        self._read(b"\n")
        if not self._is_open:
            return
        reply, self._is_open = self._reply, False
        reply.deleteLater()
        if (
            reply.error() != _Error.NoError
            or reply.attribute(_Attribute.HttpStatusCodeAttribute) != 200
        ):
            self._end(_trouble_with(reply, self._latest))
        else:
            # A hotel's login page, or any other web server, answers without a word of ntfy's.
            self._end(Trouble.REFUSED if self._has_junk and "id" not in self._latest else None)


class Relay(AppOwned):
    """The stream has no mark for the end of its backlog, so each connection begins with a poll."""

    heard = Signal(str, list, bool)  # a topic, its messages, and whether they are new
    changed = Signal()

    def __init__(self, address: str, pace: Pace) -> None:
        super().__init__()
        self.address, self._pace = address, pace
        # Why the relay cannot be read, and why it takes no message although it can.
        self.trouble: Trouble | None = None
        self._refusal: Trouble | None = None
        # For each topic: the message that should be there, the one that is, and when it was posted.
        self._wanted: dict[str, str] = {}
        self._held: dict[str, str] = {}
        self._posted: dict[str, float] = {}
        self._polled: set[str] = set()
        self._poll: _Call | None = None
        self._stream: _Call | None = None
        self._post: _Call | None = None
        self._failures = self._refusals = 0
        self._next_check = 0.0
        QNetworkProxyFactory.setUseSystemConfiguration(True)
        self._manager = QNetworkAccessManager(self)
        self._tls = _trust() if address.startswith("https:") else None
        self._poll_timer = QTimer(self, singleShot=True)
        self._poll_timer.timeout.connect(self._begin_poll)
        self._post_timer = QTimer(self, singleShot=True)
        self._post_timer.timeout.connect(self._post_next)

    def keep(self, wanted: Mapping[str, str]) -> None:
        """Listen to these topics, and see that each holds its message, unless that is empty."""
        is_wider = not wanted.keys() <= self._wanted.keys()
        self._wanted = dict(wanted)
        self._polled &= wanted.keys()
        if is_wider and (self._poll or not self.trouble):
            self._stop_reading()
            self._poll_timer.start(0)
        self._post_next()

    def holds(self, topic: str, message: str) -> bool:
        return self._held.get(topic) == message

    def has_read(self, topic: str) -> bool:
        return topic in self._polled

    @property
    def hindrance(self) -> Trouble | None:
        """Why a message cannot be posted at the moment."""
        return self.trouble or self._refusal

    def check(self) -> None:
        """The friend lacks a message, which the relay may have forgotten. Look, but not often."""
        if self._stream and not self._poll and not self._poll_timer.isActive():
            wait = max(self._pace.settle, self._next_check - time.monotonic())
            self._next_check = time.monotonic() + wait + self._pace.between_checks
            self._poll_timer.start(round(wait * 1000))

    def retry(self) -> None:
        """The player will not wait for the back-off."""
        self._post_timer.stop()
        if self.trouble and not self._poll:
            self._poll_timer.start(0)
        self._post_next()

    def close(self) -> None:
        self._wanted = {}
        self._stop_reading()
        self._post_timer.stop()
        if self._post:
            self._post.cancel()
        self.deleteLater()

    def _request(self, path: str, patience: float) -> QNetworkRequest:
        request = QNetworkRequest(QUrl(f"{self.address}/{path}"))
        if self._tls:
            request.setSslConfiguration(self._tls)
        request.setTransferTimeout(round(patience * 1000))
        request.setRawHeader(b"User-Agent", b"uttt")
        # Qt would otherwise tell the server the player's language.
        request.setRawHeader(b"Accept-Language", b"*")
        manual = QNetworkRequest.LoadControl.Manual
        request.setAttribute(_Attribute.CookieSaveControlAttribute, manual.value)
        redirects = QNetworkRequest.RedirectPolicy.ManualRedirectPolicy
        request.setAttribute(_Attribute.RedirectPolicyAttribute, redirects.value)
        # A stalled HTTP/2 connection would take every retry down with it.
        request.setAttribute(_Attribute.Http2AllowedAttribute, False)
        return request

    # Reading.

    def _begin_poll(self) -> None:
        topics, began = sorted(self._wanted), time.monotonic()
        if not topics:
            return
        found: dict[str, str] = {}
        latest = "all"

        def hear(events: list[dict[str, Any]]) -> None:
            nonlocal latest
            name = events[-1].get("id")
            latest = name if isinstance(name, str) and name.isalnum() else latest
            for topic, messages in self._messages_in(events).items():
                self.heard.emit(topic, messages, False)
                if self._wanted.get(topic) in messages:
                    found[topic] = self._wanted[topic]

        def end(trouble: Trouble | None) -> None:
            self._poll = None
            if trouble:
                self._fail(trouble)
                return
            recent = (t for t, at in self._posted.items() if at > began - self._pace.settle)
            self._held = found | {topic: self._held[topic] for topic in recent}
            self._posted = {t: at for t, at in self._posted.items() if t in self._held}
            self._polled, self.trouble = set(topics), None
            if self._stream:
                self._failures = 0
            else:
                self._begin_stream(topics, latest)
                if self._refusal in (Trouble.OFFLINE, Trouble.DOWN, Trouble.PROXY):
                    self._post_timer.stop()
            self._post_next()
            self.changed.emit()

        request = self._request(f"{','.join(topics)}/json?poll=1", self._pace.answer)
        self._poll = _Call(self._manager.get(request), hear, end)

    def _begin_stream(self, topics: list[str], since: str) -> None:
        def hear(events: list[dict[str, Any]]) -> None:
            if events[0].get("event") == "open" and not self._poll:
                # A message from just before the stream opened may have been in neither answer.
                self._poll_timer.start(round(self._pace.settle * 1000))
            for topic, messages in self._messages_in(events).items():
                self.heard.emit(topic, messages, True)

        request = self._request(f"{','.join(topics)}/json?since={since}", self._pace.silence)
        reply = self._manager.get(request)
        self._stream = _Call(reply, hear, lambda trouble: self._fail(trouble or Trouble.DOWN))

    def _messages_in(self, events: list[dict[str, Any]]) -> dict[str, list[str]]:
        messages: dict[str, list[str]] = {}
        for event in events:
            topic, text = event.get("topic"), event.get("message")
            if isinstance(topic, str) and isinstance(text, str) and topic in self._wanted:
                messages.setdefault(topic, []).append(text)
        return messages

    def _stop_reading(self) -> None:
        calls, self._poll, self._stream = (self._poll, self._stream), None, None
        self._poll_timer.stop()
        for call in filter(None, calls):
            call.cancel()

    def _fail(self, trouble: Trouble) -> None:
        self._stop_reading()
        self.trouble, self._posted = trouble, {}
        self._poll_timer.start(round(self._pace.delay(trouble, self._failures) * 1000))
        self._failures += 1
        self.changed.emit()

    # Posting.

    def _post_next(self) -> None:
        if self._post or self.trouble or self._post_timer.isActive():
            return
        for topic, message in self._wanted.items():
            if message and topic in self._polled and not self.holds(topic, message):
                self._begin_post(topic, message)
                return
        self._refusal = None

    def _begin_post(self, topic: str, message: str) -> None:
        def end(trouble: Trouble | None) -> None:
            self._post, self._refusal = None, trouble
            if trouble:
                self._post_timer.start(round(self._pace.delay(trouble, self._refusals) * 1000))
                self._refusals += 1
            else:
                self._held[topic], self._posted[topic] = message, time.monotonic()
                self._refusals = 0
                self._post_next()
            self.changed.emit()

        request = self._request(topic, self._pace.answer)
        request.setRawHeader(b"Content-Type", b"text/plain")
        # Or a relay that wakes phones would hand each message to Google as well.
        request.setRawHeader(b"Firebase", b"no")
        self._post = _Call(self._manager.post(request, message.encode()), lambda _said: None, end)
