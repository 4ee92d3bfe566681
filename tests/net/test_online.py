"""Online play through a real relay."""

import base64
import os
import random
import re
import textwrap
import time
from dataclasses import replace

import pytest
from network_rig import spin
from online_rig import HASTY, agree, exchange, paired, play

from uttt_qt.errors import NetworkError
from uttt_qt.net.carrier import Outgoing
from uttt_qt.net.carriers import Carriers
from uttt_qt.net.protocol import encryption, pairing
from uttt_qt.net.protocol.invitation import parse_invitation
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.net.summary import Status
from uttt_qt.net.trouble import Trouble
from uttt_qt.play.referee import DeliveryStage, PlayerAction
from uttt_qt.play.turn_loop import Pause
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import TIMEOUT, Ending, Mark, Penalty, Rules
from uttt_qt.storage.library import InUseError

DAY = 24 * 3600


def topic_of(player):
    return player.summary.state.topic


def wait_until(player, progress, why=""):
    spin(lambda: player.delivery.progress is progress and why in player.delivery.why)


def expire_unnoticed(player, relay):
    """The player's stream stays open, and tells it nothing."""
    link = player.workspace.online.carriers.all[0]
    spin(lambda: link._stream._latest and not (link._poll or link._poll_timer.isActive()))
    relay.forget()


def test_the_guest_gets_the_hosts_terms_and_no_help(friends):
    host, guest = friends(clear_all=True, turn_seconds=10, starter=Starter.PLAYER2)
    assert guest.live_game.game.rules == host.services.settings.values.rules
    for each in (host, guest):
        assert [each.live_game.lineup.seat(mark).name for mark in Mark] == [
            "Bodhisattva",
            "Annabel",
        ]
        assert not each.live_game.allowed & (PlayerAction.HINT | PlayerAction.STUDY)
    host.click("5-5")
    play(host, guest, "1-1")
    assert host.events == "1-1"


@pytest.mark.parametrize("asker", [0, 1])
def test_undo_draw_and_rematch_need_consent(friends, asker, monkeypatch):
    monkeypatch.setattr("uttt_qt.rules.game.CLEARINGS_BEFORE_DRAW_OFFER", 0)
    host, guest = sides = friends()
    asking, asked = sides[asker], sides[1 - asker]

    def ask(action, answer):
        asking.live_game.request(action)
        asked.choose(answer)
        spin(lambda: not (asking.live_game.prompt or asked.live_game.prompt))
        return agree(host, guest)

    play(host, guest, "5-5 5-1 1-9")
    assert len(ask(PlayerAction.UNDO, "Decline").steps) == 3
    assert "declined" in asking.live_game.notices.text
    assert len(ask(PlayerAction.UNDO, "Accept").steps) == 2 - asker
    assert ask(PlayerAction.DRAW, "Accept").outcome.ending is Ending.AGREEMENT
    assert not ask(PlayerAction.REMATCH, "Accept").steps
    assert guest.live_game.lineup.first_mark is Mark.X
    guest.live_game.request(PlayerAction.RESIGN)
    agree(host, guest)
    assert [(s.live_game.score.tally.wins, s.live_game.score.tally.draws) for s in sides] == [
        ((1, 0), 1),
        ((0, 1), 1),
    ]
    assert [len(list(side.home.glob("games/*.link"))) for side in sides] == [1, 1]


@pytest.mark.parametrize("penalty", Penalty)
def test_the_movers_own_app_keeps_the_time(friends, penalty):
    host, guest = friends(turn_seconds=5, penalty=penalty)
    play(host, guest, "5-5")
    host.time.advance(6, host.live_game.clock)
    assert host.events == "5-5"
    guest.time.advance(5, guest.live_game.clock)
    step = agree(host, guest).steps[-1]
    assert (step.event, step.penalty, step.mover) == (TIMEOUT, penalty, Mark.O)


def test_two_absent_players_do_not_time_out_for_ever(friends):
    host, guest = friends(turn_seconds=5)
    play(host, guest, "5-5")
    for each in (guest, host) * 4:
        each.time.advance(5, each.live_game.clock)
        agree(host, guest)
    assert (guest.events, guest.live_game.pause) == ("5-5" + " timeout" * 4, Pause.TIME_OUTS)
    guest.choose("Resume")
    assert guest.live_game.clock.is_running


def test_two_who_are_never_there_together_pair_and_play(player):
    host, guest = player(), player()
    invitation = host.invite()
    spin(lambda: host.lobby.is_posted)
    host.kill()
    guest.accept(invitation)
    spin(lambda: guest.lobby.is_posted)
    guest.kill()
    for each, move in ((host, "5-5"), (guest, "5-1"), (host, "1-9"), (guest, "9-5")):
        each.launch()
        spin(lambda each=each: each.summary.status is Status.YOUR_MOVE)
        each.resume()
        each.click(move)
        wait_until(each, DeliveryStage.LEFT)
        each.kill()
    guest.launch()
    guest.accept(invitation)
    assert guest.events == "5-5 5-1 1-9 9-5"


def test_several_games_go_on_at_once_over_one_stream(player, relay):
    relay.start("--visitor-subscription-limit", "5")
    host, guests = player(), [player(player1=name) for name in ("Bo", "Cy", "Di")]
    for guest in guests:
        guest.accept(host.invite())
        play(host, guest, "5-5")
    host.workspace.close_game()
    guests[0].live_game.request(PlayerAction.RESIGN)
    guests[1].click("5-1")
    expected = [("Cy", Status.YOUR_MOVE), ("Di", Status.THEIR_MOVE), ("Bo", Status.OVER)]
    spin(lambda: [(each.friend, each.status) for each in host.workspace.online_games] == expected)
    assert host.workspace.online_games[2].is_live
    host.workspace.play_stored(host.workspace.online_games[2].path)
    assert (host.live_game.score.tally.wins, host.workspace.online_games[2].is_live) == (
        (1, 0),
        False,
    )


def test_a_yes_waits_for_the_app_of_the_side_to_move(friends):
    host, guest = friends()
    play(host, guest, "5-5 5-1")
    host.live_game.request(PlayerAction.UNDO)
    wait_until(host, DeliveryStage.LEFT)
    host.kill()
    guest.choose("Accept")
    assert (guest.events, guest.live_game.prompt.text[:7]) == ("5-5 5-1", "Agreed.")
    host.launch()
    spin(lambda: not guest.events)
    assert not host.stored_games[0].steps


def test_a_second_window_leaves_an_open_game_alone_and_takes_it_over_later(friends, player):
    host, guest = friends()
    other = player(host.home)
    with pytest.raises(InUseError):
        other.resume()
    play(host, guest, "5-5 5-1")
    host.kill()
    other.resume()
    play(other, guest, "1-9")
    assert other.stored_games == guest.stored_games


def test_a_deleted_game_is_no_longer_listened_for_until_it_is_restored(friends):
    host, guest = friends()
    play(host, guest, "5-5")
    moved = host.workspace.delete(host.live_game.document.path)
    spin(lambda: not host.workspace.online_games)
    guest.click("5-1")
    host.services.library.restore(moved)
    host.services.library.indexer.catch_up()
    spin(lambda: [each.status for each in host.workspace.online_games] == [Status.YOUR_MOVE])


def test_an_old_game_makes_way_until_the_friend_moves(friends, monkeypatch):
    host, guest = friends()
    play(host, guest, "5-5")
    host.kill()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 31 * DAY)
    host.launch()
    assert not host.summary.is_live
    guest.click("5-1")
    spin(lambda: host.summary.is_pressing)


# Invitations that lead nowhere.


def test_each_bad_invitation_says_why(player, relay, monkeypatch):
    host, guest, third = player(), player(), player()
    invitation = host.invite()
    third.accept(invitation[1:])
    assert "mistyped" in third.lobby.problem()
    third.accept(str(replace(parse_invitation(invitation), secret=bytes(16))))
    spin(lambda: third.lobby.trouble is Trouble.UNKNOWN)
    third.lobby.cancel()
    guest.accept(invitation)
    play(host, guest, "5-5")
    posted = len(relay.messages(topic_of(host)))
    third.accept(invitation)
    spin(lambda: third.lobby.trouble is Trouble.USED)
    third.lobby.stop()
    assert (len(relay.messages(topic_of(host))), list(third.home.glob("games/*"))) == (posted, [])

    unused = host.invite()
    host.accept(unused)
    assert "your own" in host.lobby.problem()
    host.workspace.open_online(host.workspace.online_games[-1].path)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 8 * DAY)
    third.accept(unused)
    assert "expired" in third.lobby.problem()
    spin(lambda: host.lobby.trouble is Trouble.EXPIRED)


def test_of_two_guests_who_both_answer_the_second_is_told(player):
    host, guests = player(), [player(), player()]
    invitation = host.invite()
    spin(lambda: host.lobby.is_posted)
    host.kill()
    for guest in guests:
        guest.accept(invitation)
    spin(lambda: all(g.lobby.is_posted or g.lobby.trouble for g in guests))
    host.resume()
    spin(
        lambda: (
            {(bool(g.live_game), g.lobby.trouble) for g in guests}
            == {(True, None), (False, Trouble.USED)}
        )
    )


def test_a_withdrawn_invitation_does_not_keep_the_friend_waiting(player):
    host, guest = player(), player()
    invitation = host.invite()
    spin(lambda: host.lobby.is_posted)
    host.lobby.cancel()
    guest.accept(invitation)
    spin(lambda: guest.lobby.trouble is Trouble.USED)
    assert host.workspace.online_games == list(host.home.glob("games/*")) == []


# A relay in trouble.


def test_a_move_waits_while_the_relay_is_down(friends, relay):
    host, guest = friends()
    relay.kill()
    host.click("5-5")
    wait_until(host, DeliveryStage.WAITING, "is not answering")
    relay.start()
    wait_until(host, DeliveryStage.LEFT)
    play(host, guest, "5-1")
    assert host.delivery.progress is DeliveryStage.IDLE


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--visitor-message-daily-limit 1", "daily limit"),
        ("--visitor-request-limit-burst 1", "short wait"),
        ("--auth-file users.db --auth-default-access read-only", "refuses"),
    ],
)
def test_a_relay_that_says_no_is_quoted_and_tried_again(friends, relay, options, why):
    host, guest = friends()
    relay.start(*options.split())
    relay.post("other", "This uses up the limit.")
    host.click("5-5")
    wait_until(host, DeliveryStage.WAITING, why)
    assert not guest.events
    relay.start()
    assert len(agree(host, guest).steps) == 1


def test_brisk_play_from_one_address_keeps_its_streams_and_waits_only_for_the_relay(player, relay):
    limits = ("--visitor-request-limit-burst", "3", "--visitor-request-limit-replenish", "100ms")
    relay.start(*limits)
    host, guest = sides = player(), player()
    guest.accept(host.invite())
    play(host, guest, "5-5")
    relays = [each.workspace.online.carriers.all[0] for each in sides]
    spin(lambda: all(each._stream and each._stream._latest.get("id") for each in relays))
    streams, troubles = [each._stream for each in relays], set()
    for each in relays:
        each.changed.connect(lambda each=each: troubles.add(each.hindrance))
    for move in ["5-1", "1-9", "9-5", "5-3", "3-7", "7-2", "2-2", "2-8", "8-4", "4-6"]:
        relays[0].check()
        play(host, guest, move)
    assert Trouble.BUSY in troubles
    assert [each._stream for each in relays] == streams


def test_many_topics_are_split_among_requests(qapp, relay):
    terms, carriers, heard = Terms(Mark.X, Rules()), Carriers(HASTY), set()
    states = [pairing.hosts_state(relay.address, terms, "", 0) for _each in range(160)]
    carriers.heard.connect(lambda _carrier, topic, *_rest: heard.add(topic))
    carriers.keep((relay.address, Outgoing(state, state.sealed)) for state in states)
    assert [len(each.wanted) for each in carriers.all] == [100, 60]
    spin(lambda: len(heard) == 160)
    carriers.close()


def test_macos_is_asked_not_to_slow_the_app_while_it_has_friends(player, monkeypatch):
    asked = []
    for name in ("nope", "nap"):
        monkeypatch.setattr(f"appnope.{name}", lambda name=name: asked.append(name))
    host = player()
    assert asked == []
    host.invite()
    host.kill()
    assert asked == ["nope", "nap"]


def test_only_a_certificate_that_can_be_verified_is_used(player, make_relay, monkeypatch):
    secure = make_relay(is_secure=True)

    def trouble(address):
        lobby = player().lobby
        lobby.invite(address)
        spin(lambda: lobby.trouble or lobby.is_posted)
        return lobby.trouble

    assert trouble(secure.address) is Trouble.CERTIFICATE
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
    assert trouble(secure.address) is None
    assert trouble(secure.address.replace("127.0.0.1", "localhost")) is Trouble.CERTIFICATE


def test_a_forgotten_move_is_posted_again_when_the_friend_turns_out_to_lack_it(friends, relay):
    host, guest = friends()
    play(host, guest, "5-5")
    host.kill()
    guest.click("5-1")
    wait_until(guest, DeliveryStage.LEFT)
    expire_unnoticed(guest, relay)
    host.resume()
    assert len(agree(host, guest).steps) == 2


def test_a_forgotten_invitation_is_posted_again_when_the_guest_comes(player, relay):
    host, guest = player(), player()
    invitation = host.invite()
    spin(lambda: host.lobby.is_posted)
    expire_unnoticed(host, relay)
    guest.accept(invitation)
    assert not agree(host, guest).steps


def test_the_last_move_is_delivered_after_its_game_has_ended(friends, relay):
    host, guest = friends()
    relay.wipe()
    host.live_game.request(PlayerAction.RESIGN)
    host.kill()
    relay.start()
    host.launch()
    spin(lambda: guest.live_game.game.outcome and host.summary.state.is_confirmed)


def test_a_relay_that_writes_its_cache_late_loses_no_move(friends, relay, monkeypatch):
    host, guest = friends()
    guest.kill()
    relay.start("--cache-batch-size", "25", "--cache-batch-timeout", "300ms")
    host.click("5-5")
    wait_until(host, DeliveryStage.LEFT)
    host.kill()
    monkeypatch.setattr("uttt_qt.net.games.USUAL_PACE", replace(HASTY, settle=1))
    guest.resume()
    spin(lambda: guest.events == "5-5")


def test_a_copied_move_is_the_posted_one_and_plays_when_pasted(friends, relay, player):
    host, guest = friends()
    relay.kill()
    host.click("5-5")
    message, path = host.delivery.message, guest.live_game.document.path
    guest.workspace.close_game()
    quoted = "Ann wrote:\n> " + "\n> ".join(textwrap.wrap(message.upper(), 60)) + "\nYour turn!"
    assert [guest.workspace.online.take_pasted(quoted) for _twice in range(2)] == [path] * 2
    guest.resume()
    assert guest.events == "5-5"
    for who, text, why in (
        (host, message, "your own move"),
        (guest, message[:30] + message[38:], "incomplete"),
        (guest, message[:-1], "incomplete"),
        (player(), message, "none of your games"),
    ):
        with pytest.raises(NetworkError, match=why):
            who.workspace.online.take_pasted(text)
    relay.start()
    spin(lambda: message in relay.messages(topic_of(host)))


# The disk.


def test_nothing_is_sent_before_it_is_saved(friends, disk, relay):
    host, guest = friends()
    disk.fill()
    host.click("5-5")
    host.workspace.close_game()
    host.resume()
    assert (host.events, host.delivery.message) == ("5-5", "")
    wait_until(host, DeliveryStage.WAITING, "saved first")
    link = host.workspace.online.carriers.all[0]
    spin(lambda: link.has_read(topic_of(host)) and not link._post)
    assert host.summary.state.sealed not in relay.messages(topic_of(host))
    disk.mend()
    host.delivery.retry()
    assert len(agree(host, guest).steps) == 1


@pytest.mark.parametrize("damage", ["older", "junk", "gone"])
def test_the_games_file_catches_up_with_its_state(friends, damage):
    host, guest = friends()
    path = host.live_game.document.path
    older = path.read_bytes()
    play(host, guest, "5-5 5-1")
    host.kill()
    path.write_bytes(older if damage == "older" else b"\0junk")
    if damage == "gone":
        path.unlink()
    host.resume()
    assert host.stored_games == [guest.live_game.game]


def test_secrets_are_private_and_the_relay_holds_nothing_readable(friends, relay):
    host, guest = friends()
    play(host, guest, "5-5 5-1 1-9")
    messages = relay.messages(topic_of(host))
    bodies = (re.sub(r".* |]", "", text).upper() for text in messages)
    stored = b"".join(base64.b32decode(body + "=" * (-len(body) % 8)) for body in bodies)
    stored += (relay.folder / "cache.db").read_bytes()
    assert len(messages) >= 6
    assert all(text.encode() in stored for text in messages)
    for each in (host, guest):
        state, path = each.summary.state, each.live_game.document.path
        secrets = [state.secret, state.private_key, str(state.invitation)[:14]]
        for text in (*secrets, "Annabel", "Bodhisattva", '"5-5"', '"1-9"', "serial"):
            assert text.encode() not in stored
        assert not any(text in path.read_text() for text in (*secrets, state.topic[:8]))
        assert os.name != "posix" or path.with_suffix(".link").stat().st_mode & 0o777 == 0o600


def test_a_game_of_2000_events_stays_within_the_message_limit(relay):
    rules = Rules(clear_board=True, clear_all=True, turn_seconds=5)
    (host, guest), rng, longest = paired(rules), random.Random(0), ""
    while len((game := host.game).steps) < 2000:
        mover = host if host.is_to_move else guest
        move = rng.choice(game.position.legal_moves)
        mover.play(TIMEOUT if game.play(move).outcome or rng.random() < 0.9 else move)
        longest = max(longest, mover.state.sealed, key=len)
        exchange(host, guest)
    assert host.game == guest.game
    assert len(longest) < encryption.LONGEST_TEXT / 4
    assert (relay.post("long", longest), relay.messages("long")) == (200, [longest])
