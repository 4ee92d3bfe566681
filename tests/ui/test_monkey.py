import os

from effort import hurry_the_coach
from monkey import Monkey

from uttt_qt.engine.limits import Limits
from uttt_qt.session import coaching, lobby

STEPS = int(os.environ.get("UTTT_MONKEY_STEPS", "600"))
SEED = int(os.environ.get("UTTT_MONKEY_SEED", "1"))


def test_the_screen_equals_the_disk_or_says_that_it_does_not(make_app, disk, home, monkeypatch):
    hurry_the_coach(monkeypatch, 150)
    monkeypatch.setattr(coaching, "ANALYSIS_BUDGET", Limits(nodes=300))
    # Whatever it presses, it hosts on the loopback address alone.
    host = lobby.Lobby.host
    monkeypatch.setattr(lobby.Lobby, "host", lambda self, *_any: host(self, "127.0.0.1", 0, None))
    monkey = Monkey(make_app, disk, home, SEED)
    for _step in range(STEPS):
        monkey.step()
    print(dict(monkey.seen), len(monkey.files), "files")
    assert monkey.seen["sign"]
    assert monkey.seen["GameScreen"]
    assert monkey.files
