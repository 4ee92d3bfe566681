"""The protocol between two paired players, free of Qt, files and the relay."""

from dataclasses import replace
from typing import Any

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.offers import Offer, Offers
from uttt_qt.net.online import encryption, log
from uttt_qt.net.online.log import Terms
from uttt_qt.net.online.message import Letter
from uttt_qt.net.online.state import PeerState
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules import Event, Game, Mark, Position, parse_event


class OutOfStepError(NetworkError):
    """The two logs do not fit together, as when one side's files have come from a backup."""


class OlderCopyError(OutOfStepError):
    """It is this side's: the friend has had letters from it that it knows nothing of."""


def sealed(ticket: PeerState, is_news: bool = True) -> PeerState:
    """The ticket with its next letter, which says all that the friend may not know."""
    serial, is_first = ticket.serial + 1, not ticket.confirmed
    ticket = replace(ticket, serial=serial, news=serial if is_news else ticket.news)
    letter = Letter(
        by=ticket.role,
        serial=serial,
        heard=ticket.heard,
        receipt=ticket.is_confirmed,
        length=ticket.length,
        tail=ticket.tail,
        hash=log.hash_after(ticket.shared_hash, ticket.tail),
        resigned=ticket.resigned,
        offer=ticket.offer,
        back=ticket.back,
        number=ticket.number,
        declined=ticket.declined,
        name=ticket.name if is_first else "",
        terms=ticket.terms if is_first and ticket.role == "host" else (),
    )
    private_key, friends_key = bytes.fromhex(ticket.private_key), bytes.fromhex(ticket.friends_key)
    own_key = encryption.public_key(private_key)
    keys = (own_key, friends_key) if ticket.role == "host" else (friends_key, own_key)
    locked = encryption.lock(letter.encode(), private_key, friends_key)
    envelope = encryption.Envelope(ticket.role, *keys, locked)
    return replace(ticket, sealed=encryption.seal(envelope, bytes.fromhex(ticket.secret)))


def letter_in(
    envelope: encryption.Envelope, ticket: PeerState, friends_key: bytes
) -> Letter | None:
    """The letter, if the owner of that key wrote it."""
    try:
        private_key = bytes.fromhex(ticket.private_key)
        letter = Letter.decode(encryption.unlock(envelope.letter, private_key, friends_key))
    except NetworkError:
        return None
    return letter if letter.by != ticket.role and letter.serial else None


class Meeting:
    """Every change replaces `ticket`, which has to be stored before its message is sent."""

    ticket: PeerState
    # The game as the log has it, without any resignation.
    _logged: Game

    def __init__(self, ticket: PeerState) -> None:
        self.offers = Offers(self)
        # The game that a rematch ended, until whoever stores it takes it away.
        self.finished: Game | None = None
        start = Game(Position(rules=Terms.read(ticket.terms).rules))
        game = start.play_all(parse_event(event) for event in ticket.events if event != log.DRAW)
        self._restore(ticket, game.agree_draw() if log.DRAW in ticket.events else game)

    @property
    def mark(self) -> Mark:
        return Mark(self.ticket.mark)

    @property
    def game(self) -> Game:
        ticket = self.ticket
        resigned = [self.mark] * ticket.resigned + [self.mark.other] * ticket.friend_resigned
        return log.with_resignations(self._logged, resigned)

    @property
    def is_to_move(self) -> bool:
        return not self.game.outcome and self.game.position.turn is self.mark

    # What the player here does.

    def play(self, event: Event) -> None:
        if self.is_to_move:
            self._append(str(event))
            self._write()

    def resign(self) -> None:
        if not self.game.outcome:
            self._change(resigned=True)
            self.offers.withdraw()
            self._write()

    def send_offer(self, offer: Offer, is_yes: bool = False) -> None:
        ticket = self.ticket
        consents = (*self._consents_but(offer.kind), f"{offer.kind} {offer.back}")
        self._change(number=ticket.number + 1, consents=consents, accepted=is_yes)
        self._write()

    def accept(self, offer: Offer) -> None:
        """The side that may not add to the log says yes by asking for the same."""
        if self.is_to_move or offer.kind == "rematch":
            self._append(log.entry_for(offer, self.game))
            self._write()
        elif self.ticket.offer != offer.kind:
            self.send_offer(offer, is_yes=True)

    def decline(self, offer: Offer) -> None:
        self._change(declined=self.ticket.friends_number)
        self._write()

    def note_seen(self) -> None:
        self._change(end_seen=self.game.outcome is not None)

    # What the friend does.

    def hear(self, letter: Letter) -> bool:
        """True if it declines an offer. One that cannot be followed raises, and changes nothing."""
        before = self.ticket, self._logged, self.finished
        if letter.serial <= self.ticket.heard:
            return False
        try:
            self._follow_log(letter)
        except UtttError as error:
            self._restore(*before[:2])
            self.finished = before[2]
            if letter.heard > self.ticket.serial:
                raise OlderCopyError(str(error)) from error
            if isinstance(error, NetworkError):
                raise
            raise NetworkError(str(error)) from error
        if letter.heard > self.ticket.serial:
            # An older copy that could catch up must not use its numbers again.
            self._change(serial=letter.heard, news=letter.heard, number=letter.heard)
        if not self.ticket.heard:
            self._change(friends_name=clean_name(letter.name))
        self._change(heard=letter.serial, confirmed=min(letter.heard, self.ticket.serial))
        was_declined = self._follow_offers(letter)
        # During a game the next move confirms this letter. After it there may be no other.
        if self.game.outcome and not letter.receipt and self.ticket.serial == before[0].serial:
            self._write(is_news=False)
        self._note_offers()
        return was_declined

    def _follow_log(self, letter: Letter) -> None:
        lacking = letter.length - self.ticket.length
        if lacking > len(letter.tail) or letter.length < self.ticket.shared:
            raise OutOfStepError("a gap in the log")
        for entry in letter.tail[-lacking:] if lacking > 0 else ():
            self._check_right_to(entry)
            self._append(entry)
        ticket, count = self.ticket, letter.length - self.ticket.shared
        if letter.hash != log.hash_after(ticket.shared_hash, ticket.tail[:count]):
            raise OutOfStepError("the logs differ")
        self._change(shared=letter.length, shared_hash=letter.hash, tail=ticket.tail[count:])
        is_this_game = not any(map(log.is_rematch, self.ticket.tail))
        if letter.resigned and is_this_game and not ticket.friend_resigned:
            if not self.game.outcome:
                self.offers.withdraw()
            self._change(friend_resigned=True)

    def _check_right_to(self, entry: str) -> None:
        offer, game = log.offer_behind(entry), self._logged
        if offer and not self._has_agreed_to(offer):
            raise NetworkError("a change that was not agreed to")
        if offer and offer.kind == "rematch":
            if entry != log.entry_for(offer, self.game):
                # The friend resigned too, in a letter that this one has overtaken.
                self._change(friend_resigned=True)
            if entry != log.entry_for(offer, self.game):
                raise NetworkError("another result")
        elif game.outcome or game.position.turn is self.mark or self.ticket.friend_resigned:
            raise NetworkError("out of turn")

    def _follow_offers(self, letter: Letter) -> bool:
        offers, ticket = self.offers, self.ticket
        declined = offers.own if letter.declined == ticket.number else None
        if declined:
            offers.settle(declined.kind)
            self._change(consents=self._consents_but(declined.kind), offer="")
        is_standing = letter.offer and letter.length == ticket.length
        if not is_standing or letter.number != ticket.friends_number:
            offers.theirs = None
        if letter.offer and is_standing and letter.number > ticket.friends_number:
            self._change(friends_number=letter.number)
            offer = Offer(letter.offer, letter.back)
            if offer.suits(self.game, self.mark.other) or offer == offers.own:
                offers.hear(offer)
        return declined is not None

    def _has_agreed_to(self, offer: Offer) -> bool:
        given = (consent.partition(" ") for consent in self.ticket.consents)
        return any(kind == offer.kind and 0 < offer.back <= int(back) for kind, _, back in given)

    def _consents_but(self, kind: str) -> tuple[str, ...]:
        return tuple(given for given in self.ticket.consents if not given.startswith(kind))

    # The ticket.

    def _append(self, entry: str) -> None:
        game, logged, ticket = self.game, log.after(self._logged, entry), self.ticket
        offer = log.offer_behind(entry)
        if offer and offer.kind == "rematch":
            assert game.outcome
            # The loser takes X; after a draw the players swap.
            mark = self.mark if game.outcome.winner is Mark.O else self.mark.other
            self._change(mark=mark.value, resigned=False, friend_resigned=False, end_seen=False)
            self.finished = game
        is_shorter = offer and offer.kind != "draw"
        events = ticket.events[: len(logged.steps)] if is_shorter else (*ticket.events, entry)
        self._logged = logged
        self._change(events=events, tail=(*ticket.tail, entry), consents=(), offer="")
        self.offers.withdraw()

    def _write(self, is_news: bool = True) -> None:
        self._note_offers()
        self.ticket = sealed(self.ticket, is_news)

    def _note_offers(self) -> None:
        offer, back = self.offers.own or ("", 1)
        friends_offer, friends_back = self.offers.theirs or ("", 1)
        self._change(offer=offer, back=back, friends_offer=friends_offer, friends_back=friends_back)

    def _restore(self, ticket: PeerState, logged: Game) -> None:
        self.ticket, self._logged = ticket, logged
        self.offers.own = Offer(ticket.offer, ticket.back) if ticket.offer else None
        theirs = ticket.friends_offer
        self.offers.theirs = Offer(theirs, ticket.friends_back) if theirs else None

    def _change(self, **changes: Any) -> None:
        self.ticket = replace(self.ticket, **changes)
