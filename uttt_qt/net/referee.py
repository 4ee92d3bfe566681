"""The referee of a game with a friend. Each player's own app plays and times their moves."""

from collections.abc import Callable
from functools import partial, reduce
from operator import or_

from PySide6.QtCore import QTimer

from uttt_qt.i18n import _, ngettext
from uttt_qt.net.delivery import delivery_of
from uttt_qt.net.games import OnlineGames
from uttt_qt.net.proposals import describe_terms
from uttt_qt.net.protocol.offers import Offer, Proposal, events_since_decision
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.net.session import OnlineSession
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.game_model import Turn
from uttt_qt.play.live_game import LiveGame
from uttt_qt.play.referee import Delivery, PlayerAction, Prompt, Referee
from uttt_qt.play.services import Services
from uttt_qt.play.turn_loop import Pause
from uttt_qt.rules import Event
from uttt_qt.rules.game import may_end_as_draw

# How long a friend's time-out may take to arrive before they are taken to be away.
OVERDUE_MILLISECONDS = 4000
_PROPOSALS: dict[PlayerAction, Proposal] = {
    PlayerAction.UNDO: "undo",
    PlayerAction.DRAW: "draw",
    PlayerAction.REMATCH: "rematch",
}


def seat(services: Services, online: OnlineGames, session: OnlineSession) -> LiveGame:
    """Play an open session of two. The live game puts it away when it closes."""
    assert session.document
    session.live_game = LiveGame(services, session.document, OnlineReferee(online, session))
    online.note(session)
    return session.live_game


class OnlineReferee(Referee):
    def __init__(self, online: OnlineGames, session: OnlineSession) -> None:
        assert session.protocol
        self.role = session.state.role
        self._online, self._session, self._protocol = online, session, session.protocol
        self._overdue: Turn | None = None

    def _begin(self) -> None:
        self._online.changed.connect(self._follow_online)

    @property
    def offered(self) -> PlayerAction:
        return reduce(or_, _PROPOSALS, PlayerAction.STUDY | PlayerAction.RESIGN)

    @property
    def allowed(self) -> PlayerAction:
        game = self.current.game
        if self.is_deciding:
            return PlayerAction.STUDY if game.outcome else PlayerAction.RESIGN
        if game.outcome:
            return PlayerAction.STUDY | PlayerAction.REMATCH
        offers = PlayerAction.UNDO.where(self._events_to_undo)
        offers |= PlayerAction.DRAW.where(may_end_as_draw(game))
        return PlayerAction.RESIGN | offers

    @property
    def reaches_friend(self) -> bool:
        return not self._session.state.is_closed

    @property
    def is_deciding(self) -> bool:
        """A move could only take the two copies further apart."""
        return self._session.state.has_diverged

    @property
    def keeps_friend_waiting(self) -> bool:
        game = self.current.game
        return (self.loop.is_timed or not self._session.state.relay) and not game.outcome

    @property
    def prompt(self) -> Prompt | None:
        state, name = self._session.state, self._friend
        if state.is_behind:
            text = _(
                "{name} has a later copy of this game, as after you restore a backup. Go on from "
                "theirs?",
                name=name,
            )
            if state.friends_copy and state.friends_copy.began != state.began:
                text += " " + _("Games since the backup are not in it, so your scores may differ.")
            take = partial(self._do, self._protocol.take_friends_copy)
            return Prompt(text, [(_("Take their copy"), take)])
        if self.is_deciding:
            text = _(
                "Your copy of the game and that of {name} no longer match, as after restoring a "
                "backup. It goes on once one of you has taken the later copy.",
                name=self._friend,
            )
            return Prompt(text)
        if offer := state.their_offer:
            answers = {_("Accept"): True, _("Decline"): False}
            choices = [(label, partial(self.answer, yes)) for label, yes in answers.items()]
            return Prompt(self._question(offer), choices)
        if self.loop.pause:
            text = _("Your time ran out twice in a row, so your clock is waiting for you.")
            return Prompt(text, [(_("Resume"), lambda: self.loop.set_pauses(frozenset()))])
        if state.offer and state.accepted:
            return Prompt(_("Agreed. It takes effect when the other app answers."))
        if self._overdue == self.current.model.turn:
            text = _("{name} seems to be away. The game goes on when they are back.", name=name)
            return Prompt(text)
        if state.offer:
            withdraw = (_("Withdraw"), partial(self._do, self._protocol.withdraw_offer))
            said = [_("Waiting for {name} to agree…", name=name), *self._describe(state.challenge)]
            return Prompt("\n".join(said), [withdraw], is_question=False)
        if state.friend_has_left:
            return Prompt(_("{name} has removed you from their friends.", name=name))
        return None

    @property
    def delivery(self) -> Delivery:
        return delivery_of(self._online, self._session, self._friend)

    def submit(self, event: Event, turn: Turn) -> None:
        self._act(turn, partial(self._protocol.play, event, self.loop.time_after(event)))

    def lose_on_time(self, turn: Turn) -> None:
        self._act(turn, self._protocol.lose_on_time)

    def _act(self, turn: Turn, deed: Callable[[], None]) -> None:
        """The friend's clocks here are only for show."""
        if turn.mark is not self.current.lineup.first_mark:
            QTimer.singleShot(OVERDUE_MILLISECONDS, self.loop.clock, partial(self._miss, turn))
        elif turn == self.current.model.turn:
            self._do(deed)

    def _do(self, deed: Callable[[], None]) -> None:
        deed()
        self._online.note(self._session)

    def challenge(self, terms: Terms) -> None:
        """Release 1.1 has no identity, and knows only a rematch."""
        state = self._session.state
        if not self.current.game.outcome:
            self.notices.tell(lambda: _("You already have this game going with them."))
        elif PlayerAction.REMATCH in self.allowed and not state.friends_offer:
            words = Terms.read(terms.words).words if state.friends_identity else ()
            self._do(partial(self._protocol.offer, Offer("rematch", terms=words)))

    def request(self, action: PlayerAction) -> None:
        if action is PlayerAction.RESIGN:
            self._do(self._protocol.resign)
        elif action in _PROPOSALS:
            back = self._events_to_undo if action is PlayerAction.UNDO else 1
            self.notices.tell(None)
            self._do(partial(self._protocol.offer, Offer(_PROPOSALS[action], back)))

    def answer(self, accept: bool) -> None:
        self._do(partial(self._protocol.answer, accept))

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Nothing on this machine stops a friend's game."""
        if cause is Pause.AWAY:
            self._session.is_in_view = not is_on
            self._online.note(self._session)

    def close(self) -> None:
        self._online.changed.disconnect(self._follow_online)
        self._online.put_away(self._session)

    @property
    def _friend(self) -> str:
        return self.current.lineup.shown_pair[1]

    @property
    def _events_to_undo(self) -> int:
        return events_since_decision(self.current.game, self.current.lineup.first_mark)

    def _question(self, offer: Offer) -> str:
        if offer.kind == "draw":
            return _("{name} offers a draw.", name=self._friend)
        if offer.terms:
            challenge = _("{name} challenges you.", name=self._friend)
            return "\n".join([challenge, *self._describe(offer.terms)])
        if offer.kind == "rematch":
            return _("{name} asks for a rematch.", name=self._friend)
        return ngettext(
            "{name} asks to take back {count} move.",
            "{name} asks to take back {count} moves.",
            offer.back,
            name=self._friend,
        )

    def _describe(self, terms: tuple[str, ...]) -> list[str]:
        names = self.current.lineup.shown_pair
        return [describe_terms(Terms.read(terms), self.role, *names)] if terms else []

    def _miss(self, turn: Turn) -> None:
        self._overdue = turn
        self._follow_online()

    def _follow_online(self) -> None:
        if self.loop.is_timed and self.is_deciding != (Pause.DIVERGED in self.loop.pauses):
            self.loop.set_pauses(self.loop.pauses ^ {Pause.DIVERGED})
        if self._session.state.was_declined and self._session.is_in_view:
            self._session.change(was_declined=False)
            self.notices.tell(lambda: _("{name} declined.", name=self._friend))
            self._online.note(self._session)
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
