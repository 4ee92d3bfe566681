"""The `uttt lab` commands."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from uttt_qt.engine import book, calibration, network
from uttt_qt.engine.native import library
from uttt_qt.engine.network import load_weights, save_weights
from uttt_qt.engine.threads import MOST_THREADS
from uttt_qt.errors import UtttError
from uttt_qt.lab.bench import fingerprint, race
from uttt_qt.lab.book import Scope, Searches, make_book, write_book
from uttt_qt.lab.calibrate import fit, forecasts, write_table
from uttt_qt.lab.contestants import open_contestant
from uttt_qt.lab.early_puzzles import mine_early
from uttt_qt.lab.handicaps import measure, write_handicaps
from uttt_qt.lab.ladder import climb, write_ratings
from uttt_qt.lab.match import Entrant, play_match, random_openings
from uttt_qt.lab.puzzles import mine, write_puzzles
from uttt_qt.lab.samples import load_samples
from uttt_qt.lab.selfplay import Effort, self_play
from uttt_qt.lab.sprt import Sprt
from uttt_qt.lab.train import Plan, average, train
from uttt_qt.players.handicaps import SHIPPED as SHIPPED_HANDICAPS
from uttt_qt.players.level_ratings import SHIPPED as SHIPPED_LADDER
from uttt_qt.rules import Rules
from uttt_qt.rules.house_rules import DRAW_RULES
from uttt_qt.system.arguments import fraction, whole_number

_CONTESTANT = "a level, random, openspiel, openspiel:SIMULATIONS, or a UGI command line"
_POSITIVE = whole_number(1, 10**9)
_GAMES, _MOST_SPRT_GAMES = 100, 20_000
_MOST_ELO = 1000
_SEED = whole_number(0, 10**9)


def add_lab_commands(lab: argparse.ArgumentParser) -> None:
    commands = lab.add_subparsers(required=True, metavar="TOOL")

    play = commands.add_parser("selfplay", help="record the engine's games as training positions")
    play.add_argument("folder", type=Path, help="where to write; run again to resume")
    play.add_argument("--games", type=_POSITIVE, default=10_000)
    play.add_argument("--nodes", type=_POSITIVE, default=1000, help="least nodes for each move")
    play.add_argument("--future", type=fraction, default=0.7, help="the weight of what followed")
    play.add_argument("--impulsive", action="store_true", help="often play what looks best at once")
    play.add_argument("--network", help="a network file, or 'blank' (default: the shipped one)")
    play.add_argument("--seed", type=_SEED, default=0)
    play.set_defaults(run=_self_play)

    training = commands.add_parser("train", help="fit a network to self-play positions")
    training.add_argument("folders", type=Path, nargs="+")
    training.add_argument("--output", type=Path, required=True, help="run again to resume")
    training.add_argument("--start", type=Path, help="a network to go on from (default: random)")
    training.add_argument("--epochs", type=_POSITIVE, default=4)
    training.add_argument("--rate", type=fraction, default=0.002, help="the peak learning rate")
    training.add_argument("--seed", type=_SEED, default=0)
    training.set_defaults(run=_train)

    averaging = commands.add_parser("average", help="average networks trained from the same start")
    averaging.add_argument("networks", type=Path, nargs="+")
    averaging.add_argument("--output", type=Path, required=True)
    averaging.set_defaults(run=_average)

    match = commands.add_parser("match", help="play two engines against each other")
    match.add_argument("first", help=_CONTESTANT)
    match.add_argument("second", help="the same")
    match.add_argument(
        "--games",
        type=_POSITIVE,
        help=f"an even number (default: {_GAMES}, or with --sprt at most {_MOST_SPRT_GAMES})",
    )
    match.add_argument(
        "--sprt",
        type=int,
        nargs=2,
        metavar=("ELO0", "ELO1"),
        help="stop once it is clear which of the two the first one's lead is",
    )
    budget = match.add_mutually_exclusive_group()
    budget.add_argument("--movetime", type=_POSITIVE, metavar="MS", help="default: each one's own")
    budget.add_argument("--nodes", type=_POSITIVE)
    match.add_argument("--second-movetime", type=_POSITIVE, metavar="MS", help="for time odds")
    match.add_argument(
        "--threads", type=whole_number(1, MOST_THREADS), default=1, help="for the first engine"
    )
    match.add_argument("--rules", nargs="+", choices=list(DRAW_RULES), default=[])
    match.add_argument("--opening-moves", type=whole_number(0, 30), default=4, metavar="N")
    match.add_argument("--output", type=Path, help="a file to save the games in, as a collection")
    match.add_argument("--seed", type=_SEED, default=0)
    match.set_defaults(run=_match)

    ladder = commands.add_parser("ladder", help="measure the levels, and write their ratings")
    ladder.add_argument("--games", type=_POSITIVE, default=400, help="for each step")
    ladder.add_argument("--master-games", type=_POSITIVE, default=100)
    ladder.add_argument("--output", type=Path, help="default: the shipped ladder.tsv")
    ladder.add_argument("--seed", type=_SEED, default=0)
    ladder.set_defaults(run=_ladder)

    starts = commands.add_parser("handicaps", help="measure the head starts, and write their worth")
    starts.add_argument("--games", type=_POSITIVE, default=400, help="for each start and level")
    starts.add_argument("--output", type=Path, help="default: the shipped handicaps.tsv")
    starts.add_argument("--seed", type=_SEED, default=1)
    starts.set_defaults(run=_handicaps)

    calibrate = commands.add_parser("calibrate", help="fit the stated chances for a set of rules")
    calibrate.add_argument("--rules", nargs="+", choices=list(DRAW_RULES), default=[])
    calibrate.add_argument("--games", type=whole_number(20, 10**6), default=1500)
    calibrate.add_argument("--output", type=Path, help="default: the shipped chances.tsv")
    calibrate.add_argument("--seed", type=_SEED, default=1)
    calibrate.set_defaults(run=_calibrate)

    opening = commands.add_parser("book", help="search the opening book for one set of rules")
    opening.add_argument("folder", type=Path, help="for the searches; run again to resume")
    opening.add_argument("--rules", choices=["standard", "most-boards"], default="standard")
    opening.add_argument("--nodes", type=_POSITIVE, default=book.NODES, help="for each position")
    meaning = "the mirror images that share those nodes, and whose scores are averaged"
    opening.add_argument("--views", type=whole_number(1, 8), default=1, help=meaning)
    for option, plies, meaning in (
        ("--all-plies", book.ALL_PLIES, "every position up to here"),
        ("--sound-plies", book.SOUND_PLIES, "and the sound lines up to here"),
    ):
        opening.add_argument(option, type=whole_number(1, 20), default=plies, help=meaning)
    opening.add_argument("--threads", type=whole_number(1, MOST_THREADS), default=1)
    opening.add_argument("--output", type=Path, help="default: the shipped book")
    opening.set_defaults(run=_book)

    bench = commands.add_parser("bench", help="measure nodes a second, and a fixed node count")
    bench.add_argument("--depth", type=whole_number(1, 40), default=24)
    bench.add_argument("--against", nargs="+", default=[], metavar="COMMAND", help="UGI engines")
    bench.set_defaults(run=_bench)

    puzzles = commands.add_parser("puzzles", help="mine puzzles from the engine's games")
    puzzles.add_argument("output", type=Path, help="the file to write")
    puzzles.add_argument(
        "--early", action="store_true", help="from the opening and middle game, without proofs"
    )
    puzzles.add_argument("--count", type=whole_number(1, 100_000), default=1100)
    puzzles.add_argument("--seed", type=_SEED, default=0)
    puzzles.set_defaults(run=_puzzles)


def _self_play(args: argparse.Namespace) -> None:
    if args.network == "blank":
        weights = network.blank_weights()
    else:
        weights = network.load_weights(Path(args.network or network.SHIPPED))
    effort = Effort(args.nodes, args.future, args.impulsive)
    self_play(args.folder, weights, args.games, effort, args.seed)
    print(f"{args.games} games are in {args.folder}")


def _train(args: argparse.Namespace) -> None:
    start = load_weights(args.start) if args.start else None
    args.output.parent.mkdir(parents=True, exist_ok=True)
    train(load_samples(args.folders), args.output, Plan(args.epochs, args.rate, args.seed), start)


def _average(args: argparse.Namespace) -> None:
    weights = average([load_weights(path) for path in args.networks])
    args.output.parent.mkdir(parents=True, exist_ok=True)
    save_weights(weights, args.output)
    print(f"The average is in {args.output}")


def _match(args: argparse.Namespace) -> None:
    sprt = Sprt(*args.sprt) if args.sprt else None
    if sprt and not -_MOST_ELO <= sprt.worse < sprt.better <= _MOST_ELO:
        raise UtttError(f"--sprt takes the lower Elo first, and none beyond {_MOST_ELO}.")
    games = args.games or (_MOST_SPRT_GAMES if sprt else _GAMES)
    if games % 2:
        raise UtttError("--games must be even: each opening is played from both sides.")
    rules = Rules.named(args.rules)
    limit = f"movetime {args.movetime}" if args.movetime else ""
    limit = f"nodes {args.nodes}" if args.nodes else limit
    second_limit = f"movetime {args.second_movetime}" if args.second_movetime else limit
    with ExitStack() as stack:

        def enter(name: str, limit: str, seed: int, threads: int = 1) -> Entrant:
            contestant = stack.enter_context(closing(open_contestant(name, rules, seed, threads)))
            return Entrant(name, contestant, limit)

        first = enter(args.first, limit, 2 * args.seed, args.threads)
        second = enter(args.second, second_limit, 2 * args.seed + 1)
        openings = random_openings(rules, args.opening_moves, args.seed)
        saved = args.output and stack.enter_context(args.output.open("w", encoding="utf-8"))
        standing = play_match(first, second, openings, games, sprt, saved)
    print(f"{first.name} against {second.name}: {standing.describe()}")
    print(f"{len(standing.different_games)} different games of {len(standing.points)}")
    if sprt:
        print(sprt.describe(standing.pairs))
    print(first.describe(), second.describe(), sep="\n")


def _ladder(args: argparse.Namespace) -> None:
    if args.games % 2 or args.master_games % 2:
        raise UtttError("The numbers of games must be even: each level has X in half of them.")
    rungs = []
    for rung in climb(args.games, args.master_games, args.seed):
        print(f"{rung.standing.describe()}  {rung.entry.describe()}", flush=True)
        rungs.append(rung)
    write_ratings(rungs, args.output or SHIPPED_LADDER)
    print(f"The ratings are in {args.output or SHIPPED_LADDER}")


def _handicaps(args: argparse.Namespace) -> None:
    write_handicaps(measure(args.games, args.seed), args.output or SHIPPED_HANDICAPS)
    print(f"The head starts are in {args.output or SHIPPED_HANDICAPS}")


def _calibrate(args: argparse.Namespace) -> None:
    rules, output = Rules.named(args.rules), args.output or calibration.SHIPPED
    write_table(rules, fit(list(forecasts(rules, args.games, args.seed))), output)
    print(f"The chances are in {output}")


def _book(args: argparse.Namespace) -> None:
    rules = Rules.named([args.rules])
    args.folder.mkdir(parents=True, exist_ok=True)
    journal = args.folder / f"{args.rules}-{args.nodes}-{args.views}.tsv"
    searches = Searches(journal, args.nodes, args.views, args.threads)
    made = make_book(rules, Scope(args.all_plies, args.sound_plies), searches)
    write_book(made, output := args.output or book.book_path(rules))
    print(f"{len(made)} positions are in {output}")


def _bench(args: argparse.Namespace) -> None:
    nodes, seconds = fingerprint(args.depth)
    print(f"nodes {nodes}\nnodes/s {nodes / seconds:.0f}\nkernel {library.kernel().name}")
    for name, speed in race(["master", *args.against] if args.against else []):
        print(f"{name}: {speed:.0f} nodes/s")


def _puzzles(args: argparse.Namespace) -> None:
    write_puzzles(args.output, (mine_early if args.early else mine)(args.count, args.seed))
    print(f"{args.count} puzzles are in {args.output}")
