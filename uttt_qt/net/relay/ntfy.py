"""An ntfy server, as a place that keeps one message of ours under each topic.

All topics share one stream and one back-off, so the load does not grow with the number of games.
"""

import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtNetwork import (
    QNetworkAccessManager,
    QNetworkProxyFactory,
    QNetworkReply,
    QNetworkRequest,
)

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import Carrier, Outgoing, Pace
from uttt_qt.net.fields import LATEST_TIME, from_json
from uttt_qt.net.relay.tls import trust
from uttt_qt.net.trouble import Trouble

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


def _expiry(event: Mapping[str, Any]) -> int:
    """A relay without a cache says that a message expires as it arrives."""
    stated = event.get("expires")
    is_kept = isinstance(stated, int) and stated != event.get("time")
    return event["expires"] if is_kept and 0 < event["expires"] < LATEST_TIME else 0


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


class Relay(Carrier):
    """The stream has no mark for the end of its backlog, so each connection begins with a poll."""

    def __init__(self, address: str, pace: Pace) -> None:
        super().__init__(address, pace)
        # When each topic's message was posted.
        self._posted: dict[str, float] = {}
        self._poll: _Call | None = None
        self._stream: _Call | None = None
        self._post: _Call | None = None
        self._failures = self._refusals = 0
        self._next_check, self._since = 0.0, "all"
        QNetworkProxyFactory.setUseSystemConfiguration(True)
        self._manager = QNetworkAccessManager(self)
        self._tls = trust() if address.startswith("https:") else None
        self._poll_timer, self._stream_timer, self._post_timer = (
            QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer) for _each in range(3)
        )
        self._poll_timer.timeout.connect(self._begin_poll)
        self._stream_timer.timeout.connect(self._begin_stream)
        self._post_timer.timeout.connect(self._post_next)

    def keep(self, wanted: Mapping[str, Outgoing]) -> None:
        is_wider = not wanted.keys() <= self.wanted.keys()
        self.wanted = wanted
        self._read &= wanted.keys()
        if is_wider and (self._poll or self.trouble in (None, Trouble.BUSY)):
            self._stop_reading()
            self._poll_timer.start(0)
        self._post_next()

    def check(self) -> None:
        """Look, but not often."""
        if self._stream and not self._poll and not self._poll_timer.isActive():
            wait = max(self._pace.settle, self._next_check - time.monotonic())
            self._next_check = time.monotonic() + wait + self._pace.between_checks
            self._poll_timer.start(round(wait * 1000))

    def retry(self) -> None:
        self._post_timer.stop()
        if self.trouble and not self._poll:
            self._poll_timer.start(0)
        self._post_next()

    def close(self) -> None:
        self.wanted = {}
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
        topics, began = sorted(self.wanted), time.monotonic()
        found: dict[str, tuple[str, int]] = {}
        latest = "all"

        def hear(events: list[dict[str, Any]]) -> None:
            nonlocal latest
            name = events[-1].get("id")
            latest = name if isinstance(name, str) and name.isalnum() else latest
            for topic, messages in self._messages_in(events).items():
                self.heard.emit(topic, [*messages], False)
                if each := self.wanted.get(topic):
                    for own in messages.keys() & {each.message or each.state.sealed}:
                        found[topic] = own, messages[own]

        def end(trouble: Trouble | None) -> None:
            self._poll = None
            if trouble:
                self._fail(trouble, self._poll_timer)
                return
            recent = (t for t, at in self._posted.items() if at > began - self._pace.settle)
            self._held = found | {topic: self._held[topic] for topic in recent}
            self._posted = {t: at for t, at in self._posted.items() if t in self._held}
            self._read, self.trouble, self._since = set(topics), None, latest
            if self._stream:
                self._failures = 0
            else:
                self._begin_stream()
                if self._refusal in (Trouble.OFFLINE, Trouble.DOWN, Trouble.PROXY):
                    self._post_timer.stop()
            self._post_next()
            self.changed.emit()

        request = self._request(f"{','.join(topics)}/json?poll=1", self._pace.answer)
        self._poll = _Call(self._manager.get(request), hear, end)

    def _begin_stream(self) -> None:
        def hear(events: list[dict[str, Any]]) -> None:
            if events[0].get("event") == "open":
                # A message from just before the stream opened may have been in neither answer.
                if not self._poll:
                    self._poll_timer.start(round(self._pace.settle * 1000))
                self.trouble = None
                self.changed.emit()
            for topic, messages in self._messages_in(events).items():
                self.heard.emit(topic, [*messages], True)

        def end(trouble: Trouble | None) -> None:
            self._stream = None
            self._fail(trouble or Trouble.DOWN, self._stream_timer)

        self._stream_timer.stop()
        path = f"{','.join(sorted(self.wanted))}/json?since={self._since}"
        self._stream = _Call(self._manager.get(self._request(path, self._pace.silence)), hear, end)

    def _messages_in(self, events: list[dict[str, Any]]) -> dict[str, dict[str, int]]:
        """By topic, each with when it expires."""
        messages: dict[str, dict[str, int]] = {}
        for event in events:
            topic, text = event.get("topic"), event.get("message")
            if isinstance(topic, str) and isinstance(text, str) and topic in self.wanted:
                messages.setdefault(topic, {})[text] = _expiry(event)
        return messages

    def _stop_reading(self) -> None:
        calls, self._poll, self._stream = (self._poll, self._stream), None, None
        self._poll_timer.stop()
        self._stream_timer.stop()
        for call in filter(None, calls):
            call.cancel()

    def _fail(self, trouble: Trouble, again: QTimer) -> None:
        """A busy relay is asked for the same again, and whatever is open stays open."""
        if trouble is not Trouble.BUSY:
            self._stop_reading()
            self._posted, again = {}, self._poll_timer
        self.trouble = None if self._stream else trouble
        again.start(round(self._pace.delay(trouble, self._failures) * 1000))
        self._failures += 1
        self.changed.emit()

    # Posting.

    def _post_next(self) -> None:
        if self._post or self.trouble not in (None, Trouble.BUSY) or self._post_timer.isActive():
            return
        if topic := next(filter(self.has_read, self.unsent), None):
            self._begin_post(topic, self.wanted[topic].message)
        else:
            self._refusal = None

    def _begin_post(self, topic: str, message: str) -> None:
        answer: list[dict[str, Any]] = [{}]

        def end(trouble: Trouble | None) -> None:
            self._post, self._refusal = None, trouble
            if trouble:
                self._post_timer.start(round(self._pace.delay(trouble, self._refusals) * 1000))
                self._refusals += 1
            else:
                self._held[topic] = message, _expiry(answer[-1])
                self._posted[topic], self._refusals = time.monotonic(), 0
                self._post_next()
            self.changed.emit()

        request = self._request(topic, self._pace.answer)
        request.setRawHeader(b"Content-Type", b"text/plain")
        # Or a relay that wakes phones would hand each message to Google as well.
        request.setRawHeader(b"Firebase", b"no")
        self._post = _Call(self._manager.post(request, message.encode()), answer.extend, end)
