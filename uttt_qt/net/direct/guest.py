"""The guest's side. It proposes, the host decides, and the guest checks what comes back."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.address import Address
from uttt_qt.net.direct.agreement import agreed_game, empty_game, extended
from uttt_qt.net.direct.connection import Connection, Timing
from uttt_qt.net.direct.dialer import Dialer, describe_failure
from uttt_qt.net.direct.messages import Proposal
from uttt_qt.net.direct.session import NetworkSession
from uttt_qt.net.direct.ticket import Ticket
from uttt_qt.play.services import Services
from uttt_qt.play.session import Prompt
from uttt_qt.rules import Event, Mark, Record, parse_event
from uttt_qt.storage.games import GameFile
from uttt_qt.storage.lineup import Lineup, clean_name, human_seat


def guests_record(services: Services, state: messages.State) -> tuple[Record, Lineup]:
    host = human_seat(clean_name(state.host_name), 1, is_remote=True)
    lineup = Lineup(
        human_seat(services.settings.values.player1, 2), host, Mark(state.host_mark).other
    )
    return services.new_record(lineup, empty_game(state).start), lineup


class GuestSession(NetworkSession):
    def __init__(
        self, services: Services, record: Record, file: GameFile, ticket: Ticket, timing: Timing
    ) -> None:
        self._fault: object = None
        super().__init__(services, record, file, ticket)
        self._dialer = Dialer(Address(ticket.address, ticket.port), timing, self)
        self._dialer.connected.connect(self.take_over)
        self._dialer.failed.connect(self._lose_connection)
        self._redial = QTimer(self, singleShot=True, interval=round(timing.retry * 1000))
        self._redial.timeout.connect(self.reconnect)

    @property
    def awaits_click(self) -> bool:
        return super().awaits_click and not self._has_pending_move

    @property
    def prompt(self) -> Prompt | None:
        if self._fault and not self.game.outcome:
            return Prompt(
                describe_failure(self._fault, self._dialer.address),
                [(_("Try again"), self.reconnect)],
            )
        return super().prompt

    def reconnect(self) -> None:
        self._fault, ticket = None, self.ticket
        self._dialer.dial(messages.Hello(ticket.code, "", ticket.token, ticket.game))
        self.changed.emit()

    def take_over(self, connection: Connection, state: messages.State) -> None:
        self._attach(connection)
        self._receive(state)

    def resign(self) -> None:
        # At once, so that it also ends a game whose host never comes back.
        if not self.game.outcome:
            self.model.replace(self.game.resign(self.lineup.first_mark))
            self._send(messages.Resign(self.ticket.game))

    def close(self) -> None:
        self._redial.stop()
        self._dialer.hang_up()
        super().close()

    @property
    def _has_pending_move(self) -> bool:
        return (
            bool(self.ticket.pending_move)
            and self.ticket.pending_number == len(self.game.steps) + 1
        )

    def _remember(self, **changes: Any) -> None:
        """Written down before it is sent, so that it is still known after a crash."""
        if (ticket := replace(self.ticket, **changes)) != self.ticket:
            self.ticket = ticket
            ticket.save_beside(self.file.path)

    def _propose(self, event: Event, _mover: Mark, _generation: int) -> None:
        self._remember(pending_number=len(self.game.steps) + 1, pending_move=str(event))
        self._send_pending_move()
        self.changed.emit()

    def _send_pending_move(self) -> None:
        self._send(
            messages.Move(self.revision, self.ticket.pending_number, self.ticket.pending_move)
        )

    def _time_out(self) -> None:
        """The countdown here is only for show: the host's clock decides."""

    def _accept(self, kind: Proposal) -> None:
        self._note_own_offer(kind)
        self._send(messages.Answer(self.revision, kind, accept=True))

    def _note_own_offer(self, kind: Proposal | None) -> None:
        super()._note_own_offer(kind)
        self._remember(consent=kind or "")

    def _handle(self, message: messages.Message) -> None:
        if isinstance(message, messages.State):
            self._adopt(message)
        elif isinstance(message, messages.Event):
            self._append(message)
        else:
            super()._handle(message)

    def _append(self, message: messages.Event) -> None:
        if self.game.declared:
            return  # It crossed our resignation, and the host's answer to that will include it.
        if message.number != len(self.game.steps) + 1:
            raise NetworkError("an event out of order")
        event, model = parse_event(message.event), self.model
        extended(self.game, [event], self.lineup.first_mark, self.ticket)
        self.revision = message.revision
        model.propose(event, self.game.position.turn, model.generation)
        self._remember(consent="", pending_move="")
        self.changed.emit()

    def _adopt(self, state: messages.State) -> None:
        if state.game != self.ticket.game:
            if self.ticket.consent != "rematch":
                raise NetworkError("a new game that the guest did not agree to")
            self._go_on_with(*guests_record(self.services, state), state.game)
        mine, guest = self.game, self.lineup.first_mark
        game = agreed_game(mine, state, guest, self.ticket)
        self.revision = state.revision
        if mine.declared and not game.outcome:
            self._send(messages.Resign(self.ticket.game))
            return
        if game != mine:
            self.model.replace(game)
        self._own_offer = None
        self._remember(consent="", pending_move=self.ticket.pending_move if game == mine else "")
        self.clock.reset(self.clock.total, min(self.clock.total, state.milliseconds_left / 1000))
        self._hand_over_turn()
        if self._has_pending_move and not game.outcome:
            self._send_pending_move()

    def _lose_connection(self, cause: object) -> None:
        if isinstance(cause, UtttError | messages.Refused):
            self._fault = cause
        else:
            self._redial.start()
        super()._lose_connection(cause)
