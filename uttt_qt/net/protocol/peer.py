"""The protocol between two paired players, free of Qt, files and the relay."""

import secrets
from dataclasses import replace
from typing import Any

from msgspec import json

from uttt_qt.errors import NetworkError, UtttError
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol import encryption, log
from uttt_qt.net.protocol.message import PeerMessage
from uttt_qt.net.protocol.offers import Offer, Offers
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.players.lineup import clean_name
from uttt_qt.rules import Event, Game, Mark


def _after(number: int) -> int:
    """By a random step, so that a copy from a backup does not use the same numbers again."""
    return number + 1 + secrets.randbelow(4096) if number else 1


def sealed(state: PeerState, is_news: bool = True) -> PeerState:
    """The state with its next message, which says all that the friend may not know."""
    serial, is_first = _after(state.serial), state.friend_asks or not state.confirmed
    state = replace(state, serial=serial, news=serial if is_news else state.news)
    state = replace(state, owes_receipt=False, told=state.heard, left_until=0)
    identity, statement = bytes.fromhex(state.identity), f"{state.topic} {state.role}"
    message = PeerMessage(
        by=state.role,
        serial=serial,
        heard=state.heard,
        receipt=state.is_confirmed,
        length=state.length,
        tail=state.tail,
        hash=state.hash,
        resigned=state.resigned,
        friend_resigned=state.friend_resigned,
        copy=state.copy if state.has_diverged else None,
        offer=state.offer,
        back=state.back,
        challenge=state.challenge,
        number=state.number,
        declined=state.declined,
        name=state.name,
        asks=not state.friends_identity,
        leaves=state.has_left,
        proof=encryption.proof_of(identity, statement) if is_first and identity else b"",
        terms=state.terms if is_first and state.role == "host" else (),
    )
    private_key, friends_key = bytes.fromhex(state.private_key), bytes.fromhex(state.friends_key)
    own_key = encryption.public_key(private_key)
    keys = (own_key, friends_key) if state.role == "host" else (friends_key, own_key)
    locked = encryption.lock(json.encode(message), private_key, friends_key)
    envelope = encryption.Envelope(state.role, *keys, locked)
    return replace(state, sealed=encryption.seal(envelope, bytes.fromhex(state.secret)))


def message_in(
    envelope: encryption.Envelope, state: PeerState, friends_key: bytes
) -> PeerMessage | None:
    """The message, if the owner of that key wrote it."""
    try:
        private_key = bytes.fromhex(state.private_key)
        data = encryption.unlock(envelope.message, private_key, friends_key)
        message: PeerMessage = from_json(data, PeerMessage)
    except NetworkError:
        return None
    return message if message.by != state.role and message.serial else None


def _consent_to(offer: Offer) -> str:
    return " ".join([offer.kind, str(offer.back), *offer.terms])


class PeerProtocol:
    """Every change replaces `state`, which has to be stored before its message is sent."""

    state: PeerState
    # The game as the log has it, without any resignation.
    _logged: Game

    def __init__(self, state: PeerState) -> None:
        self.offers = Offers(self)
        # The last state of the game before this one, until whoever stores that takes it away.
        self.finished: PeerState | None = None
        self._restore(state, log.replayed(state.events, state.agreed_terms))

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
            self._change(resigned=True)
            self.offers.clear()
            self._write()

    def leave(self) -> None:
        self._change(has_left=True, resigned=self.state.resigned or not self.game.outcome)
        self.offers.clear()
        self._write()

    def send_offer(self, offer: Offer, is_yes: bool = False) -> None:
        state = self.state
        consents = tuple(dict.fromkeys([*state.consents, _consent_to(offer)]))
        self._change(number=_after(state.number + 1), consents=consents, accepted=is_yes)
        self._write()

    def withdraw_offer(self) -> None:
        """The consent stands, since the friend may already have acted on it."""
        if self.offers.own:
            self.offers.own = None
            self._write()

    def accept(self, offer: Offer) -> None:
        """The side that may not add to the log says yes by asking for the same.

        Both may add a rematch, unless the guest has given the host another one to add.
        """
        state = self.state
        is_only = {*state.consents} <= {*self._consents_but(offer.kind), _consent_to(offer)}
        if self.is_to_move or (offer.kind == "rematch" and (is_only or state.role == "host")):
            self._append(log.entry_for(offer, self.game))
            self._write()
        elif (state.offer, state.challenge) != (offer.kind, offer.terms):
            self.send_offer(offer, is_yes=True)

    def decline(self, offer: Offer) -> None:
        self._change(declined=self.state.friends_number)
        self._write()

    def take_friends_copy(self) -> None:
        state = self.state
        if state.friends_copy and state.is_behind:
            taken = state.taking(state.friends_copy)
            self._restore(taken, log.replayed(taken.events, taken.agreed_terms))
            if (taken.began, taken.agreed_terms) != (state.began, state.agreed_terms):
                self.finished = state
            self._write()

    def acknowledge(self) -> None:
        if self.state.owes_receipt:
            self._write(is_news=False)

    def note_seen(self) -> None:
        self._change(end_seen=self.game.outcome is not None)

    # What the friend does.

    def hear(self, message: PeerMessage) -> bool:
        """True if it declines an offer."""
        before = self.state
        if message.serial <= before.heard:
            # Its writer may have come from a backup, and learns that from the answer.
            is_owed = not message.receipt and before.told < before.heard
            self._change(owes_receipt=before.owes_receipt or is_owed)
            return False
        has_diverged = not self._follows(message)
        self._change(serial=max(before.serial, message.heard), has_diverged=has_diverged)
        self._change(heard=message.serial, confirmed=message.heard)
        self._change(owes_receipt=before.owes_receipt or not message.receipt)
        self._note_writer(message)
        if is_halted := has_diverged or self.state.is_closed:
            self.offers.clear()
            self._change(friends_number=0)
        was_declined = (
            bool(message.leaves and before.offer) if is_halted else self._follow_offers(message)
        )
        self._note_offers()
        if has_diverged != before.has_diverged or message.heard > before.serial:
            self._write()
        return was_declined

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
            self._restore(*before[:2])
            self.finished = before[2]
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
            if not self.game.outcome:
                self.offers.clear()
            self._change(friend_resigned=True)

    def _check_right_to(self, entry: str) -> None:
        offer, game = log.offer_behind(entry), self._logged
        if offer and not self._has_agreed_to(offer):
            raise NetworkError("a change that was not agreed to")
        if offer and offer.kind == "rematch":
            if entry != log.entry_for(offer, self.game):
                # The friend resigned too, in a message that this one has overtaken.
                self._change(friend_resigned=True)
            if entry != log.entry_for(offer, self.game):
                raise NetworkError("another result")
        elif game.outcome or game.position.turn is self.mark or self.state.friend_resigned:
            raise NetworkError("out of turn")

    def _follow_offers(self, message: PeerMessage) -> bool:
        offers, state = self.offers, self.state
        declined = offers.own if message.declined == state.number else None
        if declined:
            offers.own = None
            self._change(consents=self._consents_but(declined.kind), offer="")
        is_standing = message.offer and message.length == state.length
        if not is_standing or message.number != state.friends_number:
            offers.theirs = None
        if offers.own and state.accepted and not message.offer:
            # It was a yes to an offer that has been withdrawn.
            offers.own = None
            self._write()
        if message.offer and is_standing and message.number != state.friends_number:
            self._change(friends_number=message.number)
            offer = Offer(message.offer, message.back, message.challenge)
            if offer.suits(self.game, self.mark.other) or offer == offers.own:
                offers.hear(offer)
        return declined is not None

    def _has_agreed_to(self, offer: Offer) -> bool:
        return any(
            (kind, *terms) == (offer.kind, *offer.terms) and 0 < offer.back <= int(back)
            for kind, back, *terms in map(str.split, self.state.consents)
        )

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
            self._change(began=state.length + 1, is_game_deleted=False)
            self.finished = state
        is_shorter = offer and offer.kind != "draw"
        events = state.events[: len(logged.steps)] if is_shorter else (*state.events, entry)
        self._logged = logged
        self._change(events=events, tail=(*state.tail, entry), consents=(), offer="")
        self.offers.clear()

    def _write(self, is_news: bool = True) -> None:
        self._note_offers()
        self.state = sealed(self.state, is_news)

    def _note_offers(self) -> None:
        for prefix, offer in (("", self.offers.own), ("friends_", self.offers.theirs)):
            names = (prefix + name for name in ("offer", "back", "challenge"))
            self._change(**dict(zip(names, offer or ("", 1, ()), strict=True)))

    def _restore(self, state: PeerState, logged: Game) -> None:
        self.state, self._logged = state, logged
        self.offers.own = Offer(state.offer, state.back, state.challenge) if state.offer else None
        kind, rest = state.friends_offer, (state.friends_back, state.friends_challenge)
        self.offers.theirs = Offer(kind, *rest) if kind else None

    def _change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
