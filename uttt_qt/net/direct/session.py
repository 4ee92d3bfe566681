"""What the host's and the guest's side of a network game have in common."""

import contextlib
import hashlib
from dataclasses import replace
from functools import partial

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.connection import Connection
from uttt_qt.net.direct.messages import Proposal
from uttt_qt.net.direct.ticket import Ticket
from uttt_qt.play.services import Services
from uttt_qt.play.session import Prompt, Session
from uttt_qt.rules import Record, Step
from uttt_qt.storage.games import TICKET_SUFFIX, GameFile
from uttt_qt.storage.lineup import Lineup


class NetworkSession(Session):
    """`revision` counts the host's changes. A message about an older one is dropped."""

    is_shared = True

    def __init__(self, services: Services, record: Record, file: GameFile, ticket: Ticket) -> None:
        self.ticket, self.revision = ticket, 0
        self.connection: Connection | None = None
        self._own_offer: Proposal | None = None
        self._their_offer: Proposal | None = None
        lineup = Lineup.from_tags(record.tags)
        super().__init__(
            services, record, replace(lineup, second=replace(lineup.second, is_remote=True)), file
        )
        self._keep()
        self._begin_turn()

    @property
    def is_paused(self) -> bool:
        return self.connection is None and not self.game.outcome

    @property
    def is_in_progress(self) -> bool:
        return not self.game.outcome

    @property
    def allows_help(self) -> bool:
        return self.game.outcome is not None

    @property
    def can_undo(self) -> bool:
        return self._is_possible("undo")

    @property
    def prompt(self) -> Prompt | None:
        name = self.lineup.second.shown_name
        if self.is_paused:
            return Prompt(
                _("The connection to {name} is lost. The game goes on when it is back.", name=name)
            )
        if self._their_offer:
            question = {
                "undo": _("{name} asks to take back the last move.", name=name),
                "draw": _("{name} offers a draw.", name=name),
                "rematch": _("{name} asks for a rematch.", name=name),
            }[self._their_offer]
            return Prompt(
                question,
                [
                    (_("Accept"), partial(self.answer, True)),
                    (_("Decline"), partial(self.answer, False)),
                ],
            )
        if self._own_offer:
            return Prompt(_("Waiting for {name} to agree…", name=name))
        return None

    def undo(self) -> None:
        self._offer("undo")

    def end_as_draw(self) -> None:
        self._offer("draw")

    def rematch(self) -> None:
        self._offer("rematch")

    def answer(self, accept: bool) -> None:
        kind, self._their_offer = self._their_offer, None
        if kind and accept:
            self._accept(kind)
        elif kind:
            self._send(messages.Answer(self.revision, kind, accept=False))
        self.changed.emit()

    def close(self) -> None:
        self._detach()
        super().close()

    # What each side does differently.

    def _accept(self, kind: Proposal) -> None:
        """The player here has agreed to the other's offer."""
        raise NotImplementedError

    def _note_own_offer(self, kind: Proposal | None) -> None:
        self._own_offer = kind

    def _handle(self, message: messages.Message) -> None:
        """Act on a message, or raise the project's own error if it breaks the protocol."""
        if isinstance(message, messages.Offer):
            if message.revision == self.revision and self._is_possible(message.kind):
                self._their_offer = message.kind
                if message.kind == self._own_offer:
                    self.answer(True)
                self.changed.emit()
        elif isinstance(message, messages.Answer):
            if (message.revision, message.kind) == (
                self.revision,
                self._own_offer,
            ) and not message.accept:
                self._note_own_offer(None)
                self.tell(lambda: _("{name} declined.", name=self.lineup.second.shown_name))
        elif not isinstance(message, messages.Ping):
            raise NetworkError("unexpected message")

    def _lose_connection(self, _cause: object) -> None:
        self._detach()
        self._hand_over_turn()

    # Shared machinery.

    @property
    def _pairing(self) -> str:
        return (
            f"network-{hashlib.sha256(self.ticket.token.encode(errors='replace')).hexdigest()[:8]}"
        )

    def _is_possible(self, kind: Proposal) -> bool:
        game = self.game
        possible = {
            "undo": game.steps and not game.outcome,
            "draw": game.offers_draw,
            "rematch": game.outcome,
        }
        return bool(self.connection and possible[kind])

    def _offer(self, kind: Proposal) -> None:
        if self._their_offer == kind:
            self.answer(True)
        elif self._is_possible(kind) and not self._own_offer:
            self._note_own_offer(kind)
            self._send(messages.Offer(self.revision, kind))
            self.tell(None)
        elif self.connection is None:
            self.tell(lambda: _("{name} is not connected.", name=self.lineup.second.shown_name))

    def _attach(self, connection: Connection) -> None:
        self._detach()
        self.connection = connection
        connection.received.connect(self._receive)
        connection.lost.connect(self._lose_connection)

    def _detach(self) -> None:
        connection, self.connection = self.connection, None
        self._own_offer = self._their_offer = None
        if connection:
            connection.lost.disconnect(self._lose_connection)
            connection.close()

    def _send(self, message: messages.Message) -> None:
        if self.connection:
            self.connection.send(message)

    def _receive(self, message: messages.Message) -> None:
        try:
            self._handle(message)
        except UtttError as error:
            self._lose_connection(NetworkError(str(error)))

    def _after_change(self, step: Step | None) -> None:
        self._own_offer = self._their_offer = None
        super()._after_change(step)

    def _keep(self) -> None:
        self.ticket.save_beside(self.file.path)
        self.save()

    def _go_on_with(self, record: Record, lineup: Lineup, game_id: str) -> None:
        finished = self.file.path.with_suffix(TICKET_SUFFIX)
        self.ticket = replace(self.ticket, game=game_id, consent="", pending_move="")
        self._own_offer = self._their_offer = None
        self._switch_to(record, lineup)
        self._keep()
        with contextlib.suppress(OSError):
            finished.unlink()
        self._begin_turn()
