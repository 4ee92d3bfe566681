"""Network play between whole programs."""

import json

import pytest
from programs import games_of

from uttt_qt.rules import TIMEOUT


def test_a_timed_game_and_a_rematch_with_a_crash_between_two_processes(launch, tmp_path):
    (tmp_path / "host").mkdir()
    (tmp_path / "host" / "settings.json").write_text(
        json.dumps({"turn_seconds": 3, "penalty": "drink"})
    )
    host = launch("host", "host", "--address", "127.0.0.1", "--port", "0", "--code", "abc")
    joining = ("join", f"127.0.0.1:{host.stdout.readline().strip()}", "--code", "ABC")
    assert launch("guest", *joining, DIE_AFTER="9").wait() == 9
    guest = launch("guest", "play", "--resume")
    games = games_of(guest)
    assert games == games_of(host)
    assert [game.outcome is not None for game in games] == [True, True]
    assert TIMEOUT in games[0].events


@pytest.fixture
def two_networks(networks):
    names = networks.add(), networks.add()
    networks.join(*names, subnet=0)
    return [networks.prefix(name) for name in names]


def test_a_game_is_discovered_between_two_network_namespaces(two_networks, launch):
    host = launch("host", "host", "--code", "abc", prefix=two_networks[0])
    port = host.stdout.readline().strip()
    guest = launch("guest", "discover", "abc", prefix=two_networks[1])
    assert guest.stdout.readline().strip() == f"10.77.0.1:{port}"
    assert games_of(guest) == games_of(host)


def test_joining_through_the_window(make_app, home, monkeypatch):
    host = make_app(player1="<i>Ann</i>")
    host.navigator.show_host("127.0.0.1", 0, None)
    address, code = host.screen.nearby.addresses_shown.text(), host.screen.nearby.code_shown.text()
    monkeypatch.setenv("UTTT_HOME", str(home / "guest"))
    guest = make_app()
    guest.press(guest.screen.friend)
    lobby = guest.screen.nearby
    guest.press(lobby.find_button)
    for typed, said in (("what?", "not an address"), (address, "code is wrong")):
        lobby.address.setText(typed)
        lobby.code.setText("0")
        guest.press(lobby.join_button)
        guest.wait(lambda said=said: said in lobby.status.text.text())
    lobby.code.setText(code.lower())
    guest.press(lobby.join_button)
    guest.wait(guest.screen.terms.isVisible)
    assert host.live_game is None
    guest.press(guest.screen.terms.accept_button)
    guest.wait(lambda: guest.live_game)
    assert guest.screen.heading.text() == "<i>Ann</i> to move: any open board"
    host.click("5-5")
    guest.wait_for_turn()
    assert not any(a.isEnabled() for a in (guest.menu.hint, guest.menu.analyse, guest.menu.review))
    guest.menu.library.trigger()
    guest.press(guest.screen.review_button)
    assert "off until the game with your friend ends" in guest.answer("Close")
    guest.navigator.show_game()
    guest.window.close()
    assert "left waiting" in guest.answer("Keep playing")
    guest.menu.resign.trigger()
    guest.answer("Resign")
    host.wait(lambda: host.game.outcome)
    host.menu.rematch.trigger()
    host.menu.review.trigger()
    assert host.screen is host.window.study_routes.study
    guest.wait(lambda: guest.live_game.prompt)
    guest.press(guest.screen.status.buttons[0])
    host.wait(lambda: not host.game.outcome)
    assert host.screen is host.navigator.game
    guest.wait(lambda: not guest.game.outcome)
    for _twice in range(2):
        guest.menu.new_game.trigger()
    guest.answer("Leave the game")
    host.wait(lambda: "has it open too" in host.screen.delivery.why.text())
    assert guest.workspace.lobby.listener is guest.workspace.lobby.invited is None
