"""The protocol between two paired players, free of Qt, files and the relay."""

from dataclasses import replace
from typing import Any

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.protocol import encryption, log
from uttt_qt.net.protocol.message import PeerMessage
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.sealing import number_after, sealed
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules import Event, Game, Mark

_NO_OFFER = {"offer": "", "back": 1, "challenge": ()}
_NO_OFFERS = {**_NO_OFFER, "friends_offer": ""}


class PeerProtocol:
    """Every change replaces `state`, which has to be stored before its message is sent."""

    def __init__(self, state: PeerState) -> None:
        # The game as the log has it, without any resignation.
        self.state, self._logged = state, log.replayed(state.events, state.agreed_terms)
        # The last state of the game before this one, until whoever stores that takes it away.
        self.finished: PeerState | None = None

    @property
    def mark(self) -> Mark:
        return Mark(self.state.mark)

    @property
    def game(self) -> Game:
        state = self.state
        resigned = [self.mark] * state.resigned + [self.mark.other] * state.friend_resigned
        return log.with_resignations(self._logged, resigned)

    @property
    def is_to_move(self) -> bool:
        is_on = not (self.game.outcome or self.state.has_diverged)
        return is_on and self.game.position.turn is self.mark

    # What the player here does.

    def play(self, event: Event, clock: float | None = None) -> None:
        if self.is_to_move:
            self._append(str(event) if clock is None else f"{event} {clock:.1f}")
            self._write()

    def lose_on_time(self) -> None:
        if self.is_to_move:
            self._append(log.FLAG)
            self._write()

    def resign(self) -> None:
        if not self.game.outcome:
            self._write(resigned=True, **_NO_OFFERS)

    def leave(self) -> None:
        self.resign()
        self._write(has_left=True, **_NO_OFFERS)

    def offer(self, offer: Offer) -> None:
        """Asking for what the friend has asked for is agreeing to it."""
        if offer.kind == self.state.friends_offer:
            self.answer(accept=True)
        elif not self.state.offer:
            self._propose(offer, is_yes=False)

    def withdraw_offer(self) -> None:
        """The consent stands, since the friend may already have acted on it."""
        if self.state.offer:
            self._write(**_NO_OFFER)

    def answer(self, accept: bool) -> None:
        offer = self.state.their_offer
        self._change(friends_offer="")
        if offer and accept:
            self._accept(offer)
        elif offer:
            self._write(declined=self.state.friends_number)

    def _propose(self, offer: Offer, is_yes: bool) -> None:
        consents = tuple(dict.fromkeys([*self.state.consents, offer.consent]))
        self._change(offer=offer.kind, back=offer.back, challenge=offer.terms, accepted=is_yes)
        self._write(number=number_after(self.state.number + 1), consents=consents)

    def _accept(self, offer: Offer) -> None:
        """The side that may not add to the log says yes by asking for the same.

        Both may add a rematch, unless the guest has given the host another one to add.
        """
        state = self.state
        is_only = {*state.consents} <= {*self._consents_but(offer.kind), offer.consent}
        if self.is_to_move or (offer.kind == "rematch" and (is_only or state.role == "host")):
            self._append(log.entry_for(offer, self.game))
            self._write()
        elif (state.offer, state.challenge) != (offer.kind, offer.terms):
            self._propose(offer, is_yes=True)

    def take_friends_copy(self) -> None:
        state = self.state
        if state.friends_copy and state.is_behind:
            taken = state.taking(state.friends_copy)
            self.state, self._logged = taken, log.replayed(taken.events, taken.agreed_terms)
            if (taken.began, taken.agreed_terms) != (state.began, state.agreed_terms):
                self.finished = state
            self._write()

    def acknowledge(self) -> None:
        if self.state.owes_receipt:
            self.state = sealed(self.state, is_news=False)

    def note_seen(self) -> None:
        self._change(end_seen=self.game.outcome is not None)

    # What the friend does.

    def hear(self, message: PeerMessage) -> None:
        before = self.state
        if message.serial <= before.heard:
            # Its writer may have come from a backup, and learns that from the answer.
            is_owed = not message.receipt and before.told < before.heard
            self._change(owes_receipt=before.owes_receipt or is_owed)
            return
        has_diverged = not self._follows(message)
        self._change(serial=max(before.serial, message.heard), has_diverged=has_diverged)
        self._change(heard=message.serial, confirmed=message.heard)
        self._change(owes_receipt=before.owes_receipt or not message.receipt)
        self._note_writer(message)
        if has_diverged or self.state.is_closed:
            self._change(friends_number=0, **_NO_OFFERS)
        else:
            self._follow_offers(message)
        if has_diverged != before.has_diverged or message.heard > before.serial:
            self._write()

    def _note_writer(self, message: PeerMessage) -> None:
        state = self.state
        key = encryption.key_in(message.proof, f"{state.topic} {message.by}")
        self._change(friends_identity=state.friends_identity or key.hex(), friend_asks=message.asks)
        self._change(friends_name=clean_name(message.name) or state.friends_name)
        self._change(friend_has_left=message.leaves)

    def _follows(self, message: PeerMessage) -> bool:
        """A message that breaks a rule, or does not fit the log, leaves the game as it was."""
        self._change(friends_copy=None)
        before = self.state, self._logged, self.finished
        try:
            if message.challenge:
                Terms.read(message.challenge)
            if message.copy and not message.copy.matches(self.state.copy):
                PeerProtocol(self.state.taking(message.copy))
                self._change(friends_copy=message.copy)
                return False
            self._follow_log(message)
        except UtttError:
            self.state, self._logged, self.finished = before
            return False
        return True

    def _follow_log(self, message: PeerMessage) -> None:
        lacking = message.length - self.state.length
        if lacking > len(message.tail) or message.length < self.state.shared:
            raise NetworkError("a gap in the log")
        for entry in message.tail[-lacking:] if lacking > 0 else ():
            self._check_right_to(entry)
            self._append(entry)
        state, count = self.state, message.length - self.state.shared
        if message.hash != log.hash_after(state.shared_hash, state.tail[:count]):
            raise NetworkError("the logs differ")
        self._change(shared=message.length, shared_hash=message.hash, tail=state.tail[count:])
        is_this_game = not any(map(log.is_rematch, self.state.tail))
        if is_this_game and message.friend_resigned and not state.resigned:
            raise NetworkError("a resignation that is not known here")
        if message.resigned and is_this_game and not state.friend_resigned:
            self._change(friend_resigned=True, **({} if self.game.outcome else _NO_OFFERS))

    def _check_right_to(self, entry: str) -> None:
        offer, game = log.offer_behind(entry), self._logged
        if offer and not offer.is_covered_by(self.state.consents):
            raise NetworkError("a change that was not agreed to")
        if offer and offer.kind == "rematch":
            if entry != log.entry_for(offer, self.game):
                # The friend resigned too, in a message that this one has overtaken.
                self._change(friend_resigned=True)
            if entry != log.entry_for(offer, self.game):
                raise NetworkError("another result")
        elif game.outcome or game.position.turn is self.mark or self.state.friend_resigned:
            raise NetworkError("out of turn")

    def _follow_offers(self, message: PeerMessage) -> None:
        state = self.state
        if state.offer and message.declined == state.number:
            self._change(consents=self._consents_but(state.offer), was_declined=True, **_NO_OFFER)
        elif state.offer and state.accepted and not message.offer:
            # It was a yes to an offer that has been withdrawn.
            self._write(**_NO_OFFER)
        is_standing, is_new = message.length == state.length, message.number != state.friends_number
        if is_new or not (message.offer and is_standing):
            self._change(friends_offer="")
        if message.offer and is_standing and is_new:
            self._change(friends_number=message.number)
            self._hear_offer(Offer(message.offer, message.back, message.challenge))

    def _hear_offer(self, offer: Offer) -> None:
        """Of two undos that cross, the shorter is what both have asked for."""
        own = self.state.own_offer
        if not (offer.suits(self.game, self.mark.other) or offer == own):
            return
        if own and (offer.kind, offer.terms) == (own.kind, own.terms):
            self._change(back=min(offer, own).back)
            self._accept(min(offer, own))
        else:
            kind, back, terms = offer
            self._change(friends_offer=kind, friends_back=back, friends_challenge=terms)

    def _consents_but(self, kind: str) -> tuple[str, ...]:
        return tuple(given for given in self.state.consents if not given.startswith(kind))

    # The state.

    def _append(self, entry: str) -> None:
        game, state, offer = self.game, self.state, log.offer_behind(entry)
        terms = Terms.read(offer.terms) if offer and offer.terms else state.agreed_terms
        logged = log.after(self._logged, entry, terms)
        if offer and offer.kind == "rematch":
            assert game.outcome
            self.state = state.on_terms(terms if offer.terms else terms.after(game.outcome))
            self._change(resigned=False, friend_resigned=False, end_seen=False)
            self._change(began=state.length + 1, is_game_deleted=False, was_declined=False)
            self.finished = state
        is_shorter = offer and offer.kind != "draw"
        events = state.events[: len(logged.steps)] if is_shorter else (*state.events, entry)
        self._logged = logged
        self._change(events=events, tail=(*state.tail, entry), consents=(), **_NO_OFFERS)

    def _write(self, **changes: Any) -> None:
        self.state = sealed(replace(self.state, **changes))

    def _change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
