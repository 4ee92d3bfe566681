"""The referee of an online game. Each player's own app plays their moves and keeps their time."""

from functools import partial

from PySide6.QtCore import QTimer

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import _
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.protocol.offers import OfferStage
from uttt_qt.net.protocol.peer import OlderCopyError, OutOfStepError
from uttt_qt.net.remote_referee import RemoteReferee
from uttt_qt.net.session import OnlineSession
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.game_model import Turn
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import Delivery, DeliveryStage, PlayerAction, Prompt
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause
from uttt_qt.rules import Event

# How long a friend's time-out may take to arrive before they are taken to be away.
OVERDUE_MILLISECONDS = 4000


def seat(services: Services, online: OnlineGames, session: OnlineSession) -> LiveGame:
    """Play an open session of two. The live game puts it away when it closes."""
    assert session.document
    session.live_game = LiveGame(services, session.document, OnlineReferee(online, session))
    online.note(session)
    return session.live_game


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
    def __init__(self, online: OnlineGames, session: OnlineSession) -> None:
        assert session.protocol
        super().__init__(session.protocol.offers)
        self._online, self._session, self._protocol = online, session, session.protocol
        self._overdue: Turn | None = None

    def _begin(self) -> None:
        self._session.on_declined = self.tell_of_refusal
        self._online.changed.connect(self._follow_online)

    @property
    def pairing(self) -> str:
        return self._session.pairing

    @property
    def can_ask(self) -> bool:
        return True

    @property
    def is_deciding(self) -> bool:
        """A move in an older copy could only contradict one that the friend already has."""
        return isinstance(self._session.refusal, OlderCopyError)

    @property
    def keeps_friend_waiting(self) -> bool:
        game = self.current.game
        return bool(game.rules.turn_seconds) and not game.outcome

    @property
    def prompt(self) -> Prompt | None:
        if refusal := self._session.refusal:
            return Prompt(_why_set_aside(refusal))
        if self.loop.pause and not self.offers.theirs:
            text = _("Your time ran out twice in a row, so your clock is waiting for you.")
            return Prompt(text, [(_("Resume"), lambda: self.loop.set_pauses(frozenset()))])
        if self.offers.stage is OfferStage.WAITING and self._session.state.accepted:
            return Prompt(_("Agreed. It takes effect when the other app answers."))
        if self._overdue and self._overdue == self.current.model.turn and not self.offers.theirs:
            text = _(
                "{name} seems to be away. The game goes on when they are back.", name=self._friend
            )
            return Prompt(text)
        return super().prompt

    @property
    def delivery(self) -> Delivery:
        online, state = self._online, self._session.state
        trouble = online.trouble_with(self._session.path, state)
        why = trouble.describe(state.relay) if trouble else ""
        retry = online.retry if trouble else None
        is_sent = online.is_sent(state)
        # The host's first message only lets the guest in, which is no news to the host.
        if state.is_confirmed or (is_sent and state.news == 1):
            said = _("Not connected") if trouble else _("Playing online")
            is_known = trouble or online.has_read(state)
            return Delivery(
                DeliveryStage.IDLE, said if is_known else _("Connecting…"), why, "", retry
            )
        if is_sent:
            said = _("Not connected") if trouble else _("Sent")
            return Delivery(DeliveryStage.SENT, said, why, state.sealed, retry)
        message = state.sealed if online.is_saved(self._session.path) else ""
        if trouble and trouble.is_refusal:
            return Delivery(DeliveryStage.REFUSED, _("Refused"), why, message, retry)
        said = _("Waiting to be sent") if trouble else _("Sending…")
        return Delivery(DeliveryStage.WAITING, said, why, message, retry)

    def submit(self, event: Event, turn: Turn) -> None:
        # The friend's countdown here is only for show, and a session ignores its end.
        if turn == self.current.model.turn:
            self._protocol.play(event)
            self._online.note(self._session)
            if turn.mark is not self.current.lineup.first_mark:
                QTimer.singleShot(OVERDUE_MILLISECONDS, self.loop.clock, partial(self._miss, turn))

    def resign(self) -> None:
        self._protocol.resign()

    def request(self, action: PlayerAction) -> None:
        super().request(action)
        self._online.note(self._session)

    def answer(self, accept: bool) -> None:
        super().answer(accept)
        self._online.note(self._session)

    def close(self) -> None:
        self._online.changed.disconnect(self._follow_online)
        self._online.put_away(self._session)

    def _miss(self, turn: Turn) -> None:
        self._overdue = turn
        self._follow_online()

    def _follow_online(self) -> None:
        self.current.events.emit(Updated())

    def _hear(self, event: GameEvent) -> None:
        """Two players who are both away would otherwise use up the relay's day on time-outs."""
        if isinstance(event, Began | Played | Rewritten):
            game, mark = self.current.game, self.current.lineup.first_mark
            own = [step.penalty for step in game.steps[-4:] if step.mover is mark][-2:]
            is_away = game.position.turn is mark and len(own) == 2 and all(own)
            self.loop.set_pauses(
                frozenset([Pause.TIME_OUTS] if is_away and game.turn_is_timed else [])
            )
