"""The referee of any game with a friend at another machine, whatever links the two."""

from abc import abstractmethod
from functools import partial

from uttt_qt.i18n import _, ngettext
from uttt_qt.net.offers import Offer, Offers, OfferStage, Proposal, events_since_decision
from uttt_qt.play.events import Updated
from uttt_qt.play.referee import Act, Pause, Prompt, Referee
from uttt_qt.rules.game import may_end_as_draw

_PROPOSALS: dict[Act, Proposal] = {Act.UNDO: "undo", Act.DRAW: "draw", Act.REMATCH: "rematch"}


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
    def offered(self) -> Act:
        return Act.STUDY | Act.UNDO | Act.RESIGN | Act.DRAW | Act.REMATCH

    @property
    def allowed(self) -> Act:
        game = self.table.game
        if game.outcome:
            return Act.STUDY | Act.REMATCH
        offers = Act.UNDO.where(self._events_to_undo) | Act.DRAW.where(may_end_as_draw(game))
        return Act.RESIGN | offers.where(self.can_ask)

    @property
    def prompt(self) -> Prompt | None:
        if offer := self.offers.theirs:
            answers = {_("Accept"): True, _("Decline"): False}
            choices = [(label, partial(self.answer, yes)) for label, yes in answers.items()]
            return Prompt(self._question(offer), choices)
        if self.offers.stage is OfferStage.WAITING:
            return Prompt(_("Waiting for {name} to agree…", name=self._friend))
        return None

    def request(self, act: Act) -> None:
        if act is Act.RESIGN:
            self.resign()
        elif not self.can_ask:
            self.table.notices.tell(lambda: _("{name} is not connected.", name=self._friend))
        elif act in _PROPOSALS:
            self.offers.make(Offer(_PROPOSALS[act], self._events_to_undo if act is Act.UNDO else 1))
            self.table.notices.tell(None)

    def answer(self, accept: bool) -> None:
        self.offers.answer(accept)
        self.table.events.emit(Updated())

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Nothing on this machine stops a friend's game."""

    def tell_of_refusal(self) -> None:
        self.table.notices.tell(lambda: _("{name} declined.", name=self._friend))

    @property
    def _friend(self) -> str:
        return self.table.lineup.second.shown_name

    @property
    def _events_to_undo(self) -> int:
        return events_since_decision(self.table.game, self.table.lineup.first_mark)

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
