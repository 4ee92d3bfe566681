import os
from collections import Counter
from contextlib import closing
from functools import partial

import pytest
from ordeal import DyingDisk, LanOrdeal, RelayOrdeal

FIRST, GAMES = (int(os.environ.get(f"UTTT_ONLINE_{n}", v)) for n, v in (("SEED", 0), ("GAMES", 1)))
HARMS = {
    *("app killed", "kill between writes", "home restored", "copy taken"),
    *("crossing offers", "undo", "pasted", "third holder", "mirrored"),
    *("doubled", "reordered", "replayed", "altered", "altered inside", "oversized", "junk"),
}
OWN_HARMS = {"relay": {"relay killed", "cache wiped", "HTTP 429"}, "tcp": {"line cut", "held up"}}


@pytest.mark.usefixtures("qapp", "_hasty")
@pytest.mark.parametrize("transport", OWN_HARMS)
def test_games_survive_whatever_happens_to_apps_homes_and_messages(
    transport, request, tmp_path, monkeypatch
):
    disk, seen, make = DyingDisk(monkeypatch), Counter(), LanOrdeal
    if transport == "relay":
        make = partial(RelayOrdeal, relay=request.getfixturevalue("relay"))
    for seed in range(FIRST, FIRST + GAMES):
        with closing(make(seed, tmp_path / str(seed), disk)) as ordeal:
            hosts, guests = ordeal.play_into_a_rematch()
            assert (len(hosts), len(guests)) == (2, 2), seed
            assert set(hosts) == set(guests), seed
            assert any(game.outcome for game in hosts), seed
            for game in (game for shown in ordeal.shown for game in shown.values()):
                assert any(kept.events[: len(game.steps)] == game.events for kept in hosts), seed
            hosts, guests = ordeal.play_on_with_restored_homes()
            assert hosts == guests, seed
        seen += ordeal.seen
    print(dict(seen))
    # Timing decides some of what a seed meets, so only a long run must have met it all.
    assert len((HARMS | OWN_HARMS[transport]) - seen.keys()) <= (0 if GAMES >= 20 else 8)
