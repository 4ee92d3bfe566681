"""Every session with a friend in this window, and the messages that come for them.

A session that is not open is locked only while a message for it is stored, so any window can
open it.
"""

import contextlib
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import appnope
from PySide6.QtCore import QTimer, Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.carrier import USUAL_PACE, Carrier
from uttt_qt.net.index import OnlineGameIndex
from uttt_qt.net.lan.link import Link
from uttt_qt.net.outbox import Due, Outbox
from uttt_qt.net.protocol import encryption, pairing
from uttt_qt.net.protocol.encryption import Envelope, Role
from uttt_qt.net.protocol.invitation import Invitation
from uttt_qt.net.protocol.state import NOWHERE, PeerState, Place
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.net.session import OnlineSession, new_file
from uttt_qt.net.store import PeerStateStore
from uttt_qt.net.summary import OnlineSummary, Status, told_apart
from uttt_qt.net.trouble import Trouble
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import NAMELESS
from uttt_qt.storage.library import InUseError
from uttt_qt.system.owned import AppOwned

_MOST_PARKED = 20
_UNPARK_MILLISECONDS = 2000


class OnlineGames(AppOwned):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._store = PeerStateStore(services.saves, self._note_saved)
        self._index = OnlineGameIndex(self._store, services.library.folder)
        self.outbox = Outbox(services.settings, USUAL_PACE)
        self.carriers = self.outbox.carriers
        # By topic: the sessions that are open, and messages for those open in another window.
        self._open: dict[str, OnlineSession] = {}
        self._parked: dict[str, list[Envelope]] = {}
        self._unpark_timer = QTimer(self, singleShot=True, interval=_UNPARK_MILLISECONDS)
        self._unpark_timer.timeout.connect(self._unpark)
        self._receipt_timer = QTimer(self, singleShot=True)
        self._receipt_timer.timeout.connect(self._acknowledge)
        self._receipt_timer.setInterval(round(USUAL_PACE.receipt * 1000))
        self._update_timer = QTimer(self, singleShot=True, interval=0)
        self._update_timer.timeout.connect(self._update)
        self.carriers.heard.connect(self._hear)
        self.outbox.changed.connect(self._update_timer.start)
        # macOS would slow the timers of a hidden window, and with them the moves.
        appnope.nope()

    @property
    def summaries(self) -> list[OnlineSummary]:
        """The sessions that are listened for, the most pressing first."""
        watched = told_apart(self._watched().values())
        return sorted(watched, key=lambda summary: (summary.status, -summary.changed_at))

    def look_through(self, paths: Iterable[Path]) -> None:
        """Take note of the states beside these games, and of any that have changed or gone."""
        if self._index.look_through(paths, self._open.keys()):
            self._update_timer.start()

    def player_of(self, state: PeerState) -> str:
        """Release 1.1 kept only their name."""
        return state.player or self._services.players.find(state.name or NAMELESS[0]).id

    def is_online(self, path: Path) -> bool:
        return self._store.read(path) is not None

    def close(self) -> None:
        for timer in (self._unpark_timer, self._receipt_timer, self._update_timer):
            timer.stop()
        while self._open:
            self._open.popitem()[1].release()
        self.outbox.close()
        appnope.nap()
        self.deleteLater()

    # Opening a session.

    def invite(self, relay: str, terms: Terms, name: str, place: Place = NOWHERE) -> OnlineSession:
        state = pairing.hosts_state(relay, terms, name, time.time())
        return self._begin(replace(state, **place._asdict()))

    def accept(
        self, invitation: Invitation, name: str, agrees: bool, place: Place = NOWHERE
    ) -> OnlineSession:
        """Unless the player `agrees` to whatever they are, the terms are shown first.

        An invitation that was accepted here before leads back to its game.
        """
        for path, state in self._index.everything():
            if state.invitation.secret == invitation.secret:
                if state.role == "host":
                    raise NetworkError(_("This is your own invitation. Send it to your friend."))
                return self.open(path, place)
        if invitation.has_expired(time.time()):
            raise NetworkError(Trouble.EXPIRED.describe(invitation.relay))
        state = pairing.guests_state(invitation, name)
        return self._begin(replace(state, has_agreed=agrees, **place._asdict()))

    def open(self, path: Path, place: Place = NOWHERE) -> OnlineSession:
        session = self._claim(path)
        topic = session.state.topic
        if topic in self._open:
            session.release()
            raise InUseError
        self._open[topic] = session
        if place.port:
            session.change(**place._asdict())
        session.store()
        session.receive(self._parked.pop(topic, ()))
        self.note(session)
        return session

    def note(self, session: OnlineSession) -> None:
        """Store what was done in an open session, and send it."""
        session.store()
        self._index.note(session)
        self._update()

    def put_away(self, session: OnlineSession) -> None:
        """From now on the session goes on in the background."""
        if self._open.pop(topic := session.state.topic, None):
            if topic in self._index.summaries:
                session.acknowledge()
                self._index.note(session)
            session.release()
            self._update(is_told=False)

    def withdraw(self, session: OnlineSession) -> None:
        """Drop an invitation that has not led to a game."""
        state = session.state
        if state.role == "host" and state.relay and not state.invitation.has_expired(time.time()):
            last_word = self._index.summaries[state.topic]._replace(state=pairing.withdrawn(state))
            self.outbox.withdrawn[state.topic] = last_word
        self._store.discard(session.path)
        self._index.forget(state.topic)
        self.outbox.taken.discard(state.topic)
        self.put_away(session)

    def take_pasted(self, text: str) -> Path:
        """Play a message that came by hand. Returns its game."""
        messages = encryption.find_sealed(text)
        for path, state in self._index.everything():
            if envelopes := _opened(messages, state):
                if not (theirs := [each for each in envelopes if each.sender != state.role]):
                    raise NetworkError(_("This is your own move. Send it to your friend."))
                with self.holding(state.topic, path) as session:
                    session.receive(theirs)
                    return session.path
        raise NetworkError(_("This move is incomplete, or belongs to none of your games."))

    # What has been sent.

    def link_of(self, state: PeerState) -> Link | None:
        return link if isinstance(link := self.carriers.main(state), Link) else None

    def unfinished_on_lan(self, role: Role) -> dict[Path, PeerState]:
        """The latest first."""
        self.look_through(path for path, _state in self._index.everything())
        games = sorted(self._index.summaries.values(), key=lambda each: -each.changed_at)
        return {
            each.path: each.state
            for each in games
            if not each.state.relay and each.state.role == role and each.state.is_paired
            if each.status is not Status.OVER and each.state.topic not in self._open
        }

    def is_saved(self, path: Path) -> bool:
        return path not in self._store.unsaved

    def trouble_with(self, path: Path, state: PeerState) -> Trouble | None:
        trouble = self.outbox.trouble_with(state)
        is_final = trouble in (Trouble.USED, Trouble.EXPIRED)
        return trouble if is_final or self.is_saved(path) else Trouble.UNSAVED

    def retry(self) -> None:
        self._services.saves.retry()
        for relay in self.carriers.all:
            relay.retry()

    # Passing messages to their sessions.

    def _begin(self, state: PeerState) -> OnlineSession:
        player = self._services.player.id
        state = self._identified(replace(state, player=player, changed_at=time.time()))
        session = OnlineSession(self._services, self._store, new_file(self._services), state)
        self._open[state.topic] = session
        self._store.write(session.path, state)
        self.note(session)
        return session

    def _claim(self, path: Path) -> OnlineSession:
        library = self._services.library
        file = library.lock(path)
        try:
            if not (state := self._store.read(path, to_change=True)):
                raise NetworkError(_("The link to this online game is damaged."))
            return OnlineSession(self._services, self._store, file, self._identified(state))
        except UtttError:
            library.release(file)
            raise

    def _identified(self, state: PeerState) -> PeerState:
        """With the key that its player has in other sessions."""
        if state.identity:
            return state
        own = self._services.players.ids_of(player := self.player_of(state))
        keys = (each.identity for _path, each in self._index.everything() if each.player in own)
        new = encryption.new_private_key().hex()
        return replace(state, player=player, identity=min(keys, default=new))

    @contextlib.contextmanager
    def holding(self, topic: str, path: Path) -> Iterator[OnlineSession]:
        session = self._open.get(topic) or self._claim(path)
        is_borrowed = topic not in self._open
        try:
            yield session
            session.store()
            self._index.note(session)
        finally:
            if is_borrowed:
                session.release()
        self._update_timer.start()

    def _hear(self, carrier: Carrier, topic: str, messages: list[str], are_new: bool) -> None:
        if not (summary := self._index.summaries.get(topic)):
            return
        state = summary.state
        envelopes = _opened(messages, state)
        if not state.is_paired and any(pairing.is_for_another_guest(e, state) for e in envelopes):
            self.outbox.taken.add(topic)
            self._update()
            if not state.sealed:
                return
        if theirs := [each for each in envelopes if each.sender != state.role]:
            self._deliver(topic, theirs, carrier)
        before, state = state, self._index.summaries[topic].state
        is_called = theirs or (state.role == "host" and pairing.KNOCK in messages)
        # A message that is not newer may be from a backup, which needs ours to find that out.
        is_stale = theirs and state.heard == before.heard
        if are_new and is_called and (is_stale or not state.is_confirmed):
            carrier.check()

    def _deliver(
        self, topic: str, envelopes: list[Envelope], carrier: Carrier | None = None
    ) -> None:
        try:
            with self.holding(topic, self._index.summaries[topic].path) as session:
                if (serial := session.receive(envelopes)) and carrier:
                    self.outbox.note_asked(carrier, session.state, serial)
                # A player who is at the board will soon answer, which saves the relay a message.
                if not (session.live_game and session.state.relay) or session.is_over:
                    session.acknowledge()
                elif not self._receipt_timer.isActive():
                    self._receipt_timer.start()
        except UtttError:
            self._parked[topic] = [*self._parked.get(topic, ()), *envelopes][-_MOST_PARKED:]
            self._unpark_timer.start()
        else:
            self._update()

    def _acknowledge(self) -> None:
        for session in list(self._open.values()):
            session.acknowledge()
            self.note(session)

    def _unpark(self) -> None:
        parked, self._parked = self._parked, {}
        for topic, envelopes in parked.items():
            if topic in self._index.summaries:
                self._deliver(topic, envelopes)

    def _note_saved(self, path: Path) -> None:
        self._index.note_written(path)
        self._update_timer.start()

    def _watched(self) -> dict[str, OnlineSummary]:
        summaries = self._index.summaries.items()
        return {topic: each for topic, each in summaries if topic in self._open or each.is_watched}

    def _due(self, summary: OnlineSummary) -> Due:
        session = self._open.get(topic := summary.state.topic)
        is_held_back = summary.path in self._store.unsaved or topic in self._index.changed_elsewhere
        return Due(summary, bool(session), bool(session and session.is_in_view), is_held_back)

    def _note_left(self, summary: OnlineSummary) -> None:
        """So that it can be told later, and without a connection, if a message may have expired."""
        state, until = summary.state, self.outbox.left_until(summary.state)
        if until != state.left_until and state.sealed and not state.is_confirmed:
            with (
                contextlib.suppress(UtttError),
                self.holding(state.topic, summary.path) as session,
            ):
                if session.state.sealed == state.sealed:
                    session.change(left_until=until)

    def _update(self, is_told: bool = True) -> None:
        # Over TCP only an open session is carried.
        due = [self._due(each) for each in self._watched().values()]
        self.outbox.send(each for each in due if each.summary.state.relay or each.is_open)
        for each in due:
            if not each.is_held_back:
                self._note_left(each.summary)
        (self.changed.emit if is_told else self._update_timer.start)()


def _opened(messages: list[str], state: PeerState) -> list[Envelope]:
    secret = state.invitation.secret
    return [envelope for text in messages if (envelope := encryption.unseal(text, secret))]
