"""The referee of any game with a friend at another machine, whatever links the two."""

from abc import abstractmethod
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from uttt_qt.i18n import _
from uttt_qt.net.offers import Offers, Proposal, Stage
from uttt_qt.play.events import Began, GameEvent, Played, Rewritten, Updated
from uttt_qt.play.referee import Act, Pause, Prompt, Referee

if TYPE_CHECKING:
    from uttt_qt.play.table import Table

_PROPOSALS: dict[Act, Proposal] = {Act.UNDO: "undo", Act.DRAW: "draw", Act.REMATCH: "rematch"}


class Link(Enum):
    CONNECTED = auto()
    # It comes back by itself.
    LOST = auto()
    # The other side refused, or broke the rules. The player may try again.
    BROKEN = auto()


class RemoteReferee(Referee):
    def __init__(self) -> None:
        self.link = Link.LOST
        self.offers = Offers(self)

    def take_charge(self, table: "Table") -> None:
        super().take_charge(table)
        table.events.listen(self._hear)
        self.set_link(self.link)

    @abstractmethod
    def send_offer(self, kind: Proposal) -> None: ...

    @abstractmethod
    def accept(self, kind: Proposal) -> None: ...

    @abstractmethod
    def decline(self, kind: Proposal) -> None: ...

    @abstractmethod
    def resign(self) -> None: ...

    @property
    def offered(self) -> Act:
        return Act.STUDY | Act.UNDO | Act.RESIGN | Act.DRAW | Act.REMATCH

    @property
    def allowed(self) -> Act:
        game, is_connected = self.table.game, self.link is Link.CONNECTED
        if game.outcome:
            return Act.STUDY | Act.REMATCH
        offers = Act.UNDO.where(game.steps) | Act.DRAW.where(game.offers_draw)
        return Act.RESIGN | offers.where(is_connected)

    @property
    def prompt(self) -> Prompt | None:
        name, offers = self._friend, self.offers
        if self.table.pause:
            return Prompt(
                _("The connection to {name} is lost. The game goes on when it is back.", name=name)
            )
        if offers.theirs:
            question = {
                "undo": _("{name} asks to take back the last move.", name=name),
                "draw": _("{name} offers a draw.", name=name),
                "rematch": _("{name} asks for a rematch.", name=name),
            }[offers.theirs]
            answers = {_("Accept"): True, _("Decline"): False}
            return Prompt(question, [(a, partial(self.answer, yes)) for a, yes in answers.items()])
        if offers.stage is Stage.WAITING:
            return Prompt(_("Waiting for {name} to agree…", name=name))
        return None

    def request(self, act: Act) -> None:
        if act is Act.RESIGN:
            self.resign()
        elif self.link is not Link.CONNECTED:
            self.table.notices.tell(lambda: _("{name} is not connected.", name=self._friend))
        elif act in _PROPOSALS:
            self.offers.make(_PROPOSALS[act])
            self.table.notices.tell(None)

    def answer(self, accept: bool) -> None:
        self.offers.answer(accept)
        self.table.events.emit(Updated())

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        """Nothing on this machine stops a friend's game."""

    def set_link(self, link: Link) -> None:
        self.link = link
        self.offers.withdraw()
        self.table.loop.set_pauses(frozenset([] if link is Link.CONNECTED else [Pause.LINK_LOST]))
        self.table.events.emit(Updated())

    def hear_offer(self, kind: Proposal) -> None:
        if any(act in self.allowed for act, each in _PROPOSALS.items() if each == kind):
            self.offers.hear(kind)
            self.table.events.emit(Updated())

    def hear_refusal(self, kind: Proposal) -> None:
        if self.offers.settle(kind):
            self.table.notices.tell(lambda: _("{name} declined.", name=self._friend))

    @property
    def _friend(self) -> str:
        return self.table.lineup.second.shown_name

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Began | Played | Rewritten):
            self.offers.withdraw()
