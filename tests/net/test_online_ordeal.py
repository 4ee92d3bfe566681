import os
from collections import Counter

from ordeal import DyingDisk, Ordeal

GAMES = int(os.environ.get("UTTT_ONLINE_GAMES", "2"))
HARMS = {
    *("app killed", "kill between writes", "relay killed", "cache wiped", "HTTP 429"),
    *("crossing offers", "undo", "pasted", "third holder", "mirrored"),
    *("doubled", "reordered", "replayed", "altered", "altered inside", "oversized", "junk"),
}


def test_games_survive_whatever_happens_to_apps_relay_and_messages(
    qapp, relay, tmp_path, monkeypatch
):
    disk, seen = DyingDisk(monkeypatch), Counter()
    relay.usual_options = ("--message-size-limit", "64k")
    for seed in range(GAMES):
        relay.start()
        ordeal = Ordeal(seed, tmp_path / str(seed), relay, disk)
        try:
            hosts, guests = ordeal.run()
        finally:
            ordeal.close()
        assert (len(hosts), len(guests)) == (2, 2), seed
        assert set(hosts) == set(guests), seed
        assert any(game.outcome for game in hosts), seed
        for shown in ordeal.shown:
            for game in shown.values():
                assert any(kept.events[: len(game.steps)] == game.events for kept in hosts), seed
        seen += ordeal.seen
        seen["events"] += sum(len(game.steps) for game in hosts)
    print(dict(seen))
    # Timing decides some of what a seed meets, so only a long run must have met it all.
    assert len(HARMS - seen.keys()) <= (0 if GAMES >= 20 else 6)
