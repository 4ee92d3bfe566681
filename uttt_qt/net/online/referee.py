"""The referee of an online game. Each player's own app plays their moves and keeps their time."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.offers import OfferStage
from uttt_qt.net.online.games import PostOffice
from uttt_qt.net.online.protocol import OlderCopyError, OutOfStepError
from uttt_qt.net.online.session import Correspondence
from uttt_qt.net.remote_referee import RemoteReferee
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.live_game import Table
from uttt_qt.play.referee import Act, Delivery, DeliveryStage, Pause, Prompt
from uttt_qt.play.services import Services
from uttt_qt.rules import Event

if TYPE_CHECKING:
    from uttt_qt.play.game_model import Turn

# How long a friend's time-out may take to arrive before they are taken to be away.
OVERDUE_MILLISECONDS = 4000


def seat(services: Services, office: PostOffice, held: Correspondence) -> Table:
    """Bring an open meeting of two to a table, which puts it away when it closes."""
    assert held.sheet
    held.table = Table(services, held.sheet, OnlineReferee(office, held))
    office.note(held)
    return held.table


def _why_set_aside(refusal: NetworkError) -> str:
    if isinstance(refusal, OlderCopyError):
        return _(
            "This copy of the game is older than your friend’s, as after restoring a backup. Go on "
            "where you played last, or restore a later backup."
        )
    if isinstance(refusal, OutOfStepError):
        return _(
            "Your copy of the game and your friend’s no longer match. One of them may have come "
            "from a backup or another computer."
        )
    return _("The other side sent something that breaks the rules or the protocol.")


class OnlineReferee(RemoteReferee):
    def __init__(self, office: PostOffice, held: Correspondence) -> None:
        assert held.meeting
        super().__init__(held.meeting.offers)
        self._office, self._held, self._meeting = office, held, held.meeting
        self._overdue: Turn | None = None

    def take_charge(self, table: Table) -> None:
        super().take_charge(table)
        table.events.listen(self._hear)
        self._held.on_declined = self.tell_of_refusal
        self._office.changed.connect(self._follow_office)

    @property
    def pairing(self) -> str:
        return self._held.pairing

    @property
    def can_ask(self) -> bool:
        return True

    @property
    def is_deciding(self) -> bool:
        """A move in an older copy could only contradict one that the friend already has."""
        return isinstance(self._held.refusal, OlderCopyError)

    @property
    def keeps_friend_waiting(self) -> bool:
        game = self.table.game
        return bool(game.rules.turn_seconds) and not game.outcome

    @property
    def prompt(self) -> Prompt | None:
        if refusal := self._held.refusal:
            return Prompt(_why_set_aside(refusal))
        if self.table.pause and not self.offers.theirs:
            text = _("Your time ran out twice in a row, so your clock is waiting for you.")
            return Prompt(text, [(_("Resume"), lambda: self.table.loop.set_pauses(frozenset()))])
        if self.offers.stage is OfferStage.WAITING and self._held.ticket.accepted:
            return Prompt(_("Agreed. It takes effect when the other app answers."))
        if self._overdue and self._overdue == self.table.model.turn and not self.offers.theirs:
            text = _(
                "{name} seems to be away. The game goes on when they are back.", name=self._friend
            )
            return Prompt(text)
        return super().prompt

    @property
    def delivery(self) -> Delivery:
        office, ticket = self._office, self._held.ticket
        trouble = office.trouble_with(self._held.path, ticket)
        why = trouble.describe(ticket.relay) if trouble else ""
        retry = office.retry if trouble else None
        is_sent = office.is_sent(ticket)
        # The host's first letter only lets the guest in, which is no news to the host.
        if ticket.is_confirmed or (is_sent and ticket.news == 1):
            said = _("Not connected") if trouble else _("Playing online")
            is_known = trouble or office.has_read(ticket)
            return Delivery(
                DeliveryStage.IDLE, said if is_known else _("Connecting…"), why, "", retry
            )
        if is_sent:
            said = _("Not connected") if trouble else _("Sent")
            return Delivery(DeliveryStage.SENT, said, why, ticket.sealed, retry)
        message = ticket.sealed if office.is_saved(self._held.path) else ""
        if trouble and trouble.is_refusal:
            return Delivery(DeliveryStage.REFUSED, _("Refused"), why, message, retry)
        said = _("Waiting to be sent") if trouble else _("Sending…")
        return Delivery(DeliveryStage.WAITING, said, why, message, retry)

    def submit(self, event: Event, turn: "Turn") -> None:
        # The friend's countdown here is only for show, and a meeting ignores its end.
        if turn == self.table.model.turn:
            self._meeting.play(event)
            self._office.note(self._held)
            if turn.mark is not self.table.lineup.first_mark:
                QTimer.singleShot(OVERDUE_MILLISECONDS, self.table.clock, partial(self._miss, turn))

    def resign(self) -> None:
        self._meeting.resign()

    def request(self, act: Act) -> None:
        super().request(act)
        self._office.note(self._held)

    def answer(self, accept: bool) -> None:
        super().answer(accept)
        self._office.note(self._held)

    def close(self) -> None:
        self._office.changed.disconnect(self._follow_office)
        self._office.put_away(self._held)

    def _miss(self, turn: "Turn") -> None:
        self._overdue = turn
        self._follow_office()

    def _follow_office(self) -> None:
        self.table.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        """Two players who are both away would otherwise use up the relay's day on time-outs."""
        if isinstance(event, Began | Played | Rewritten):
            game, mark = self.table.game, self.table.lineup.first_mark
            own = [step.penalty for step in game.steps[-4:] if step.mover is mark][-2:]
            is_away = game.position.turn is mark and len(own) == 2 and all(own)
            self.table.loop.set_pauses(
                frozenset([Pause.TIME_OUTS] if is_away and game.turn_is_timed else [])
            )
