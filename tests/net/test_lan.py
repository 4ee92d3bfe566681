import contextlib
import json
import os
import random
import sys
from dataclasses import asdict, dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from network_rig import CODE, QUICK, Proxy, RawPeer, Side, listening, spin
from PySide6.QtNetwork import QHostAddress, QTcpSocket
from PySide6.QtWidgets import QApplication
from samples import DATA, EVERY_RULE_SET

from uttt_qt.errors import NetworkError
from uttt_qt.net.lan import discovery, messages
from uttt_qt.net.lan.address import DEFAULT_PORT, Address, check_code, parse_address
from uttt_qt.net.lan.connection import USUAL_TIMING, Connection, Timing
from uttt_qt.net.lan.dialer import describe_failure
from uttt_qt.net.lan.lobby import resume
from uttt_qt.net.lan.ticket import LanTicket
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.turn_loop import Pause
from uttt_qt.rules import TIMEOUT, Ending, Mark, Move, Penalty, read_record
from uttt_qt.session.workspace import Workspace
from uttt_qt.storage.save_queue import SaveQueue

PROXIED_GAMES = int(os.environ.get("UTTT_PROXIED_GAMES", "6"))
HELLO = messages.Hello(CODE, "Mallory", "t" * 32, "")
STATE = messages.GameState("g", 0, [], 0, "skip", "Host", "x", [], "", 0)


@pytest.fixture
def side(qapp, tmp_path):
    sides = []

    def make(**saved):
        sides.append(Side(tmp_path / str(len(sides)), **saved))
        return sides[-1]

    yield make
    for each in sides:
        each.close()
        each.services.close()


@pytest.fixture
def pair(side):
    def connect(**saved):
        host, guest = side(player1="Ann", **saved), side(player1="Bo")
        guest.join(host.host())
        return host, guest

    return connect


def agree(host, guest):
    spin(lambda: guest.live_game.referee.line and host.live_game.game == guest.live_game.game)
    return host.live_game.game


def play(host, guest, *moves):
    for move in moves:
        count = len(host.live_game.game.steps)
        spin(lambda: host.live_game.awaits_click or guest.live_game.awaits_click)
        (host if host.live_game.awaits_click else guest).live_game.click(move)
        spin(lambda count=count: len(guest.live_game.game.steps) > count)


def offer(asker, other, ask, accept=True):
    ask(asker.live_game)
    spin(lambda: other.live_game.prompt and other.live_game.prompt.choices)
    other.live_game.prompt.choices[not accept][1]()
    spin(lambda: not asker.live_game.prompt and not other.live_game.prompt)


def test_the_guest_gets_the_hosts_rules_and_no_help(pair):
    host, guest = pair(most_boards=True, turn_seconds=10, penalty=Penalty.DRINK)
    assert guest.live_game.game.rules == host.services.settings.values.rules
    assert [guest.live_game.lineup.seat(mark).name for mark in Mark] == ["Ann", "Bo"]
    assert not host.live_game.allowed & (PlayerAction.HINT | PlayerAction.STUDY)
    guest.live_game.request(PlayerAction.RESIGN)
    assert agree(host, guest).outcome.winner is Mark.X
    assert PlayerAction.STUDY in guest.live_game.allowed


@pytest.mark.parametrize("asker", [0, 1])
def test_undo_draw_and_rematch_need_consent(pair, asker, monkeypatch):
    monkeypatch.setattr("uttt_qt.rules.game.CLEARINGS_BEFORE_DRAW_OFFER", 0)
    host, guest = sides = pair()
    asking = (sides[asker], sides[1 - asker])
    play(host, guest, Move(4, 4), Move(4, 0))
    offer(*asking, lambda live: live.request(PlayerAction.UNDO), accept=False)
    assert "declined" in asking[0].live_game.notices.text
    assert len(agree(host, guest).steps) == 2
    offer(*asking, lambda live: live.request(PlayerAction.UNDO))
    assert len(agree(host, guest).steps) == asker
    play(host, guest, Move(4, 1))
    offer(*asking, lambda live: live.request(PlayerAction.DRAW))
    assert agree(host, guest).outcome.ending is Ending.AGREEMENT
    offer(*asking, lambda live: live.request(PlayerAction.REMATCH))
    assert not agree(host, guest).steps
    assert (guest.live_game.lineup.first_mark, guest.live_game.score.tally.draws) == (Mark.X, 1)


@pytest.mark.parametrize("penalty", Penalty)
def test_the_host_owns_the_clock(pair, penalty):
    host, guest = pair(turn_seconds=5, penalty=penalty)
    play(host, guest, Move(4, 4))
    guest.time.advance(6, guest.live_game.clock)
    assert len(guest.live_game.game.steps) == 1
    guest.live_game.referee.line.send(messages.Ping())
    spin(lambda: host.live_game.referee.line.silent_for < 0.1)
    host.time.advance(5, host.live_game.clock)
    step = agree(host, guest).steps[-1]
    assert (step.event, step.penalty, step.mover) == (TIMEOUT, penalty, Mark.O)


def test_games_survive_a_proxy_that_delays_splits_and_cuts(side):
    cuts = 0
    for seed in range(PROXIED_GAMES):
        rng, rules = random.Random(seed), EVERY_RULE_SET[seed % 8]
        host = side(
            clear_board=rules.clear_board, clear_all=rules.clear_all, most_boards=rules.most_boards
        )
        guest, proxy = side(), Proxy(host.host(), seed)
        guest.join(proxy.port)
        proxy.cut_chance, clicked = 0.04, []

        def action(host=host, guest=guest, clicked=clicked, rng=rng):
            for live in (host.live_game, guest.live_game):
                if live.awaits_click:
                    if len(clicked) > 90:
                        live.request(PlayerAction.RESIGN)
                    else:
                        clicked.append(rng.choice(live.game.position.legal_moves))
                        live.click(clicked[-1])
            return host.live_game.game.outcome and guest.live_game.game.outcome

        spin(action)
        files = [read_record(each.live_game.document.path) for each in (host, guest)]
        assert files[0].game == files[1].game
        assert files[0].game.events == clicked
        cuts += proxy.cuts
        for each in (host, guest, proxy):
            each.close()
    assert cuts > 2 * PROXIED_GAMES


def test_silence_pauses_the_game_and_its_clock(side):
    assert USUAL_TIMING.silence + USUAL_TIMING.heartbeat < 10
    timing = Timing(heartbeat=0.05, silence=1, retry=0.01)
    host, guest = side(turn_seconds=30), side()
    proxy = Proxy(host.host(timing=timing), 0)
    guest.join(proxy.port, timing=timing)
    proxy.is_silent = True
    spin(lambda: host.live_game.pause and guest.live_game.pause)
    assert not host.live_game.clock.is_running
    assert "is lost" in guest.live_game.prompt.text
    proxy.is_silent = False
    play(host, guest, Move(4, 4), Move(4, 0))
    proxy.close()


@pytest.mark.parametrize("by_continue", [True, False])
@pytest.mark.parametrize("restarts_host", [True, False])
def test_a_restarted_side_resumes_from_the_agreed_log(pair, restarts_host, by_continue):
    host, guest = pair()
    play(host, guest, Move(4, 4))
    port, restarted = host.live_game.referee.listener.port, host if restarts_host else guest
    guest.live_game.click(Move(4, 0))  # sent, and not yet confirmed
    path = restarted.live_game.document.path
    restarted.close()
    if by_continue:
        restarted.live_game = resume(
            restarted.services, path, LanTicket.beside(path, restarted.services.saves), QUICK
        )
    else:
        (restarted.host if restarts_host else restarted.join)(port)
    spin(lambda: host.live_game and len(guest.live_game.game.steps) == 2)
    play(host, guest, Move(0, 1), Move(1, 2))
    assert restarted.live_game.document.path == path
    assert len(agree(host, guest).steps) == 4


def failure(guest):
    return describe_failure(guest.failure[0], Address("there", 1))


def test_each_refusal_names_its_cause(side):
    host, guest, third = side(), side(), side()
    port = host.host()
    with pytest.raises(NetworkError, match="already in use"):
        side().host(port)
    guest.join(port)
    third.join(port)
    assert "two players" in failure(third)
    for _guess in range(5):
        third.join(port, "WRONG")
        assert "code is wrong" in failure(third)
    third.join(port)
    assert "Too many" in failure(third)
    future = RawPeer(port)
    future.say(b'{"type":"hello","protocol":2}\n')
    future.wait_until_dropped()
    assert "another version" in describe_failure(future.heard[-1], None)
    play(host, guest, Move(4, 4))
    host.close()
    third.join(port)
    assert "Nobody is hosting" in failure(third)


@pytest.mark.parametrize(
    "attack",
    [
        b"x" * 100_000,
        b"{nonsense\n",
        b"[" * 900 + b"\n",
        messages.encode(messages.Ping()) * 5000,
        messages.MoveRequest(1, 2, "1-1"),
        messages.MoveRequest(1, 2, "5-5"),
        messages.MoveRequest(1, 3, "5-1"),
        messages.MoveRequest(1, 2, "timeout"),
        messages.EventPlayed(1, 2, "5-1"),
        STATE,
    ],
    ids=range(10),
)
def test_a_bad_guest_is_dropped_and_changes_nothing(side, attack):
    host = side()
    peer = RawPeer(host.host())
    peer.say(HELLO)
    spin(lambda: host.live_game)
    host.live_game.click(Move(4, 4))
    peer.say(messages.OfferAnswer(1, "undo", True), messages.MoveRequest(0, 2, "5-1"), attack)
    # Seen from the host, and sooner than silence would drop it: a mute peer may miss a reset.
    spin(lambda: host.live_game.referee.line is None, seconds=QUICK.silence / 2)
    assert (host.live_game.game.events, host.live_game.pause) == ([Move(4, 4)], Pause.LINK_LOST)


def test_a_guest_cannot_move_out_of_turn_or_crowd_the_listener(side):
    host = side()
    port = host.host()
    idle = [RawPeer(port) for _each in range(25)]
    idle[0].wait_until_dropped()
    peer = RawPeer(port)
    peer.say(HELLO, messages.MoveRequest(0, 1, "5-5"))
    peer.wait_until_dropped()
    assert not host.live_game.game.steps


@pytest.mark.parametrize(
    "lie",
    [
        messages.EventPlayed(2, 2, "5-1"),
        messages.EventPlayed(2, 2, "timeout"),
        messages.EventPlayed(2, 5, "5-1"),
        structs.replace(STATE, events=[]),
        structs.replace(STATE, events=["1-1"]),
        structs.replace(STATE, game="other"),
        structs.replace(STATE, events=["5-5"], declared="1-0"),
        structs.replace(STATE, events=["5-5"], declared="1/2-1/2"),
        structs.replace(STATE, events=["5-5"], rules=["most-boards"]),
        b"x" * 300_000,
    ],
    ids=range(10),
)
def test_a_lying_host_changes_nothing(side, lie):
    server, guest, peers = listening(), side(), []

    def greet():
        peers.append(RawPeer(socket=server.nextPendingConnection()))
        peers[0].say(STATE, messages.EventPlayed(1, 1, "5-5"), lie)

    server.newConnection.connect(greet)
    guest.join(server.serverPort())
    spin(lambda: guest.live_game.pause)
    assert (guest.live_game.game.events, guest.live_game.game.outcome) == ([Move(4, 4)], None)
    assert "breaks the rules" in guest.live_game.prompt.text


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4
)
EXAMPLES = [
    HELLO,
    STATE,
    messages.Rejection("code"),
    messages.MoveRequest(1, 2, "5-5"),
    messages.OfferAnswer(1, "draw", True),
]


@settings(max_examples=400)
@given(st.sampled_from(EXAMPLES), st.integers(0, 20), JSON, st.binary())
def test_fuzzing_messages_gives_only_our_own_errors(message, place, value, junk):
    line = messages.encode(message)
    assert messages.decode(line) == message
    body = json.loads(line)
    body[list(body)[place % len(body)]] = value
    for attempt in (json.dumps(body).encode(), junk, line[:place] + junk + line[place:]):
        with contextlib.suppress(NetworkError):
            read = messages.decode(attempt)
            assert messages.decode(messages.encode(read)) == read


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


def test_the_sample_of_ticket_version_1_opens_whole():
    ticket = LanTicket.beside(DATA / "ticket-1.utn", SaveQueue())
    assert asdict(ticket).items() >= json.loads((DATA / "ticket-1.link").read_text()).items()


def test_a_ticket_from_before_a_field_was_added_still_loads():
    @dataclass(frozen=True, kw_only=True)
    class Later(LanTicket):
        relay: str = "none"

    assert Later.beside(DATA / "ticket-1.utn", SaveQueue()).relay == "none"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_ticket_is_for_its_owners_eyes_alone(pair):
    host, guest = pair()
    old = host.services.library.folder / "old.link"
    old.write_text("{}")
    old.chmod(0o644)
    host.services.library.indexer.catch_up()
    tickets = [old, *(each.live_game.document.path.with_suffix(".link") for each in (host, guest))]
    assert [path.stat().st_mode & 0o777 for path in tickets] == [0o600] * 3


def test_time_that_passed_unheard_goes_back_on_the_clock(pair, monkeypatch):
    host, guest = pair(turn_seconds=30)
    play(host, guest, Move(4, 4))
    host.time.advance(20, host.live_game.clock)
    monkeypatch.setattr(Connection, "silent_for", 7)
    host.live_game.referee.lose(None)
    assert host.live_game.clock.remaining == 17


@pytest.mark.parametrize(("silence", "rounds"), [(0.5, 30), (2, 20)])
def test_reconnecting_again_and_again_does_not_stop_the_clock(pair, monkeypatch, silence, rounds):
    host, guest = pair(turn_seconds=30)
    play(host, guest, Move(4, 4))
    for _round in range(rounds):
        assert host.live_game.game.events == [Move(4, 4)]
        with monkeypatch.context() as patch:
            patch.setattr(Connection, "silent_for", silence)
            host.time.advance(max(1, silence), host.live_game.clock)
            host.live_game.referee.lose(None)
        spin(lambda: host.live_game.referee.line)
    assert agree(host, guest).events == [Move(4, 4), TIMEOUT]


def test_undo_goes_back_to_the_askers_own_last_decision(pair):
    host, guest = pair()
    play(host, guest, Move(4, 4))
    assert PlayerAction.UNDO not in guest.live_game.allowed
    play(host, guest, Move(4, 0), Move(0, 8))
    guest.live_game.request(PlayerAction.UNDO)
    spin(lambda: host.live_game.prompt)
    assert host.live_game.prompt.text == "Bo asks to take back 2 moves."
    host.live_game.referee.answer(accept=True)
    assert agree(host, guest).events == [Move(4, 4)]


def test_two_undos_that_cross_take_back_what_both_asked_for(pair):
    host, guest = pair()
    play(host, guest, Move(4, 4), Move(4, 0), Move(0, 8))
    host.live_game.request(PlayerAction.UNDO)
    guest.live_game.request(PlayerAction.UNDO)
    spin(lambda: not (host.live_game.prompt or guest.live_game.prompt))
    assert agree(host, guest).events == [Move(4, 4), Move(4, 0)]


@pytest.mark.parametrize("leaver", [0, 1])
def test_the_friend_is_told_who_left(pair, leaver):
    sides = pair()
    stays = sides[1 - leaver].live_game
    sides[leaver].close()
    spin(lambda: stays.pause)
    stays.referee.lose(None)  # as when a call to a host who has left fails
    assert stays.prompt.text.startswith(f"{['Ann', 'Bo'][leaver]} has left.")


def test_an_address_that_cannot_be_reached_points_to_online_play():
    for cause in (None, QTcpSocket.SocketError.NetworkError):
        assert "play online" in describe_failure(cause, Address("192.0.2.1", 1))


def test_the_code_alone_joins_the_only_game_listed(side, qapp, monkeypatch):
    host, lobby, tables = side(), Workspace(side().services, qapp).lobby, []
    monkeypatch.setattr(discovery.Browser, "start", lambda _browser: None)
    lobby.started.connect(tables.append)
    lobby.search()
    lobby.found = [discovery.FoundGame("Ann", Address("127.0.0.1", host.host()))]
    lobby.call("", CODE)
    spin(lambda: tables or lobby.problem)
    lobby.stop()
    assert lobby.problem is None
    tables[0].close()


def test_searching_again_and_again_leaves_nothing_behind(side, qapp, monkeypatch):
    monkeypatch.setattr(discovery, "Zeroconf", contextlib.nullcontext)
    monkeypatch.setattr(discovery, "ServiceBrowser", lambda *_arguments, **_options: None)
    lobby = Workspace(side().services, qapp).lobby
    for _visit in range(5):
        lobby.search()
    assert qapp.findChildren(discovery.Browser)
    lobby.stop()
    spin(lambda: not qapp.findChildren(discovery.Browser))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere loopback is a single address")
def test_wrong_codes_from_many_addresses_are_limited_together(side):
    port, refusals = side().host(), []
    for guess in range(21):
        socket = QTcpSocket(QApplication.instance())
        assert socket.bind(QHostAddress(f"127.0.0.{2 + guess // 3}"))
        peer = RawPeer(port, socket)
        peer.say(structs.replace(HELLO, code="WRONG" if guess < 20 else CODE))
        spin(lambda peer=peer: peer.heard)
        refusals.append(peer.heard[0])
    assert refusals == [messages.Rejection("code")] * 20 + [messages.Rejection("too-many-tries")]
