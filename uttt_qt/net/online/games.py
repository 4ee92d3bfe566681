"""Every online meeting of this window, and the relays that they use.

A meeting that is not open is locked only while a message for it is stored, so any window can
open it.
"""

import contextlib
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.online import encryption, pairing
from uttt_qt.net.online.encryption import Envelope
from uttt_qt.net.online.index import Register
from uttt_qt.net.online.invitation import Invitation
from uttt_qt.net.online.log import Terms
from uttt_qt.net.online.relay import USUAL_PACE, Relay
from uttt_qt.net.online.session import Correspondence, new_file
from uttt_qt.net.online.state import PeerState
from uttt_qt.net.online.store import TicketStore
from uttt_qt.net.online.summary import OnlineSummary
from uttt_qt.net.online.trouble import Trouble
from uttt_qt.play.services import Services
from uttt_qt.storage.library import InUseError
from uttt_qt.system.owned import AppOwned

_MOST_PARKED = 20
_UNPARK_MILLISECONDS = 2000


class PostOffice(AppOwned):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._store = TicketStore(services.saves, self._note_saved)
        self._register = Register(self._store, services.library.folder)
        self._relays: dict[str, Relay] = {}
        # By topic: the meetings that are open, messages for those that another window has open,
        # invitations that somebody else has used, and the last word on those withdrawn here.
        self._open: dict[str, Correspondence] = {}
        self._parked: dict[str, list[Envelope]] = {}
        self._taken: set[str] = set()
        self._withdrawn: dict[str, PeerState] = {}
        self._unpark_timer = QTimer(self, singleShot=True, interval=_UNPARK_MILLISECONDS)
        self._unpark_timer.timeout.connect(self._unpark)
        self._update_timer = QTimer(self, singleShot=True, interval=0)
        self._update_timer.timeout.connect(self._update)

    @property
    def standings(self) -> list[OnlineSummary]:
        """The meetings that are listened for, the most pressing first."""
        watched = self._watched().values()
        return sorted(watched, key=lambda standing: (standing.status, -standing.changed_at))

    def look_through(self, paths: Iterable[Path]) -> None:
        """Take note of the tickets beside these games, and of any that have changed or gone."""
        if self._register.look_through(paths, self._open.keys()):
            self._update_timer.start()

    def has_ticket(self, path: Path) -> bool:
        return self._store.read(path) is not None

    def close(self) -> None:
        self._unpark_timer.stop()
        self._update_timer.stop()
        while self._open:
            self._open.popitem()[1].release()
        while self._relays:
            self._relays.popitem()[1].close()
        self.deleteLater()

    # Opening a meeting.

    def invite(self, relay: str, terms: Terms, name: str) -> Correspondence:
        return self._begin(pairing.hosts_ticket(relay, terms, name, time.time()))

    def accept(self, invitation: Invitation, name: str) -> Correspondence:
        """An invitation that was accepted here before leads back to its game."""
        for path, ticket in self._register.everything():
            if ticket.invitation.secret == invitation.secret:
                if ticket.role == "host":
                    raise NetworkError(_("This is your own invitation. Send it to your friend."))
                return self.open(path)
        if invitation.has_expired(time.time()):
            raise NetworkError(Trouble.EXPIRED.describe(invitation.relay))
        return self._begin(pairing.guests_ticket(invitation, name))

    def open(self, path: Path) -> Correspondence:
        held = self._claim(path)
        topic = held.ticket.topic
        if topic in self._open:
            held.release()
            raise InUseError
        self._open[topic] = held
        held.store()
        held.receive(self._parked.pop(topic, ()))
        self.note(held)
        return held

    def note(self, held: Correspondence) -> None:
        """Store what was done in an open meeting, and send it."""
        held.store()
        self._register.note(held)
        self._update()

    def put_away(self, held: Correspondence) -> None:
        """From now on the meeting goes on in the background."""
        if self._open.pop(held.ticket.topic, None):
            held.release()
            self._update_timer.start()

    def withdraw(self, held: Correspondence) -> None:
        """Drop an invitation that has not led to a game."""
        ticket = held.ticket
        if ticket.role == "host" and not ticket.invitation.has_expired(time.time()):
            self._withdrawn[ticket.topic] = pairing.withdrawn(ticket)
        self._store.discard(held.path)
        self._register.forget(ticket.topic)
        self._taken.discard(ticket.topic)
        self.put_away(held)

    def take_pasted(self, text: str) -> Path:
        """Play a message that came by hand. Returns its game."""
        messages = encryption.find_sealed(text)
        for path, ticket in self._register.everything():
            if envelopes := _opened(messages, ticket):
                if not (theirs := [each for each in envelopes if each.sender != ticket.role]):
                    raise NetworkError(_("This is your own move. Send it to your friend."))
                with self._holding(ticket.topic, path) as held:
                    held.receive(theirs)
                    return held.path
        raise NetworkError(_("This move is incomplete, or belongs to none of your games."))

    # How the post stands.

    def is_sent(self, ticket: PeerState) -> bool:
        relay = self._relays.get(ticket.relay)
        return relay is not None and relay.holds(ticket.topic, ticket.sealed)

    @property
    def has_unsent_news(self) -> bool:
        """Whether closing now would keep something from a friend."""
        due = (
            e.ticket for e in self._watched().values() if e.ticket.sealed and self._message_due(e)
        )
        return any(not (ticket.is_confirmed or self.is_sent(ticket)) for ticket in due)

    def is_saved(self, path: Path) -> bool:
        return path not in self._store.unsaved

    def has_read(self, ticket: PeerState) -> bool:
        relay = self._relays.get(ticket.relay)
        return relay is not None and relay.has_read(ticket.topic)

    def trouble_with(self, path: Path, ticket: PeerState) -> Trouble | None:
        relay, has_read = self._relays.get(ticket.relay), self.has_read(ticket)
        if not ticket.is_paired:
            if ticket.topic in self._taken:
                return Trouble.USED
            if has_read and ticket.invitation.has_expired(time.time()):
                return Trouble.EXPIRED
        if not self.is_saved(path):
            return Trouble.UNSAVED
        if relay and (trouble := relay.trouble):
            return trouble
        if not ticket.sealed:
            return Trouble.UNKNOWN if has_read else None
        is_due = not (ticket.is_confirmed or self.is_sent(ticket))
        return relay.hindrance if relay and is_due else None

    def retry(self) -> None:
        self._services.saves.retry()
        for relay in list(self._relays.values()):
            relay.retry()

    # Sorting the post.

    def _begin(self, ticket: PeerState) -> Correspondence:
        held = Correspondence(self._services, self._store, new_file(self._services), ticket)
        self._open[ticket.topic] = held
        self._store.write(held.path, ticket)
        self.note(held)
        return held

    def _claim(self, path: Path) -> Correspondence:
        library = self._services.library
        file = library.lock(path)
        try:
            if not (ticket := self._store.read(path, to_change=True)):
                raise NetworkError(_("The link to this online game is damaged."))
            return Correspondence(self._services, self._store, file, ticket)
        except UtttError:
            library.release(file)
            raise

    @contextlib.contextmanager
    def _holding(self, topic: str, path: Path) -> Iterator[Correspondence]:
        held = self._open.get(topic) or self._claim(path)
        is_borrowed = topic not in self._open
        try:
            yield held
            self._register.note(held)
        finally:
            if is_borrowed:
                held.release()
        self._update_timer.start()

    def _hear(self, topic: str, messages: list[str], are_new: bool) -> None:
        if not (standing := self._register.standings.get(topic)):
            return
        ticket = standing.ticket
        envelopes = _opened(messages, ticket)
        if not ticket.is_paired and any(pairing.is_for_another_guest(e, ticket) for e in envelopes):
            self._taken.add(topic)
            self._update()
            if not ticket.sealed:
                return
        if theirs := [each for each in envelopes if each.sender != ticket.role]:
            self._deliver(topic, theirs)
        ticket, relay = self._register.standings[topic].ticket, self._relays.get(ticket.relay)
        is_called = theirs or (ticket.role == "host" and pairing.KNOCK in messages)
        if are_new and is_called and relay and not ticket.is_confirmed:
            relay.check()

    def _deliver(self, topic: str, envelopes: list[Envelope]) -> None:
        try:
            with self._holding(topic, self._register.standings[topic].path) as held:
                held.receive(envelopes)
        except UtttError:
            self._parked[topic] = [*self._parked.get(topic, ()), *envelopes][-_MOST_PARKED:]
            self._unpark_timer.start()
        else:
            self._update()

    def _unpark(self) -> None:
        parked, self._parked = self._parked, {}
        for topic, envelopes in parked.items():
            if topic in self._register.standings:
                self._deliver(topic, envelopes)

    def _note_saved(self, path: Path) -> None:
        self._register.note_written(path)
        self._update_timer.start()

    def _watched(self) -> dict[str, OnlineSummary]:
        now, standings = time.time(), self._register.standings.items()
        return {t: each for t, each in standings if t in self._open or each.is_watched(now)}

    def _message_due(self, standing: OnlineSummary) -> str:
        """Nothing leaves before it is on disk, or a crash could lead to two different moves."""
        path, ticket, topic = standing.path, standing.ticket, standing.ticket.topic
        is_void = not ticket.is_paired and (
            topic in self._taken or ticket.invitation.has_expired(time.time())
        )
        is_held_back = path in self._store.unsaved or topic in self._register.changed_elsewhere
        return "" if is_void or is_held_back else ticket.sealed or pairing.KNOCK

    def _update(self) -> None:
        wanted: dict[str, dict[str, str]] = {}
        for topic, standing in self._watched().items():
            wanted.setdefault(standing.ticket.relay, {})[topic] = self._message_due(standing)
        self._withdrawn = {t: each for t, each in self._withdrawn.items() if not self.is_sent(each)}
        for topic, ticket in self._withdrawn.items():
            wanted.setdefault(ticket.relay, {})[topic] = ticket.sealed
        for address in self._relays.keys() - wanted.keys():
            self._relays.pop(address).close()
        for address, messages in wanted.items():
            if address not in self._relays:
                relay = self._relays[address] = Relay(address, USUAL_PACE)
                relay.heard.connect(self._hear)
                relay.changed.connect(self._update_timer.start)
            self._relays[address].keep(messages)
        self.changed.emit()


def _opened(messages: list[str], ticket: PeerState) -> list[Envelope]:
    secret = ticket.invitation.secret
    return [envelope for text in messages if (envelope := encryption.unseal(text, secret))]
