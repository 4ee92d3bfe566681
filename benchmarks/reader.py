"""Whether reading takes time in proportion to the text, in each form and for text in none."""

import itertools
import random
import time
from collections.abc import Callable

from many_games import random_game

from uttt_qt.rules import Move, Record
from uttt_qt.rules.notation.reader import read_games

GAMES, RUNS = 100, 3
COMPASS = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"]


def row_and_column(move: Move) -> tuple[int, int]:
    return move.board // 3 * 3 + move.cell // 3, move.board % 3 * 3 + move.cell % 3


def each(write: Callable[[Move], str], separator: str = " ") -> Callable[[list[Move]], str]:
    return lambda moves: separator.join(map(write, moves))


def with_sides(moves: list[Move]) -> str:
    return "\n".join(f"{n};{'OX'[n % 2]};{move};0:03" for n, move in enumerate(moves, 1))


FORMS: dict[str, Callable[[list[Move]], str]] = {
    "board-cell": each(str),
    "with comments": each(lambda move: f"{move} {{a}}"),
    "table": with_sides,
    "compass": each(lambda move: f"{COMPASS[move.board]}/{COMPASS[move.cell]}", ", "),
    "letters": each(lambda move: "abcdefghi"[move.board] + "abcdefghi"[move.cell]),
    "digit pairs": each(lambda move: f"{move.board + 1}{move.cell + 1}"),
    "two digits": each(lambda move: "{} {}".format(*row_and_column(move)), "\n"),
    "cell numbers": each(lambda move: str(9 * move.board + move.cell)),
    "share link": lambda moves: "https://example.org/?moves=" + each(str, "+")(moves),
}
NO_GAMES = [
    "{a}",
    "5 5 5 ",
    "5-5 ",
    "(",
    "a",
    "a title\n",
    "4 4\n",
    "[",
    '[X "a"]\n',
    "1. ",
    "; a",
    "- ",
]


def timed(text: str) -> tuple[float, int]:
    """The processor time, and the number of games that were read."""
    started = time.process_time()
    found = read_games(text.encode())
    # Text that is no game is timed until its refusal.
    read = sum(1 for _ in itertools.takewhile(lambda f: isinstance(f.record, Record), found))
    return time.process_time() - started, read


def compare(name: str, short: str, long: str) -> None:
    """The two take turns, for about as long each, because the machine's speed varies."""
    runs = [(sum(timed(short)[0] for _ in range(10)) / 10, *timed(long)) for _run in range(RUNS)]
    first, second, read = map(sum, zip(*runs, strict=True))
    first, second, read = first / RUNS, second / RUNS, read // RUNS
    print(
        f"{name:16} {len(long) / 1e6:.2f} MB, {read:4} games in {second:5.2f} s, "
        f"{second / first:4.1f} times as long as a tenth of it",
        flush=True,
    )


if __name__ == "__main__":
    seeded = random.Random(0)
    games = [[e for e in random_game(seeded).events if isinstance(e, Move)] for _ in range(GAMES)]
    for form, write_game in FORMS.items():
        texts = [f"Game {n}\n{write_game(moves)}\n\n" for n, moves in enumerate(games, 1)]
        compare(form, "".join(texts), "".join(texts) * 10)
    for piece in NO_GAMES:
        tenth = piece * (100_000 // len(piece))
        compare(repr(piece), tenth, tenth * 10)
