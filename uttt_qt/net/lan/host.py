"""The host's side. It owns the rules, the clock and the log."""

import secrets
from typing import Protocol

from uttt_qt.errors import NetworkError
from uttt_qt.net.lan import messages
from uttt_qt.net.lan.referee import ConnectionState, LanReferee, MessageStream
from uttt_qt.net.lan.ticket import LanTicket
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten
from uttt_qt.play.game_model import Turn
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules import TIMEOUT, Event, Move, parse_event

# Silence for this many heartbeats, as the guest's time runs out, counts as a lost connection.
_SUSPICIOUS_SILENCE = 1.5
# The most seconds that one turn gets back, however often the connection is lost in it.
MOST_REFUND = 10.0


class Closable(Protocol):
    """Where the guest comes back in."""

    def close(self) -> None: ...


def new_game_id() -> str:
    return secrets.token_hex(8)


class Host(LanReferee):
    def __init__(self, ticket: LanTicket, listener: Closable, heartbeat: float) -> None:
        super().__init__(ticket)
        self.listener, self._heartbeat = listener, heartbeat
        self._refunded = 0.0

    def admit(self, line: MessageStream) -> None:
        self._attach(line)
        self.set_link(ConnectionState.CONNECTED)
        self._send_state()

    def submit(self, event: Event, turn: Turn) -> None:
        is_guests_time_out = event is TIMEOUT and turn.mark is not self.current.lineup.first_mark
        if is_guests_time_out and self._refund:
            self.lose(None)
        else:
            super().submit(event, turn)

    def resign(self) -> None:
        self.current.model.replace(self.current.game.resign(self.current.lineup.first_mark))

    def accept(self, offer: Offer) -> None:
        current, game = self.current, self.current.game
        if offer.kind == "undo":
            current.model.replace(game.truncated(len(game.steps) - offer.back))
        elif offer.kind == "draw":
            current.model.replace(game.agree_draw())
        elif game.outcome:
            lineup = current.lineup.for_rematch(game.outcome)
            self._go_on_with(self.services.new_games.record(lineup), lineup, new_game_id())
            self.revision += 1
            self._send_state()

    def lose(self, cause: object) -> None:
        clock, refund = self.loop.clock, self._refund
        self._refunded += refund
        clock.reset(clock.total, min(clock.total, clock.remaining + refund))
        super().lose(cause)

    def close(self) -> None:
        self.listener.close()
        super().close()

    @property
    def _refund(self) -> float:
        """Time that passed unheard was not the player's to use. The gap between pings was."""
        silence = self.line.silent_for if self.line else 0
        is_unheard = silence > _SUSPICIOUS_SILENCE * self._heartbeat
        return min(silence, max(0, MOST_REFUND - self._refunded)) if is_unheard else 0

    def _handle(self, message: messages.LanMessage) -> None:
        current = self.current
        if isinstance(message, messages.MoveRequest):
            self.loop.clock.check()
            if message.revision == self.revision and self.line:
                self._play_guests_move(message)
        elif isinstance(message, messages.Resign):
            if message.game == self.ticket.game and not current.game.outcome:
                current.model.replace(current.game.resign(current.lineup.first_mark.other))
            else:
                self._send_state()
        elif isinstance(message, messages.OfferAnswer) and message.accept:
            if message.revision == self.revision and (own := self.offers.settle(message.kind)):
                self.accept(own)
        else:
            super()._handle(message)

    def _play_guests_move(self, message: messages.MoveRequest) -> None:
        current, turn, move = self.current, self.loop.turn, parse_event(message.move)
        is_next = isinstance(move, Move) and message.number == len(current.game.steps) + 1
        if not (is_next and turn and turn.mark is not current.lineup.first_mark):
            raise NetworkError("out of turn")
        current.model.propose(move, turn)

    def _hear(self, event: GameEvent) -> None:
        super()._hear(event)
        if isinstance(event, Began | Played | Rewritten):
            self._refunded = 0
        if isinstance(event, Played):
            self.revision += 1
            number = len(self.current.game.steps)
            self._send(messages.EventPlayed(self.revision, number, str(event.step.event)))
        elif isinstance(event, Rewritten):
            self.revision += 1
            self._send_state()

    def _send_state(self) -> None:
        game, rules, lineup = self.current.game, self.current.game.rules, self.current.lineup
        self._send(
            messages.GameState(
                game=self.ticket.game,
                revision=self.revision,
                rules=rules.draw_rules,
                timer=rules.turn_seconds,
                penalty=rules.penalty.value,
                host_name=clean_name(lineup.first.name),
                host_mark=lineup.first_mark.value,
                events=[str(event) for event in game.events],
                declared=game.declared.result if game.declared else "",  # type: ignore[arg-type]
                milliseconds_left=round(self.loop.clock.remaining * 1000),
            )
        )
