"""What the host's and the guest's side of protocol 1 have in common. Neither knows of sockets."""

import hashlib
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Protocol

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.ticket import LanTicket
from uttt_qt.net.protocol.offers import Offer, Offers, Proposal
from uttt_qt.net.remote_referee import RemoteReferee
from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.referee import Prompt
from uttt_qt.play.turn_loop import Pause
from uttt_qt.players.lineup import FRIEND_SERIES, Lineup
from uttt_qt.rules import Record


class ConnectionState(Enum):
    CONNECTED = auto()
    # It comes back by itself.
    LOST = auto()
    # The friend said goodbye, and may still come back.
    LEFT = auto()
    # The other side refused, or broke the rules. The player may try again.
    BROKEN = auto()


class MessageStream(Protocol):
    """A connection, as a stream of messages."""

    @property
    def silent_for(self) -> float: ...

    def hand_to(
        self, receive: Callable[[messages.LanMessage], None], lose: Callable[[object], None]
    ) -> None: ...

    def send(self, message: messages.LanMessage) -> None: ...

    def close(self) -> None: ...


class LanReferee(RemoteReferee):
    """`revision` counts the host's changes. A message about an older one is dropped."""

    def __init__(self, ticket: LanTicket) -> None:
        super().__init__(Offers(self))
        self.link = ConnectionState.LOST
        self.ticket, self.revision = ticket, 0
        self.line: MessageStream | None = None

    def _begin(self) -> None:
        self.set_link(self.link)
        self._save_ticket()
        self.current.document.save()

    @property
    def pairing(self) -> str:
        token = self.ticket.token.encode(errors="replace")
        return f"{FRIEND_SERIES}{hashlib.sha256(token).hexdigest()[:8]}"

    @property
    def can_ask(self) -> bool:
        return self.link is ConnectionState.CONNECTED

    @property
    def prompt(self) -> Prompt | None:
        name = self._friend
        if not self.loop.pause:
            return super().prompt
        if self.link is ConnectionState.LEFT:
            return Prompt(_("{name} has left. The game goes on if they come back.", name=name))
        return Prompt(
            _("The connection to {name} is lost. The game goes on when it is back.", name=name)
        )

    def set_link(self, link: ConnectionState) -> None:
        self.link = link
        self.offers.withdraw()
        self.loop.set_pauses(
            frozenset([] if link is ConnectionState.CONNECTED else [Pause.LINK_LOST])
        )
        self.current.events.emit(Updated())

    def send_offer(self, offer: Offer) -> None:
        self._send(messages.OfferMade(self.revision, *offer))

    @abstractmethod
    def accept(self, offer: Offer) -> None: ...

    def decline(self, offer: Offer) -> None:
        self._send(messages.OfferAnswer(self.revision, offer.kind, accept=False))

    def hear_refusal(self, kind: Proposal) -> None:
        if self.offers.settle(kind):
            self.tell_of_refusal()

    def receive(self, message: messages.LanMessage) -> None:
        try:
            self._handle(message)
        except UtttError as error:
            self.lose(NetworkError(str(error)))

    def lose(self, _cause: object) -> None:
        self._hang_up()
        self.set_link(
            ConnectionState.LEFT if self.link is ConnectionState.LEFT else ConnectionState.LOST
        )

    def close(self) -> None:
        self._send(messages.Ping(leaving=True))
        self._hang_up()

    def _handle(self, message: messages.LanMessage) -> None:
        """Act on a message, or raise the project's own error if it breaks the protocol."""
        if isinstance(message, messages.OfferMade):
            offer, asker = Offer(message.kind, message.back), self.current.lineup.first_mark.other
            if message.revision == self.revision and offer.suits(self.current.game, asker):
                self.offers.hear(offer)
                self.current.events.emit(Updated())
        elif isinstance(message, messages.OfferAnswer):
            if message.revision == self.revision and not message.accept:
                self.hear_refusal(message.kind)
        elif not isinstance(message, messages.Ping):
            raise NetworkError("unexpected message")
        elif message.leaving:
            self.link = ConnectionState.LEFT
            self.lose(None)
            if self.current.game.outcome:
                self.notices.tell(lambda: _("{name} has left.", name=self._friend))

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.offers.withdraw()

    def _attach(self, line: MessageStream) -> None:
        self._hang_up()
        self.line = line
        line.hand_to(self.receive, self.lose)

    def _hang_up(self) -> None:
        line, self.line = self.line, None
        if line:
            line.close()

    def _send(self, message: messages.LanMessage) -> None:
        if self.line:
            self.line.send(message)

    def _save_ticket(self) -> None:
        self.ticket.save_beside(self.current.document.path, self.services.saves)

    def _go_on_with(self, record: Record, lineup: Lineup, game_id: str) -> None:
        current, finished = self.current, self.current.document.path
        self.ticket = replace(self.ticket, game=game_id, consent="", pending_move="")
        current.go_on_with(GameDocument(self.services.library, record, lineup=lineup))
        self._save_ticket()
        current.document.save()
        LanTicket.discard_beside(finished, self.services.saves)
