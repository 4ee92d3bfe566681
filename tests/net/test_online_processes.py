"""Online play between whole programs, in homes that can reach nothing but the relay."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest
from programs import games_of
from samples import SUPPORT

from uttt_qt.net.protocol.invitation import parse_invitation
from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.protocol.state import PeerState
from uttt_qt.rules import Mark, read_record

HUB = "10.77.0.1"
# Set UTTT_FROZEN to the `uttt` of a frozen build, to play that instead of the source.
FROZEN = os.environ.get("UTTT_FROZEN")
PROGRAM = [FROZEN] if FROZEN else [sys.executable, "-m", "uttt_qt"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def protocol_in(home):
    for link in home.glob("games/*.link"):
        try:
            state = PeerState.decode(link.read_bytes())
        except FileNotFoundError:
            return None
        return PeerProtocol(state) if state.is_paired else None
    return None


def test_two_windows_pair_and_play_a_game_and_a_rematch_over_https(
    networks, make_relay, launch, tmp_path
):
    hub, hosts_home, guests_home = networks.star(HUB)
    relay = make_relay(host=HUB, is_secure=True, prefix=hub)
    trust = {"SSL_CERT_FILE": str(relay.certificate)}
    (tmp_path / "host").mkdir()
    (tmp_path / "host" / "settings.json").write_text(json.dumps({"starter": "player2"}))
    host = launch("host", "host", "--online", "--relay", relay.address, prefix=hosts_home, **trust)
    invitation = host.stdout.readline().removesuffix("\n")
    assert str(parse_invitation(invitation)) == invitation
    host.kill()
    host.wait()
    typed = invitation.lower().split("-")
    guest = launch("guest", "join", *typed, prefix=guests_home, DIE_AFTER="9", **trust)
    host = launch("host", "play", "--resume", prefix=hosts_home, **trust)
    assert guest.wait() == 9
    assert protocol_in(tmp_path / "host").mark is Mark.X
    guest = launch("guest", "play", "--resume", prefix=guests_home, **trust)
    games = games_of(guest)
    assert games == games_of(host)
    assert [game.outcome is not None for game in games] == [True, True]


def test_the_systems_proxy_is_used_and_no_route_is_no_connection(networks, make_relay, launch):
    hub, home, _other = networks.star(HUB)
    relay = make_relay(host=HUB, prefix=hub)
    program = (sys.executable, SUPPORT / "inviting_process.py")
    # ntfy answers a request meant for a proxy as its own, so it can stand for both.
    beyond_reach = "http://10.77.9.9"
    proxies = {"TROUBLE OFFLINE": "", "TROUBLE PROXY": f"http://{HUB}:9", "POSTED": relay.address}
    for expected, proxy in proxies.items():
        inviter = launch(
            expected, beyond_reach, prefix=home, program=program, http_proxy=proxy, no_proxy=""
        )
        assert inviter.stdout.read().strip() == expected


def test_two_windows_play_into_a_rematch_by_real_keys(networks, make_relay, launch, tmp_path):
    """Each window has a display of its own, and is played with real key presses."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    hub, *prefixes = networks.star(HUB)
    relay = make_relay(host=HUB, is_secure=True, prefix=hub)
    screen = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x760x24")
    servers = [launch("display", program=screen) for _each in prefixes]
    displays = [f":{server.stdout.readline().strip()}" for server in servers]
    homes, rng = [tmp_path / "0", tmp_path / "1"], random.Random(0)

    def open_window(side, *words):
        # In mounts of the window's own, the test certificate is all that the system trusts.
        script = 'mount --bind "$0" /etc/ssl/certs && exec "$@"'
        trusting = ("unshare", "--mount", "sh", "-c", script, relay.certificate.parent)
        where = {"DISPLAY": displays[side], "QT_QPA_PLATFORM": "xcb", "SSL_CERT_FILE": ""}
        prefix = (*prefixes[side], *trusting)
        return launch(str(side), *words, prefix=prefix, program=PROGRAM, **where)

    def press(side, *keys):
        window = [
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            "Tic-Tac-Toe",
            "windowfocus",
            "--sync",
        ]
        for words in (window, ["key", *keys]):
            subprocess.run(
                ["xdotool", *words], env={**os.environ, "DISPLAY": displays[side]}, check=True
            )

    def agreed(is_later=lambda _game: True):
        def both():
            first, second = map(protocol_in, homes)
            is_agreed = first and second and first.game == second.game and is_later(first.game)
            return (first.game, int(second.is_to_move)) if is_agreed else None

        return wait_for(both)

    def move(game, mover):
        chosen = rng.choice(game.position.legal_moves)
        press(mover, *str(chosen).split("-")[game.position.required is not None :])
        return agreed(lambda later: later == game.play(chosen))

    try:
        host = open_window(0, "host", "--online", "--relay", relay.address)
        open_window(1, "join", host.stdout.readline().strip())
        game, mover = agreed()
        time.sleep(2)  # for the boards to have come up
        while not game.outcome:
            game, mover = move(game, mover)
        for side in (0, 1):
            press(side, "ctrl+r")
        rematch, mover = agreed(lambda later: not later.steps)
        time.sleep(1)
        rematch, mover = move(*move(rematch, mover))
        for home in homes:
            wait_for(
                lambda home=home: (
                    {read_record(p).game for p in home.glob("games/*.utn")} == {game, rematch}
                )
            )
            assert not (home / "logs" / "errors.log").exists()
    finally:
        for server in servers:
            server.terminate()
            server.wait()
