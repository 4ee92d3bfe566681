"""The referee of any game with a friend at another machine, whatever links the two."""

from abc import abstractmethod
from functools import partial

from uttt_qt.i18n import _, ngettext
from uttt_qt.net.protocol.offers import Offer, Offers, OfferStage, Proposal, events_since_decision
from uttt_qt.play.events import Updated
from uttt_qt.play.referee import PlayerAction, Prompt, Referee
from uttt_qt.play.turn_loop import Pause
from uttt_qt.rules.game import may_end_as_draw

_PROPOSALS: dict[PlayerAction, Proposal] = {
    PlayerAction.UNDO: "undo",
    PlayerAction.DRAW: "draw",
    PlayerAction.REMATCH: "rematch",
}


class RemoteReferee(Referee):
    def __init__(self, offers: Offers) -> None:
        self.offers = offers

    @property
    @abstractmethod
    def can_ask(self) -> bool:
        """Whether an offer would reach the friend, now or later."""

    @abstractmethod
    def resign(self) -> None: ...

    @property
    def offered(self) -> PlayerAction:
        return (
            PlayerAction.STUDY
            | PlayerAction.UNDO
            | PlayerAction.RESIGN
            | PlayerAction.DRAW
            | PlayerAction.REMATCH
        )

    @property
    def allowed(self) -> PlayerAction:
        game = self.current.game
        if game.outcome:
            return PlayerAction.STUDY | PlayerAction.REMATCH
        offers = PlayerAction.UNDO.where(self._events_to_undo)
        offers |= PlayerAction.DRAW.where(may_end_as_draw(game))
        return PlayerAction.RESIGN | offers.where(self.can_ask)

    @property
    def prompt(self) -> Prompt | None:
        if offer := self.offers.theirs:
            answers = {_("Accept"): True, _("Decline"): False}
            choices = [(label, partial(self.answer, yes)) for label, yes in answers.items()]
            return Prompt(self._question(offer), choices)
        if self.offers.stage is OfferStage.WAITING:
            return Prompt(_("Waiting for {name} to agree…", name=self._friend))
        return None

    def request(self, action: PlayerAction) -> None:
        if action is PlayerAction.RESIGN:
            self.resign()
        elif not self.can_ask:
            self.notices.tell(lambda: _("{name} is not connected.", name=self._friend))
        elif action in _PROPOSALS:
            back = self._events_to_undo if action is PlayerAction.UNDO else 1
            self.offers.make(Offer(_PROPOSALS[action], back))
            self.notices.tell(None)

    def answer(self, accept: bool) -> None:
        self.offers.answer(accept)
        self.current.events.emit(Updated())

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Nothing on this machine stops a friend's game."""

    def tell_of_refusal(self) -> None:
        self.notices.tell(lambda: _("{name} declined.", name=self._friend))

    @property
    def _friend(self) -> str:
        return self.current.lineup.shown_pair[1]

    @property
    def _events_to_undo(self) -> int:
        return events_since_decision(self.current.game, self.current.lineup.first_mark)

    def _question(self, offer: Offer) -> str:
        if offer.kind == "draw":
            return _("{name} offers a draw.", name=self._friend)
        if offer.kind == "rematch":
            return _("{name} asks for a rematch.", name=self._friend)
        return ngettext(
            "{name} asks to take back {count} move.",
            "{name} asks to take back {count} moves.",
            offer.back,
            name=self._friend,
        )
