"""Invitations, envelopes and letters, carried by hand."""

import json
import random
from dataclasses import asdict, replace
from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from online_rig import act_at_random, envelope_of, exchange, hear, is_set_aside, paired
from samples import DATA, EVERY_RULE_SET

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import USUAL_PACE
from uttt_qt.net.fields import from_json
from uttt_qt.net.protocol import encryption, pairing
from uttt_qt.net.protocol import invitation as invitations
from uttt_qt.net.protocol.invitation import Invitation, find_invitation, parse_invitation
from uttt_qt.net.protocol.message import PeerMessage
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.sealing import message_in
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.net.relay.address import PUBLIC_RELAY, chosen_relay, parse_relay
from uttt_qt.net.trouble import Trouble
from uttt_qt.rules import Ending, Mark, Move, Penalty, Rules, parse_event

DAY = 24 * 3600
INVITATION = Invitation(bytes(range(16)), 700, "http://127.0.0.1:7001")


def play(host, guest, moves):
    for move in moves.split():
        (host if host.is_to_move else guest).play(parse_event(move))
        exchange(host, guest)


# Invitations.


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        str.upper,
        lambda text: text.replace("-", " "),
        lambda text: text.replace("-", ""),
        lambda text: text.replace("-", "–\n"),
        lambda text: text[:39].replace("0", "o").replace("1", "l") + text[39:],
        lambda text: f"Shall we play? Here it is: “{text}”. See you at 8!",
        lambda text: f"\u200f<{text}>\u00a0",
    ],
)
def test_an_invitation_survives_being_retyped(retype):
    assert parse_invitation(retype(str(INVITATION))) == INVITATION


def test_any_one_wrong_missing_or_swapped_message_is_noticed():
    text = str(INVITATION)
    for place, message in enumerate(text):
        if message != "-":
            other = "7" if message != "7" else "8"
            assert not find_invitation(text[:place] + other + text[place + 1 :])
            assert not find_invitation(text[:place] + text[place + 1 :])
            assert not find_invitation(text[:place])
    with pytest.raises(NetworkError, match="mistyped"):
        parse_invitation(text[5:10] + text[:5] + text[10:])


def test_only_another_relay_than_the_public_one_is_named(monkeypatch):
    text = str(replace(INVITATION, relay=PUBLIC_RELAY))
    assert [len(group) for group in text.split("-")] == [4] * 8
    assert str(replace(INVITATION, relay="https://a.example")).endswith("@a.example")
    assert parse_invitation(text).relay == chosen_relay("a.example") == "http://127.0.0.1:9"
    monkeypatch.delenv("UTTT_RELAY")
    assert parse_invitation(text).relay == chosen_relay() == "https://ntfy.sh"
    assert chosen_relay("a.example") == "https://a.example"


def test_an_invitation_lasts_a_week_whatever_the_clocks_say():
    made = 4095 * DAY
    invitation = Invitation.to_meet(b"key", PUBLIC_RELAY, made)
    expired = [invitation.has_expired(made + days * DAY) for days in (-1, 0, 7, 8, 900)]
    assert expired == [False, False, False, True, True]


def test_a_later_protocol_asks_for_an_update(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(invitations, "PROTOCOL", 3)
        text = str(INVITATION)
    with pytest.raises(NetworkError, match="another version"):
        parse_invitation(text)
    with pytest.raises(NetworkError, match="another version"):
        encryption.find_sealed("[uttt2 abc]")


@pytest.mark.parametrize(
    ("text", "relay"),
    [
        (" NTFY.example.org/ ", "https://ntfy.example.org"),
        ("https://a.example:443", "https://a.example"),
        ("http://[::1]:7001", "http://[::1]:7001"),
        ("", None),
        ("ftp://a.example", None),
        ("a.example/topic", None),
        ("ann:secret@a.example", None),
        ("a.example:70000", None),
        ("http://[1.2]", None),
    ],
)
def test_relay_addresses(text, relay):
    if relay:
        assert parse_relay(text) == parse_relay(relay) == relay
    else:
        with pytest.raises(NetworkError, match="not a relay"):
            parse_relay(text)


@settings(max_examples=200)
@given(st.text() | st.text("0aZ-@ :[]ut1\n", min_size=40), st.binary())
def test_junk_is_never_an_invitation_an_envelope_or_a_state(text, data):
    assert find_invitation(text) is None
    assert encryption.unseal(f"[uttt1 {text}]", INVITATION.secret) is None
    for decode in (PeerState.decode, partial(from_json, kind=PeerMessage)):
        with pytest.raises(NetworkError):
            decode(data)


def test_retries_stay_within_the_relays_limits():
    """Each start takes up to four requests, and the relay grants one every 5 s after 60."""
    for trouble in set(Trouble) - {Trouble.BUSY}:
        delays = [USUAL_PACE.delay(trouble, failures) for failures in range(2000)]
        assert all(4 * count <= 20 + sum(delays[:count]) / 5 for count in range(50))
        assert delays[-1] >= 60
    assert {USUAL_PACE.delay(Trouble.BUSY, failures) for failures in range(9)} == {5}


# Who can read and write.


def test_a_third_holder_of_the_invitation_can_neither_read_nor_move():
    host, guest = paired()
    third = pairing.guests_state(host.state.invitation, "Cy")
    for state in (host.state, guest.state):
        envelope = envelope_of(state)
        assert pairing.is_for_another_guest(envelope, third)
        assert b"name" not in b"".join(envelope[1:])
        assert not any(message_in(envelope, third, key) for key in envelope[1:3])
    play(host, guest, "5-5")
    # It knows all that the guest knows, but for the guest's private key.
    forger = PeerProtocol(replace(guest.state, private_key=third.private_key))
    forger.play(Move(4, 0))
    forged = envelope_of(forger.state)._replace(guest_key=envelope_of(guest.state).guest_key)
    for text in (forger.state.sealed, encryption.seal(forged, third.invitation.secret)):
        hear(host, text)
    assert host.game.events == [Move(4, 4)]


def test_a_third_holder_cannot_pose_as_the_host():
    secret = paired()[0].state.invitation.secret
    key = encryption.public_key(encryption.new_private_key())
    assert (
        encryption.unseal(encryption.seal(encryption.Envelope("host", key), secret), secret) is None
    )


def test_a_players_own_message_played_back_is_not_the_friends():
    host, _guest = paired()
    host.resign()
    mirrored = envelope_of(host.state)._replace(sender="guest")
    before = host.state
    hear(host, encryption.seal(mirrored, before.invitation.secret))
    assert host.state == before


def test_the_length_of_a_message_does_not_tell_what_it_is():
    host, guest = paired()
    play(host, guest, "5-5 5-1")
    lengths = {len(guest.state.sealed)}
    for action in (lambda: guest.offer(Offer("undo")), guest.resign):
        action()
        lengths.add(len(guest.state.sealed))
    assert len(lengths) == 1


@pytest.mark.parametrize(
    "tail",
    [
        ["1-1"],
        ["5-5"],
        ["5-1", "1-2"],
        ["timeout"],
        ["undo 1"],
        ["undo 0"],
        ["draw"],
        ["rematch 0-1"],
        ["nonsense"],
    ],
)
def test_a_friend_who_breaks_the_rules_changes_nothing(tail):
    host, guest = paired()
    play(host, guest, "5-5")
    assert is_set_aside(host, replace(guest.state, tail=tuple(tail)))


@pytest.mark.parametrize("lie", [{"shared": 7}, {"shared_hash": "00"}])
def test_a_message_about_another_log_is_refused(lie):
    host, guest = paired()
    play(host, guest, "5-5")
    assert is_set_aside(host, replace(guest.state, tail=("5-1",), **lie))


def test_an_undo_goes_no_further_than_was_agreed():
    host, guest = paired()
    play(host, guest, "5-5 5-1 1-9")
    host.offer(Offer("undo", 1))
    hear(guest, host.state.sealed)
    assert is_set_aside(host, replace(guest.state, tail=("undo 3",)))


def test_nobody_plays_on_after_resigning():
    host, guest = paired()
    host.resign()
    exchange(host, guest)
    assert is_set_aside(guest, replace(host.state, tail=("5-5",), resigned=False))


def test_a_copy_is_never_taken_unasked_nor_one_that_is_no_game():
    host, guest = paired()
    play(host, guest, "5-5")
    lie = replace(guest.state, has_diverged=True, shared=9, friend_resigned=True)
    assert is_set_aside(host, lie)
    assert host.state.is_behind
    assert is_set_aside(host, replace(lie, serial=10**6, events=("5-5", "1-1")))
    host.take_friends_copy()
    assert (host.game.events, host.game.outcome) == ([Move(4, 4)], None)


# Letters that cross.


def test_a_move_that_crosses_a_resignation_stays_in_the_record():
    host, guest = paired()
    host.play(Move(4, 4))
    guest.resign()
    exchange(host, guest)
    assert host.game == guest.game
    assert (host.game.events, host.game.outcome.winner) == ([Move(4, 4)], Mark.X)


def test_a_move_that_crosses_the_yes_to_an_undo_stands():
    host, guest = paired()
    play(host, guest, "5-5 5-1")
    host.offer(Offer("undo", 2))
    exchange(host, guest)
    guest.answer(accept=True)
    host.play(Move(0, 8))
    exchange(host, guest)
    assert len(host.game.steps) == len(guest.game.steps) == 3
    assert host.state.own_offer is guest.state.own_offer is None


def test_two_resignations_and_a_rematch_leave_one_result():
    host, guest = paired()
    host.resign()
    guest.resign()
    guest.offer(Offer("rematch"))
    hear(host, guest.state.sealed)
    host.answer(accept=True)
    exchange(host, guest)
    first, second = (PeerProtocol(each.finished).game for each in (host, guest))
    assert first == second
    assert (first.outcome.winner, host.mark, guest.mark) == (Mark.O, Mark.X, Mark.O)


def test_letters_in_any_order_or_lost_end_in_the_same_games(monkeypatch):
    monkeypatch.setattr("uttt_qt.rules.game.CLEARINGS_BEFORE_DRAW_OFFER", 0)
    endings = set()
    for seed in range(16):
        rng, penalty = random.Random(seed), list(Penalty)[seed % 4]
        rules = replace(EVERY_RULE_SET[seed % 8], turn_seconds=5, penalty=penalty)
        sides, sent, finished = list(paired(rules)), ([], []), ([], [])
        for _step in range(300):
            side = rng.randrange(2)
            if rng.random() < 0.5:
                act_at_random(sides[side], rng)
            elif sent[1 - side]:
                hear(sides[side], rng.choice(sent[1 - side][-3:]))
            sent[side].append(sides[side].state.sealed)
            finished[side].extend(filter(None, [sides[side].finished]))
            sides[side] = PeerProtocol(PeerState.decode(msgspec.json.encode(sides[side].state)))
        exchange(*sides)
        states = [[*finished[i], *filter(None, [s.finished]), s.state] for i, s in enumerate(sides)]
        games = [[PeerProtocol(state).game for state in own] for own in states]
        assert games[0] == games[1]
        assert sides[0].mark is sides[1].mark.other
        assert [s.state.own_offer for s in sides] == [s.state.their_offer for s in reversed(sides)]
        endings |= {game.outcome.ending for game in games[0][:-1]}
    assert endings >= {Ending.AGREEMENT, Ending.RESIGNATION, Ending.TIME}


def settle(sides):
    for _round in range(4):
        exchange(*sides)
        for side in sides:
            side.acknowledge()
            side.take_friends_copy()


def test_either_side_can_come_from_a_backup_at_any_moment():
    taken = 0
    for seed in range(40):
        rng = random.Random(seed)
        sides, sent = list(paired(EVERY_RULE_SET[seed % 8])), ([], [])
        backups = [[side.state] for side in sides]
        for _step in range(rng.randrange(120)):
            side, roll = rng.randrange(2), rng.random()
            if roll < 0.04:
                sides[side] = PeerProtocol(rng.choice(backups[side][-20:]))
            elif sides[side].state.is_behind and roll < 0.5:
                sides[side].take_friends_copy()
                taken += 1
            elif roll < 0.5 and not sides[side].state.has_diverged:
                act_at_random(sides[side], rng)
            elif sent[1 - side]:
                hear(sides[side], rng.choice(sent[1 - side][-3:]))
            sent[side].append(sides[side].state.sealed)
            backups[side].append(PeerState.decode(msgspec.json.encode(sides[side].state)))
        settle(sides)
        assert sides[0].game == sides[1].game, seed
        assert sides[0].mark is sides[1].mark.other, seed
        assert [(s.state.has_diverged, s.state.is_confirmed) for s in sides] == [(False, True)] * 2
        assert [s.state.own_offer for s in sides] == [
            s.state.their_offer for s in reversed(sides)
        ], seed
    assert taken > 10


# Stored forms.


def test_the_sample_of_state_version_2_opens_whole_and_plays_on():
    data = (DATA / "ticket-2.link").read_bytes()
    protocol = PeerProtocol(PeerState.decode(data))
    kept = json.loads(json.dumps(asdict(protocol.state)))
    assert kept == kept | json.loads(data) | {"version": 3}
    hear(protocol, (DATA / "letter-1.txt").read_text().strip())
    assert " ".join(map(str, protocol.game.events)) == "5-5 5-1 1-9 9-5"
    assert (protocol.state.their_offer, protocol.state.friends_name) == (Offer("undo", 1), "Bo")
    assert protocol.game.rules == Rules(most_boards=True, turn_seconds=30, penalty=Penalty.DRINK)


def test_the_sample_of_state_version_3_opens_whole_and_plays_on():
    data = (DATA / "state-3.link").read_bytes()
    protocol = PeerProtocol(PeerState.decode(data))
    assert json.loads(msgspec.json.encode(protocol.state)).items() >= json.loads(data).items()
    assert (protocol.state.friend, protocol.state.is_behind) == ("network-39efff4a", True)
    protocol.take_friends_copy()
    assert protocol.state.events == ("5-5 59.0", "5-1", "1-9 58.0")


@pytest.mark.parametrize(
    "damage",
    [{"secret": "zz"}, {"friends_key": ""}, {"relay": "file:///"}, {"consents": ["undo x"]}],
)
def test_a_damaged_state_is_refused(damage):
    body = json.loads((DATA / "ticket-2.link").read_bytes())
    with pytest.raises(NetworkError):
        PeerState.decode(json.dumps(body | damage).encode())


def test_unknown_terms_are_refused():
    for words in ([], ["x", "4", "skip"], ["x", "0", "skip", "gravity"], ["z", "0", "skip"]):
        with pytest.raises(NetworkError):
            Terms.read(words)
