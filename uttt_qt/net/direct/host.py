"""The host's side. It owns the rules, the clock and the log."""

import secrets

from uttt_qt.errors import NetworkError
from uttt_qt.net.direct import messages
from uttt_qt.net.direct.connection import Connection
from uttt_qt.net.direct.listener import Listener
from uttt_qt.net.direct.messages import Proposal
from uttt_qt.net.direct.session import NetworkSession
from uttt_qt.net.direct.ticket import Ticket
from uttt_qt.play.services import Services
from uttt_qt.rules import Move, Record, Step, parse_event
from uttt_qt.storage.games import GameFile

# Silence for this many heartbeats, as the guest's time runs out, counts as a lost connection.
_SUSPICIOUS_SILENCE = 1.5


def new_game_id() -> str:
    return secrets.token_hex(8)


class HostSession(NetworkSession):
    def __init__(
        self, services: Services, record: Record, file: GameFile, ticket: Ticket, listener: Listener
    ) -> None:
        super().__init__(services, record, file, ticket)
        self.listener = listener
        listener.known_tokens, listener.is_full = [ticket.token], True
        listener.admitted.connect(self.admit)

    def admit(self, connection: Connection) -> None:
        self._attach(connection)
        self._hand_over_turn()
        self._send_state()

    def resign(self) -> None:
        if not self.game.outcome:
            self.model.replace(self.game.resign(self.lineup.first_mark))

    def close(self) -> None:
        self.listener.close()
        super().close()

    def _accept(self, kind: Proposal) -> None:
        if kind == "undo":
            self.model.replace(self.game.truncated(len(self.game.steps) - 1))
        elif kind == "draw":
            self.model.replace(self.game.agree_draw())
        elif outcome := self.game.outcome:
            lineup = self.lineup.for_rematch(outcome)
            self._go_on_with(self.services.new_record(lineup), lineup, new_game_id())
            self.revision += 1
            self._send_state()

    def _handle(self, message: messages.Message) -> None:
        if isinstance(message, messages.Move):
            self.clock.check()
            if message.revision == self.revision and self.connection:
                self._play_guests_move(message)
        elif isinstance(message, messages.Resign):
            if message.game == self.ticket.game and not self.game.outcome:
                self.model.replace(self.game.resign(self.lineup.first_mark.other))
            else:
                self._send_state()
        elif isinstance(message, messages.Answer) and message.accept:
            if (message.revision, message.kind) == (self.revision, self._own_offer):
                self._accept(message.kind)
        else:
            super()._handle(message)

    def _play_guests_move(self, message: messages.Move) -> None:
        move, guest = parse_event(message.move), self._players[self.lineup.first_mark.other]
        if not (
            isinstance(move, Move)
            and guest.is_to_move
            and message.number == len(self.game.steps) + 1
        ):
            raise NetworkError("out of turn")
        self.game.position.check(move)
        guest.choose(move)

    def _time_out(self) -> None:
        link, is_guests_turn = (
            self.connection,
            self.game.position.turn is not self.lineup.first_mark,
        )
        if (
            link
            and is_guests_turn
            and link.silent_for > _SUSPICIOUS_SILENCE * self.listener.timing.heartbeat
        ):
            self._lose_connection(None)
        else:
            super()._time_out()

    def _lose_connection(self, cause: object) -> None:
        # Time that passed unheard was not the player's to use.
        unheard = self.connection.silent_for if self.connection else 0
        self.clock.reset(self.clock.total, min(self.clock.total, self.clock.remaining + unheard))
        super()._lose_connection(cause)

    def _after_change(self, step: Step | None) -> None:
        super()._after_change(step)
        self.revision += 1
        if step:
            self._send(messages.Event(self.revision, len(self.game.steps), str(step.event)))
        else:
            self._send_state()

    def _send_state(self) -> None:
        game, rules = self.game, self.game.rules
        self._send(
            messages.State(
                game=self.ticket.game,
                revision=self.revision,
                rules=rules.draw_rules,
                timer=rules.turn_seconds,
                penalty=rules.penalty.value,
                host_name=self.lineup.first.name[:100],
                host_mark=self.lineup.first_mark.value,
                events=[str(event) for event in game.events],
                declared=game.declared.result if game.declared else "",  # type: ignore[arg-type]
                milliseconds_left=round(self.clock.remaining * 1000),
            )
        )
