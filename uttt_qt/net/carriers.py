"""Gives each session's message to the carriers that should have it, and says where it is."""

from collections.abc import Iterable

from PySide6.QtCore import Signal

from uttt_qt.net.carrier import Carrier, Outgoing, Pace
from uttt_qt.net.lan.link import GuestLink, HostLink
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.relay.mailbox import Mailbox
from uttt_qt.net.relay.ntfy import Relay
from uttt_qt.system.owned import AppOwned

# A request names all its topics, and servers limit its length.
MOST_TOPICS = 100


class Carriers(AppOwned):
    heard = Signal(object, str, list, bool)  # a carrier, and what it heard
    changed = Signal()

    def __init__(self, pace: Pace) -> None:
        super().__init__()
        self.pace = pace
        self.all: list[Carrier] = []

    def keep(self, routes: Iterable[tuple[str, Outgoing]]) -> None:
        """Each goes to an address, or without one over TCP.

        A topic stays with its carrier, whose stream then stays open.
        """
        wanted: dict[Carrier, dict[str, Outgoing]] = {each: {} for each in self.all}
        for address, outgoing in routes:
            topic, there = outgoing.state.topic, [it for it in wanted if it.address == address]
            having = [it for it in there if topic in it.wanted]
            most = MOST_TOPICS if address else 1
            roomy = (it for it in there if len({*it.wanted, *wanted[it]}) < most)
            carrier = having[0] if having else next(roomy, None) or self._open(address, outgoing)
            wanted.setdefault(carrier, {})[topic] = outgoing
        self.all = [each for each in wanted if wanted[each]]
        # First those that close, as another may need the port.
        for carrier in wanted.keys() - self.all:
            carrier.close()
        for carrier in self.all:
            carrier.keep(wanted[carrier])

    def close(self) -> None:
        self.keep(())
        self.deleteLater()

    def of(self, state: PeerState) -> list[Carrier]:
        topic = state.topic
        return [each for each in self.all if topic in each.wanted]

    def main(self, state: PeerState) -> Carrier | None:
        """The one that carries a live game."""
        return next((each for each in self.of(state) if each.address == state.relay), None)

    def kept_until(self, state: PeerState) -> int | None:
        """None if nobody has its message."""
        times = (each.kept_until(state.topic, state.sealed) for each in self.of(state))
        return max((time for time in times if time is not None), default=None)

    def _open(self, address: str, outgoing: Outgoing) -> Carrier:
        link = HostLink if outgoing.state.role == "host" else GuestLink
        server = Relay if address == outgoing.state.relay else Mailbox
        carrier = server(address, self.pace) if address else link(self.pace)
        carrier.heard.connect(lambda *said: self.heard.emit(carrier, *said))
        carrier.changed.connect(self.changed)
        return carrier
