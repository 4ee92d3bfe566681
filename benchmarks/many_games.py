"""Time and memory to read one file of many games, and the longest single step."""

import itertools
import random
import time
import tracemalloc

from uttt_qt.rules import Game, Record, format_record
from uttt_qt.rules.notation.reader import read_games

COUNTS = (1_000, 10_000)
DIFFERENT_GAMES = 200


def random_game(rng: random.Random) -> Game:
    game = Game()
    while not game.outcome:
        game = game.play(rng.choice(game.position.legal_moves))
    return game


def measure(data: bytes, count: int) -> str:
    times = [time.process_time()]
    for found in read_games(data):
        assert isinstance(found.record, Record)
        times.append(time.process_time())
    assert len(times) == count + 1
    longest = max(after - before for before, after in itertools.pairwise(times))
    tracemalloc.start()
    for _found in read_games(data):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (
        f"{count} games, {len(data) / 1e6:.1f} MB: {times[-1] - times[0]:.1f} s, "
        f"longest step {longest * 1000:.0f} ms, peak {peak / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    seeded = random.Random(0)
    games = [random_game(seeded) for _game in range(DIFFERENT_GAMES)]
    for size in COUNTS:
        records = (Record(games[n % len(games)], {"X": "Ann", "O": f"Bo {n}"}) for n in range(size))
        print(measure("\n".join(map(format_record, records)).encode(), size), flush=True)
