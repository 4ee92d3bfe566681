"""What the host's and the guest's side of protocol 1 have in common. Neither knows of sockets."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.ticket import Ticket
from uttt_qt.net.offers import Proposal
from uttt_qt.net.remote import Link, RemoteReferee
from uttt_qt.play.sheet import Sheet
from uttt_qt.rules import Record
from uttt_qt.storage.lineup import Lineup

if TYPE_CHECKING:
    from uttt_qt.play.table import Table


class Line(Protocol):
    """A connection, as a stream of messages."""

    @property
    def silent_for(self) -> float: ...

    def hand_to(
        self, receive: Callable[[messages.Message], None], lose: Callable[[object], None]
    ) -> None: ...

    def send(self, message: messages.Message) -> None: ...

    def close(self) -> None: ...


class DirectReferee(RemoteReferee):
    """`revision` counts the host's changes. A message about an older one is dropped."""

    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self.ticket, self.revision = ticket, 0
        self.line: Line | None = None

    def take_charge(self, table: "Table") -> None:
        super().take_charge(table)
        self._save_ticket()
        table.sheet.save()

    @property
    def pairing(self) -> str:
        token = self.ticket.token.encode(errors="replace")
        return f"network-{hashlib.sha256(token).hexdigest()[:8]}"

    def send_offer(self, kind: Proposal) -> None:
        self._send(messages.Offer(self.revision, kind))

    def decline(self, kind: Proposal) -> None:
        self._send(messages.Answer(self.revision, kind, accept=False))

    def receive(self, message: messages.Message) -> None:
        try:
            self._handle(message)
        except UtttError as error:
            self.lose(NetworkError(str(error)))

    def lose(self, _cause: object) -> None:
        self._hang_up()
        self.set_link(Link.LOST)

    def close(self) -> None:
        self._hang_up()

    def _handle(self, message: messages.Message) -> None:
        """Act on a message, or raise the project's own error if it breaks the protocol."""
        if isinstance(message, messages.Offer):
            if message.revision == self.revision:
                self.hear_offer(message.kind)
        elif isinstance(message, messages.Answer):
            if message.revision == self.revision and not message.accept:
                self.hear_refusal(message.kind)
        elif not isinstance(message, messages.Ping):
            raise NetworkError("unexpected message")

    def _attach(self, line: Line) -> None:
        self._hang_up()
        self.line = line
        line.hand_to(self.receive, self.lose)

    def _hang_up(self) -> None:
        line, self.line = self.line, None
        if line:
            line.close()

    def _send(self, message: messages.Message) -> None:
        if self.line:
            self.line.send(message)

    def _save_ticket(self) -> None:
        self.ticket.save_beside(self.table.sheet.path, self.table.services.saves)

    def _go_on_with(self, record: Record, lineup: Lineup, game_id: str) -> None:
        table, finished = self.table, self.table.sheet.path
        self.ticket = replace(self.ticket, game=game_id, consent="", pending_move="")
        table.go_on_with(Sheet(table.services.library, record, lineup=lineup))
        self._save_ticket()
        table.sheet.save()
        Ticket.discard_beside(finished, table.services.saves)
