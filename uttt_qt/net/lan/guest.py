"""The guest's side. It proposes, the host decides, and the guest checks what comes back."""

from dataclasses import replace
from typing import Any, Protocol

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.i18n import _
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.agreement import agreed_game, empty_game, extended
from uttt_qt.net.lan.referee import ConnectionState, LanReferee, MessageStream
from uttt_qt.net.lan.ticket import LanTicket
from uttt_qt.net.protocol.offers import Offer, Proposal
from uttt_qt.play.events import Updated
from uttt_qt.play.game_model import Turn
from uttt_qt.play.referee import Prompt
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup, clean_name, human_seat
from uttt_qt.rules import TIMEOUT, Event, Mark, Record, parse_event


class Redialer(Protocol):
    """How the guest calls the host again."""

    def dial(self, hello: messages.Hello) -> None: ...

    def dial_soon(self, hello: messages.Hello) -> None: ...

    def describe(self, cause: object) -> str: ...

    def close(self) -> None: ...


def guests_record(services: Services, state: messages.GameState) -> tuple[Record, Lineup]:
    host = human_seat(clean_name(state.host_name), 1, is_remote=True)
    own = replace(services.player.seat, name=human_seat(services.roster.name_for_friends, 2).name)
    lineup = Lineup(own, host, Mark(state.host_mark).other)
    return services.new_games.record(lineup, empty_game(state).start), lineup


class Guest(LanReferee):
    def __init__(self, ticket: LanTicket, dialer: Redialer) -> None:
        super().__init__(ticket)
        self._dialer = dialer
        self._fault: object = None

    @property
    def is_deciding(self) -> bool:
        ticket = self.ticket
        return (
            bool(ticket.pending_move) and ticket.pending_number == len(self.current.game.steps) + 1
        )

    @property
    def prompt(self) -> Prompt | None:
        if self.link is ConnectionState.BROKEN and not self.current.game.outcome:
            return Prompt(self._dialer.describe(self._fault), [(_("Try again"), self.reconnect)])
        return super().prompt

    def reconnect(self) -> None:
        self.set_link(ConnectionState.LOST)
        self._dialer.dial(self._hello)

    def take_over(self, line: MessageStream, state: messages.GameState) -> None:
        self._attach(line)
        self.receive(state)

    def submit(self, event: Event, turn: Turn) -> None:
        # The countdown here is only for show: the host's clock decides.
        if event is not TIMEOUT:
            self._remember(pending_number=len(self.current.game.steps) + 1, pending_move=str(event))
            self._send_pending_move()
            self.current.events.emit(Updated())

    def resign(self) -> None:
        # At once, so that it also ends a game whose host never comes back.
        self.current.model.replace(self.current.game.resign(self.current.lineup.first_mark))
        self._send(messages.Resign(self.ticket.game))

    def send_offer(self, offer: Offer) -> None:
        self._remember(consent=offer.kind, consent_back=offer.back)
        super().send_offer(offer)

    def accept(self, offer: Offer) -> None:
        self._remember(consent=offer.kind, consent_back=offer.back)
        self._send(messages.OfferAnswer(self.revision, offer.kind, accept=True, back=offer.back))

    def hear_refusal(self, kind: Proposal) -> None:
        if self.offers.own and kind == self.offers.own.kind:
            self._remember(consent="")
        super().hear_refusal(kind)

    def lose(self, cause: object) -> None:
        self._hang_up()
        self._fault = cause
        if isinstance(cause, UtttError | messages.Rejection):
            self.set_link(ConnectionState.BROKEN)
        else:
            super().lose(cause)
            self._dialer.dial_soon(self._hello)

    def close(self) -> None:
        self._dialer.close()
        super().close()

    @property
    def _hello(self) -> messages.Hello:
        return messages.Hello(self.ticket.code, "", self.ticket.token, self.ticket.game)

    def _remember(self, **changes: Any) -> None:
        """Written down before it is sent, so that it is still known after a crash."""
        if (ticket := replace(self.ticket, **changes)) != self.ticket:
            self.ticket = ticket
            self._save_ticket()

    def _send_pending_move(self) -> None:
        ticket = self.ticket
        self._send(messages.MoveRequest(self.revision, ticket.pending_number, ticket.pending_move))

    def _handle(self, message: messages.LanMessage) -> None:
        if isinstance(message, messages.GameState):
            self._adopt(message)
        elif isinstance(message, messages.EventPlayed):
            self._append(message)
        else:
            super()._handle(message)

    def _append(self, message: messages.EventPlayed) -> None:
        current, game = self.current, self.current.game
        if game.declared:
            return  # It crossed our resignation, and the host's answer to that will include it.
        if message.number != len(game.steps) + 1:
            raise NetworkError("an event out of order")
        event = parse_event(message.event)
        extended(game, [event], current.lineup.first_mark, self.ticket)
        self.revision = message.revision
        current.model.propose(event, current.model.turn)
        self._remember(consent="", pending_move="")
        current.events.emit(Updated())

    def _adopt(self, state: messages.GameState) -> None:
        current, clock = self.current, self.loop.clock
        if state.game != self.ticket.game:
            if self.ticket.consent != "rematch":
                raise NetworkError("a new game that the guest did not agree to")
            self._go_on_with(*guests_record(self.services, state), state.game)
        mine = current.game
        game = agreed_game(mine, state, current.lineup.first_mark, self.ticket)
        self.revision = state.revision
        if mine.declared and not game.outcome:
            self.set_link(ConnectionState.CONNECTED)
            self._send(messages.Resign(self.ticket.game))
            return
        if game != mine:
            current.model.replace(game)
        self._remember(consent="", pending_move=self.ticket.pending_move if game == mine else "")
        clock.reset(clock.total, min(clock.total, state.milliseconds_left / 1000))
        self.set_link(ConnectionState.CONNECTED)
        self.loop.run_clock()
        if self.is_deciding and not game.outcome:
            self._send_pending_move()
