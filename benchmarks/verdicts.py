"""Whether the review's verdicts can be trusted, on fresh games between middle levels.

python benchmarks/verdicts.py memory|blames|accuracy|time [--games N] [--seed N]
"""

import argparse
import random
import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator

from uttt_qt.coach.review import accuracy, review_game
from uttt_qt.coach.verdicts import SOUND, Verdict
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import LADDER, Level, choose_move
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.scores import WIN, Score
from uttt_qt.engine.ugi import UgiServer
from uttt_qt.rules import Game, Mark, Move, Position, Record, format_record
from uttt_qt.rules.symmetry import SYMMETRIES
from uttt_qt.system.launcher import own_command

MIDDLE_LEVELS = LADDER[LADDER.index(Level.EASY) : LADDER.index(Level.LEVEL_10) + 1]
# The reference's searches of the best move and of the played one, each from an empty memory.
BEST, PLAYED = (Limits(nodes=nodes, after_proof=0) for nodes in (6_000_000, 4_000_000))
HARMLESS, CLEAR_ERROR = 0.03, 0.12


def play(engine: Engine, rng: random.Random, x: Level | None, o: Level | None) -> Game:
    """A side without a level moves at random."""
    game = Game()
    while not game.outcome:
        position = game.position
        if level := x if position.turn is Mark.X else o:
            game = game.play(choose_move(engine, position, level, rng).best.move)
        else:
            game = game.play(rng.choice(position.legal_moves))
    return game


def middle_games(count: int, seed: int) -> Iterator[Game]:
    engine, rng = Engine(), random.Random(seed)
    for _game in range(count):
        yield play(engine, rng, rng.choice(MIDDLE_LEVELS), rng.choice(MIDDLE_LEVELS))


def last_chance(*games: Game) -> float:
    """Over UGI, of the last of these positions, with no new game between them."""
    said: list[str] = []
    moves = (" ".join(map(str, game.events)) for game in games)
    UgiServer(said.append).run(
        line for each in moves for line in (f"position startpos moves {each}", "go nodes 500000")
    )
    kind, amount = re.findall(r"score (cp|mate) (-?\d+)", " ".join(said))[-1]
    return Score(int(amount) if kind == "cp" else WIN if int(amount) > 0 else -WIN).chance


def memory(games: int, seed: int) -> None:
    shifts = []
    for game in middle_games(games, seed):
        for count in range(4, len(game.steps) - 8, 8):
            early = game.truncated(count)
            later = map(game.truncated, range(len(game.steps) - 1, count, -6))
            shifts.append(abs(last_chance(early) - last_chance(*later, early)))
    mean = statistics.fmean(shifts)
    print(f"{len(shifts)} positions shift by {mean:.2%} on average, and {max(shifts):.2%} at most")


def reference(engine: Engine, position: Position, move: Move) -> tuple[Score, Score]:
    engine.forget()
    best = engine.search(position, BEST).best
    if best.move == move:
        return best.score, best.score
    engine.forget()
    return best.score, engine.search(position, PLAYED, moves=[move]).best.score


def tally(engine: Engine, position: Position, verdict: Verdict) -> Iterator[str]:
    """The turned board is searched only where it can change the count."""
    move, turn = verdict.played.move, SYMMETRIES[1]
    best, played = reference(engine, position, move)
    is_blamed = verdict.grade not in SOUND and not verdict.is_lost
    is_solved, losses = best.proven and played.proven, [best.chance - played.chance]
    if not is_solved and (losses[0] >= CLEAR_ERROR or (is_blamed and losses[0] < HARMLESS)):
        turned = reference(engine, turn.position(position), turn.move(move))
        losses.append(turned[0].chance - turned[1].chance)
    found = {
        "blames": is_blamed,
        "false": is_blamed and max(losses) < HARMLESS,
        "errors": min(losses) >= CLEAR_ERROR,
        "missed": min(losses) >= CLEAR_ERROR and verdict.grade in SOUND,
        "moves": True,
    }
    for name in (name for name, holds in found.items() if holds):
        yield from (name, f"solved {name}")[: 1 + is_solved]


def blames(games: int, seed: int) -> None:
    engine, counts = Engine(), Counter()
    for game in middle_games(games, seed):
        for finding in list(review_game(engine, game)):
            position = game.position_after(finding.index)
            if finding.verdict and len(position.legal_moves) > 1:
                counts.update(tally(engine, position, finding.verdict))
        for kind in ("", "solved "):
            of = {name: counts[kind + name] for name in ("moves", "false", "blames", "missed")}
            print(
                f"{of['moves']} {kind}moves: {of['false']} of {of['blames']} blames are false, "
                f"{of['missed']} of {counts[kind + 'errors']} clear errors are missed",
                flush=True,
            )


def accuracies(games: int, seed: int) -> None:
    """Each plays itself, so a game gives two figures."""
    engine, rng = Engine(), random.Random(seed)
    for level in (None, *LADDER[::2]):
        shares = []
        for _game in range(games):
            findings = list(review_game(engine, play(engine, rng, level, level)))
            shares += [share for mark in Mark if (share := accuracy(findings, mark)) is not None]
        error = statistics.stdev(shares) / len(shares) ** 0.5
        name = level.value if level else "random"
        print(f"{name}: {statistics.fmean(shares):.1%}, standard error {error:.1%}", flush=True)


def times(games: int, seed: int) -> None:
    """`uttt review` from launch to exit, on games of 48 to 52 moves."""
    seconds: list[float] = []
    for game in middle_games(100 * games, seed):
        if 48 <= len(game.steps) <= 52:
            text, started = format_record(Record(game)).encode(), time.perf_counter()
            subprocess.run(own_command("review", "-"), input=text, capture_output=True, check=True)
            seconds.append(time.perf_counter() - started)
        if len(seconds) == games:
            break
    print(f"Median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    measures: dict[str, Callable[[int, int], None]] = {
        "memory": memory,
        "blames": blames,
        "accuracy": accuracies,
        "time": times,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    measures[args.measure](args.games, args.seed)
