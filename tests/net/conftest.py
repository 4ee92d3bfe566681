import pytest
from online_rig import Player, agree


@pytest.fixture
def player(qapp, tmp_path, relay):
    players = []

    def make(home=None, **saved):
        players.append(Player(home or tmp_path / f"player-{len(players)}", **saved))
        return players[-1]

    yield make
    for each in players:
        each.kill()


@pytest.fixture
def friends(player):
    def connect(**saved):
        host, guest = player(player1="Annabel", **saved), player(player1="Bodhisattva")
        guest.lobby.accept(host.invite())
        agree(host, guest)
        return host, guest

    return connect
