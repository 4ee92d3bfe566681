"""The sealed protocol over TCP."""

import base64
import contextlib
import json
import os
import re
import socket
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from network_rig import CODE, LOOPBACK, Proxy, RawPeer, listening, spin
from online_rig import HASTY, agree, play
from PySide6.QtNetwork import QHostAddress, QTcpSocket
from PySide6.QtWidgets import QApplication

from uttt_qt.errors import NetworkError
from uttt_qt.net.lan import discovery
from uttt_qt.net.lan.address import DEFAULT_PORT, Address, check_code, parse_address
from uttt_qt.net.lan.dialer import describe_failure
from uttt_qt.net.lan.handshake import Handshake, Hello, Rejection, read_greeting
from uttt_qt.play.referee import PlayerAction
from uttt_qt.rules import Mark, Penalty

OLD_HELLO = b'{"type":"hello","code":"K7M2Q","name":"Bo","token":"%s","game":"","protocol":1}'


@pytest.fixture
def pair(make_player):
    def connect(**saved):
        host, guest = make_player(player1="Ann", **saved), make_player(player1="Bo")
        assert not guest.join(host.host())
        agree(host, guest)
        return host, guest

    return connect


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def greeted(peer, code):
    """The cipher that this code leads to, or the refusal."""
    handshake = Handshake("guest", code.encode())
    answer = read_greeting(peer.ask(handshake.hello))
    return handshake.finish(answer) if isinstance(answer, Hello) else answer


def test_a_game_and_a_rematch_contact_no_relay(pair):
    host, guest = sides = pair(most_boards=True, turn_seconds=10, penalty=Penalty.DRINK)
    assert guest.live_game.game.rules == host.services.settings.values.rules
    assert [guest.live_game.lineup.seat(mark).name for mark in Mark] == ["Ann", "Bo"]
    play(host, guest, "5-5 5-1")
    guest.live_game.request(PlayerAction.RESIGN)
    assert agree(host, guest).outcome.winner is Mark.X
    guest.live_game.request(PlayerAction.REMATCH)
    host.choose("Accept")
    spin(lambda: not guest.live_game.game.steps)
    assert [each.live_game.score.tally.wins for each in sides] == [(1, 0), (0, 1)]
    assert {it.address for each in sides for it in each.workspace.online.carriers.all} == {""}


def test_a_capture_holds_no_name_move_code_or_secret(make_player):
    host, guest = make_player(player1="Annabel"), make_player(player1="Bodhisattva")
    proxy = Proxy(host.host(), 0)
    guest.join(proxy.port)
    play(host, guest, "5-5 5-1 1-9")
    proxy.close()
    seen, secret = proxy.captured, host.summary.state.secret
    for run in re.findall(rb"[A-Za-z0-9+/]{20,}", seen):
        seen += b"".join(
            base64.b64decode(run[skip:][: (len(run) - skip) // 4 * 4]) for skip in range(4)
        )
    assert len(proxy.captured) > 5000
    for text in ("Annabel", "Bodhisattva", '"5-5"', '"1-9"', CODE, secret, "uttt1"):
        assert text.encode() not in seen
    assert bytes.fromhex(secret) not in seen


def test_a_wrong_code_gets_only_a_refusal_and_tries_are_limited(make_player):
    host, guest = make_player(), make_player()
    port = host.host()
    # Begun side by side, before any has been counted.
    peers = [RawPeer(port) for _each in range(6)]
    ciphers = [greeted(peer, "WRONG") for peer in peers[:5]] + [greeted(peers[5], CODE)]
    answers = [read_greeting(p.ask(c.seal(b""))) for p, c in zip(peers, ciphers, strict=True)]
    assert answers == [Rejection("code")] * 5 + [Rejection("too-many-tries")]
    for peer in peers:
        peer.wait_until_dropped()
        assert len(peer.heard) == 2
    assert "Too many" in guest.join(port)
    assert not list(guest.home.glob("games/*"))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere loopback is a single address")
def test_wrong_codes_from_many_addresses_are_limited_together(make_player):
    port = make_player().host()
    for guess in range(21):
        bound = QTcpSocket(QApplication.instance())
        assert bound.bind(QHostAddress(f"127.0.0.{2 + guess // 3}"))
        cipher = greeted(peer := RawPeer(port, bound), "WRONG")
        if guess < 20:
            assert read_greeting(peer.ask(cipher.seal(b""))) == Rejection("code")
    assert cipher == Rejection("too-many-tries")


def test_each_refusal_names_its_cause(make_player):
    host, guest, third = make_player(), make_player(), make_player()
    port = host.host()
    third.lobby.host(LOOPBACK, port, None)
    assert "already in use" in third.lobby.problem()
    assert "code is wrong" in third.join(port, "WRONG")
    guest.join(port)
    assert "Nobody is hosting" in third.join(port)
    guest.kill()
    spin(lambda: host.link.listener)
    assert "two players" in third.join(port)


def test_an_older_release_is_told_to_update_and_is_named(make_player):
    guest, old_host = make_player(), listening()
    answer = json.loads(RawPeer(make_player().host()).ask(OLD_HELLO % (b"t" * 32)))
    assert answer == {"type": "refused", "why": "version", "protocol": 2}
    refusal = b'{"type":"refused","why":"version","protocol":1}\n'
    old_host.newConnection.connect(lambda: old_host.nextPendingConnection().write(refusal))
    assert "Update both apps" in guest.join(old_host.serverPort())


def test_the_port_is_open_only_while_the_window_says_so(make_app, make_player):
    app, guest = make_app(), make_player()
    app.navigator.show_host(LOOPBACK, 0, CODE)
    port = app.workspace.lobby.listener.port
    assert is_open(port)
    app.menu.home.trigger()
    assert (is_open(port), app.workspace.online_games) == (False, [])
    app.navigator.show_host(LOOPBACK, port, CODE)
    guest.join(port)
    assert not is_open(port)
    guest.kill()
    app.wait(lambda: f"Port {port} is open" in app.screen.delivery.why.text())
    assert is_open(port)
    for leave in (app.menu.home, app.menu.library, app.menu.learn):
        leave.trigger()
        assert not is_open(port)
        app.navigator.show_game()
        assert is_open(port)


@pytest.mark.parametrize("by_continue", [True, False])
@pytest.mark.parametrize("restarts_host", [True, False])
def test_a_restarted_side_goes_on_with_its_game(pair, restarts_host, by_continue):
    host, guest = pair()
    play(host, guest, "5-5")
    port, restarted = host.summary.state.port, host if restarts_host else guest
    guest.click("5-1")
    restarted.kill()
    restarted.launch()
    if by_continue:
        restarted.resume()
    elif restarts_host:
        host.host(port, "OTHER")
    else:
        spin(lambda: host.link.listener)
        assert not guest.join(port)
    play(host, guest, "1-2 2-3")
    assert [len(game.steps) for game in (*host.stored_games, *guest.stored_games)] == [4, 4]
    assert len(list(restarted.home.glob("games/*.link"))) == 1


def test_the_same_code_starts_a_new_game_with_a_host_that_lacks_the_old_one(pair, make_player):
    host, guest = pair()
    host.kill()
    guest.workspace.close_game()
    other = make_player(player1="Cy")
    assert not guest.join(other.host())
    assert guest.live_game.lineup.second.name == "Cy"


def test_silence_is_noticed_and_the_move_arrives_afterwards(make_player, monkeypatch):
    pace = replace(HASTY, heartbeat=0.05, missed_beats=1)
    monkeypatch.setattr("uttt_qt.net.games.USUAL_PACE", pace)
    host, guest = make_player(player1="Ann"), make_player()
    proxy = Proxy(host.host(), 0)
    guest.join(proxy.port)
    proxy.is_silent = True
    host.click("5-5")
    spin(lambda: host.delivery.why and "when Ann has it open too" in guest.delivery.why)
    proxy.is_silent = False
    play(host, guest, "5-1")
    proxy.close()


@pytest.mark.parametrize(
    "junk",
    [b"x" * 100_000, b"{nonsense\n", b"\n" * 5000, b'{"type":"hello","protocol":2,"key":""}\n'],
)
def test_junk_ends_a_connection_and_changes_nothing(pair, junk):
    host, guest = pair()
    play(host, guest, "5-5")
    first = host.link.connection
    guest.link.connection.socket.write(junk)
    spin(lambda: host.link.connection not in (None, first))
    guest.kill()
    spin(lambda: host.link.listener)
    stranger = RawPeer(host.link.listener.port)
    stranger.socket.write(junk)
    stranger.wait_until_dropped()
    guest.resume()
    play(host, guest, "5-1")


def test_idle_strangers_do_not_crowd_out_the_guest(make_player):
    host, guest = make_player(), make_player()
    port = host.host()
    idle = [RawPeer(port) for _each in range(25)]
    idle[0].wait_until_dropped()
    assert not guest.join(port)


def test_a_line_cannot_be_played_back_or_mirrored():
    sides = Handshake("guest", b"A"), Handshake("host", b"A")
    guest, host = (a.finish(read_greeting(b.hello)) for a, b in (sides, sides[::-1]))
    line = guest.seal(b"move")
    assert host.open(line) == b"move"
    for cipher in (host, guest):
        with pytest.raises(NetworkError):
            cipher.open(line)


@settings(max_examples=60)
@given(st.binary(min_size=32, max_size=32), st.sampled_from([b"A", b"B", b"S", b""]))
def test_any_key_gives_a_cipher_or_our_own_error(key, side):
    with contextlib.suppress(NetworkError):
        assert Handshake("host", b"A").finish(Hello(side + key)).seal(b"")
        assert side == b"A"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" 192.168.1.20 : 4000\n", ("192.168.1.20", 4000)),
        ("anns-laptop.local", ("anns-laptop.local", DEFAULT_PORT)),
        ("[fe80::1%eth0]:80", ("fe80::1%eth0", 80)),
        ("::1", ("::1", DEFAULT_PORT)),
        ("http://host:5/", ("host", 5)),
        ("", None),
        ("host:99999", None),
        ("1.2.3", None),
        ("two words", None),
        ("[nonsense]:1", None),
    ],
)
def test_addresses(text, address):
    if address:
        assert parse_address(text) == parse_address(str(Address(*address))) == address
    else:
        with pytest.raises(NetworkError, match="not an address"):
            parse_address(text)


def test_a_code_may_be_typed_loosely():
    assert check_code(" k7m-2q ") == CODE


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_link_file_is_for_its_owners_eyes_alone(pair):
    host, guest = pair()
    old = host.services.library.folder / "old.link"
    old.write_text("{}")
    old.chmod(0o644)
    host.services.library.indexer.catch_up()
    links = [old, *(each.live_game.document.path.with_suffix(".link") for each in (host, guest))]
    assert [path.stat().st_mode & 0o777 for path in links] == [0o600] * 3


@pytest.mark.parametrize("cause", [None, QTcpSocket.SocketError.NetworkError])
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_what_may_block_a_host_is_named(cause, system, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    said = describe_failure(cause, Address("192.0.2.1", 1))
    assert ("firewall" in said, "play online" in said) == (True, True)
    assert ("Local Network" in said) == (system == "darwin")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere loopback is a single address")
def test_the_code_alone_joins_the_only_game_listed_at_whichever_address_answers(
    make_player, monkeypatch
):
    host, guest = make_player(), make_player()
    monkeypatch.setattr(discovery.Browser, "start", lambda _browser: None)
    port = host.host()
    guest.lobby.search()
    guest.lobby.found = [tuple(Address(f"127.0.0.{last}", port) for last in (2, 3, 1))]
    guest.lobby.call("", CODE, agrees=True)
    play(host, guest, "5-5")


def test_searching_again_and_again_leaves_nothing_behind(make_player, qapp, monkeypatch):
    monkeypatch.setattr(discovery, "Zeroconf", contextlib.nullcontext)
    monkeypatch.setattr(discovery, "ServiceBrowser", lambda *_arguments, **_options: None)
    lobby = make_player().lobby
    for _visit in range(5):
        lobby.search()
    assert qapp.findChildren(discovery.Browser)
    lobby.stop()
    spin(lambda: not qapp.findChildren(discovery.Browser))
