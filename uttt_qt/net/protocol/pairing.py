"""From an invitation to two players who hold each other's keys."""

import contextlib
from dataclasses import replace

from msgspec import json, structs

from uttt_qt.errors import NetworkError
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol import encryption, log
from uttt_qt.net.protocol.encryption import NOBODY, Envelope, Role
from uttt_qt.net.protocol.invitation import Invitation
from uttt_qt.net.protocol.message import PeerMessage
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.sealing import message_in, sealed
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.players.lineup import clean_name

# From a guest who finds no invitation: a host who is listening then posts it again.
KNOCK = "knock"


def _state(role: Role, invitation: Invitation, private_key: bytes, name: str) -> PeerState:
    return PeerState(
        role=role,
        secret=invitation.secret.hex(),
        day=invitation.day,
        relay=invitation.relay,
        private_key=private_key.hex(),
        name=name,
    )


def _on_terms(state: PeerState, terms: Terms) -> PeerState:
    return replace(state.on_terms(terms), shared_hash=log.hash_after("", terms.words))


def hosts_state(relay: str, terms: Terms, name: str, now: float) -> PeerState:
    """Its first message holds the host's key, name and terms, for whoever has the invitation."""
    private_key = encryption.new_private_key()
    key = encryption.public_key(private_key)
    invitation = Invitation.to_meet(key, relay, now)
    state = _on_terms(_state("host", invitation, private_key, name), terms)
    shown = json.encode(PeerMessage(by="host", serial=0, name=name, terms=terms.words))
    envelope = Envelope("host", key, NOBODY, encryption.padded(shown))
    return replace(state, sealed=encryption.seal(envelope, invitation.secret))


def withdrawn(state: PeerState) -> PeerState:
    """A host's state whose message gives the seat to a guest who does not exist."""
    key = encryption.public_key(bytes.fromhex(state.private_key))
    envelope = Envelope("host", key, encryption.public_key(encryption.new_private_key()))
    return replace(state, sealed=encryption.seal(envelope, state.invitation.secret), left_until=0)


def guests_state(invitation: Invitation, name: str) -> PeerState:
    return _state("guest", invitation, encryption.new_private_key(), name)


def is_for_another_guest(envelope: Envelope, state: PeerState) -> bool:
    """Whether it shows a guest that somebody else has used the invitation.

    Once the guest has answered too, only the host can say who was first.
    """
    own_key = encryption.public_key(bytes.fromhex(state.private_key))
    is_telling = envelope.sender == "host" or not state.sealed
    return state.role == "guest" and is_telling and envelope.guest_key not in (NOBODY, own_key)


def answered(state: PeerState, envelope: Envelope) -> PeerState:
    """A guest's state now that the host's key is known: with its yes, or else the terms to show."""
    state = replace(state, friends_key=envelope.host_key.hex())
    with contextlib.suppress(NetworkError):
        shown: PeerMessage = from_json(envelope.message, PeerMessage)
        state = replace(
            _on_terms(state, Terms.read(shown.terms)), friends_name=clean_name(shown.name)
        )
    return agreed(state) if state.has_agreed or not state.terms else state


def agreed(state: PeerState) -> PeerState:
    return sealed(replace(state, has_agreed=True))


def meet(state: PeerState, envelope: Envelope) -> PeerProtocol | None:
    """The session that this envelope begins, if it does. A host keeps to the first guest."""
    key = envelope.guest_key if state.role == "host" else envelope.host_key
    if not (message := message_in(envelope, state, key)):
        return None
    state = replace(state, friends_key=key.hex())
    try:
        if state.role == "guest":
            protocol = PeerProtocol(_on_terms(state, Terms.read(state.terms or message.terms)))
            protocol.hear(message)
            return protocol
        # A guest has nothing to tell yet but who it is.
        protocol = PeerProtocol(state)
        first = PeerMessage(by="guest", serial=1, hash=state.shared_hash, name=message.name)
        protocol.hear(structs.replace(first, proof=message.proof, asks=message.asks))
    except NetworkError:
        return None
    protocol.state = sealed(protocol.state)
    if message.heard:
        # This state has come from a backup, and the game has begun since.
        protocol.hear(message)
    return protocol
