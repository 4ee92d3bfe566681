import importlib
import os
import pkgutil

from effort import hurry_the_coach
from monkey import Monkey

from uttt_qt.engine.limits import Limits
from uttt_qt.session import coaching, lobby
from uttt_qt.ui import screens
from uttt_qt.ui.screens.screen import Screen

STEPS = int(os.environ.get("UTTT_MONKEY_STEPS", "400"))
SEED = int(os.environ.get("UTTT_MONKEY_SEED", "1"))


def screens_under(kind):
    return [it for each in kind.__subclasses__() for it in screens_under(each) or [each]]


def test_the_screen_equals_the_disk_or_says_that_it_does_not(make_app, disk, home, monkeypatch):
    hurry_the_coach(monkeypatch, 150)
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(nodes=300))
    # Whatever it presses, it hosts and calls on the loopback address alone.
    host = lobby.Lobby.host
    monkeypatch.setattr(lobby.Lobby, "host", lambda self, *_any: host(self, "127.0.0.1", 0, None))
    monkeypatch.setattr(lobby, "parse_address", lambda _typed: lobby.Address("127.0.0.1", 9))
    monkey = Monkey(make_app, disk, home, SEED)
    for _step in range(STEPS):
        monkey.step()
    print(dict(monkey.seen), len(monkey.files), "files")
    assert monkey.seen["sign"]
    assert monkey.seen["GameScreen"]
    assert monkey.files
    if STEPS >= 10_000:
        for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
            importlib.import_module(module.name)
        assert monkey.seen.keys() >= {each.__name__ for each in screens_under(Screen)}
