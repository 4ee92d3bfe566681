import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from online_rig import Player, agree
from programs import Networks
from samples import SUPPORT


@pytest.fixture
def launch(tmp_path):
    """Starts whole programs, each with the home of its name. Unless told, a robot plays."""
    with ExitStack() as stack:

        def start(name, *words, prefix=(), program=None, **environment):
            environment = {**os.environ, "UTTT_HOME": str(tmp_path / name), **environment}
            program = program or (sys.executable, SUPPORT / "player_process.py")
            process = stack.enter_context(
                subprocess.Popen(
                    [*prefix, *program, *words], stdout=subprocess.PIPE, text=True, env=environment
                )
            )
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def networks():
    made = Networks()
    yield made
    made.delete()


@pytest.fixture
def player(make_player, relay):
    return make_player


@pytest.fixture
def make_player(qapp, tmp_path, _hasty):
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
        guest.accept(host.invite())
        agree(host, guest)
        return host, guest

    return connect
