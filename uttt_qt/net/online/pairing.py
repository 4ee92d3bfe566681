"""From an invitation to two players who hold each other's keys."""

from dataclasses import replace

from uttt_qt.errors import NetworkError
from uttt_qt.net.online import encryption, log
from uttt_qt.net.online.encryption import NOBODY, Envelope, Role
from uttt_qt.net.online.invitation import Invitation
from uttt_qt.net.online.log import Terms
from uttt_qt.net.online.message import Letter
from uttt_qt.net.online.protocol import Meeting, letter_in, sealed
from uttt_qt.net.online.state import PeerState

# From a guest who finds no invitation: a host who is listening then posts it again.
KNOCK = "knock"


def _ticket(role: Role, invitation: Invitation, private_key: bytes, name: str) -> PeerState:
    return PeerState(
        role=role,
        secret=invitation.secret.hex(),
        day=invitation.day,
        relay=invitation.relay,
        private_key=private_key.hex(),
        name=name,
    )


def _on_terms(ticket: PeerState, terms: Terms) -> PeerState:
    mark = terms.host_mark if ticket.role == "host" else terms.host_mark.other
    first_hash = log.hash_after("", terms.words)
    return replace(ticket, terms=terms.words, mark=mark.value, shared_hash=first_hash)


def hosts_ticket(relay: str, terms: Terms, name: str, now: float) -> PeerState:
    """Its first message holds the host's key and nothing else."""
    private_key = encryption.new_private_key()
    key = encryption.public_key(private_key)
    invitation = Invitation.to_meet(key, relay, now)
    ticket = _on_terms(_ticket("host", invitation, private_key, name), terms)
    return replace(ticket, sealed=encryption.seal(Envelope("host", key), invitation.secret))


def withdrawn(ticket: PeerState) -> PeerState:
    """A host's ticket whose message gives the seat to a guest who does not exist."""
    key = encryption.public_key(bytes.fromhex(ticket.private_key))
    envelope = Envelope("host", key, encryption.public_key(encryption.new_private_key()))
    return replace(ticket, sealed=encryption.seal(envelope, ticket.invitation.secret))


def guests_ticket(invitation: Invitation, name: str) -> PeerState:
    return _ticket("guest", invitation, encryption.new_private_key(), name)


def is_for_another_guest(envelope: Envelope, ticket: PeerState) -> bool:
    """Whether it shows a guest that somebody else has used the invitation.

    Once the guest has answered too, only the host can say who was first.
    """
    own_key = encryption.public_key(bytes.fromhex(ticket.private_key))
    is_telling = envelope.sender == "host" or not ticket.sealed
    return ticket.role == "guest" and is_telling and envelope.guest_key not in (NOBODY, own_key)


def answered(ticket: PeerState, envelope: Envelope) -> PeerState:
    """A guest's ticket with its first letter, now that the host's key is known."""
    return sealed(replace(ticket, friends_key=envelope.host_key.hex()))


def meet(ticket: PeerState, envelope: Envelope) -> Meeting | None:
    """The meeting that this envelope begins, if it does. A host keeps to the first guest."""
    key = envelope.guest_key if ticket.role == "host" else envelope.host_key
    if not (letter := letter_in(envelope, ticket, key)):
        return None
    ticket = replace(ticket, friends_key=key.hex())
    try:
        if ticket.role == "guest":
            meeting = Meeting(_on_terms(ticket, Terms.read(letter.terms)))
            meeting.hear(letter)
            return meeting
        # A guest has nothing to tell yet but its name.
        meeting = Meeting(ticket)
        meeting.hear(Letter(by="guest", serial=1, hash=ticket.shared_hash, name=letter.name))
    except NetworkError:
        return None
    meeting.ticket = sealed(meeting.ticket)
    return meeting
