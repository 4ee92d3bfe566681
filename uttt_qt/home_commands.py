"""`uttt import`, `explore`, `backup`, `restore` and `players`. They need no display."""

import argparse
import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from tqdm import tqdm

from uttt_qt.errors import PlayerError, UtttError, excerpt
from uttt_qt.play.services import Services
from uttt_qt.players.people import Player
from uttt_qt.players.ratings import is_provisional
from uttt_qt.rules import Game, Mark, Position, Rules, parse_event
from uttt_qt.session import importing
from uttt_qt.session.backup import back_up, is_backup
from uttt_qt.session.progress import progress_of
from uttt_qt.session.restore import restore as restore_steps
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import TransferReport
from uttt_qt.storage.explorer import Sides


@contextlib.contextmanager
def _home() -> Iterator[Services]:
    _app = QCoreApplication.instance() or QCoreApplication([])
    services = Services()
    try:
        yield services
    finally:
        for notice in services.saves.notices:
            print(f"uttt: {notice()}", file=sys.stderr)
        services.close()


def _run(steps_of: Callable[[Services, TransferReport], Steps]) -> TransferReport:
    report = TransferReport()
    with (
        _home() as services,
        tqdm(total=1, bar_format="{l_bar}{bar}", disable=None, leave=False) as bar,
    ):
        for share in steps_of(services, report):
            if share is None:
                services.library.indexer.catch_up()
            else:
                bar.update(share - bar.n)
    return report


def import_games(args: argparse.Namespace) -> None:
    for path in args.paths:
        if not path.exists():
            raise UtttError(f"There is no file or folder {path}. Nothing was imported.")
    report = _run(lambda services, it: importing.import_games(services.library, args.paths, it))
    for line in report.details:
        print(f"uttt: {line}", file=sys.stderr)
    if not (report.done or report.skipped):
        raise UtttError("No game could be read.")
    print(report.counts.replace(" ·", "."))


def explore(args: argparse.Namespace) -> None:
    game = Game(Position(rules=Rules.named(args.rules)))
    for word in " ".join(args.moves).split():
        try:
            game = game.play(parse_event(word))
        except UtttError as error:
            raise UtttError(f"{excerpt(word)}: {error}") from error
    if args.side and args.player is None:
        raise UtttError("--side needs --player.")
    with _home() as services:
        services.library.indexer.catch_up()
        sides = Sides(
            _ids_of(services, args.player), (Mark(args.side),) if args.side else tuple(Mark)
        )
        found = services.library.index.explorer.explore(game.position, sides)
    moves = [{"move": str(move), **results._asdict()} for move, results in found.moves.items()]
    if args.json:
        print(json.dumps({"games": found.games, "moves": moves}))
        return
    print(f"Games that reached this position: {found.games}")
    rows = [("Move", "Games", "X wins", "Draws", "O wins")] * bool(moves)
    for row in (*rows, *(each.values() for each in moves)):
        print("{:<5}{:>8}{:>8}{:>8}{:>8}".format(*row))


def _ids_of(services: Services, name: str | None) -> tuple[str, ...]:
    if name is None:
        return ()
    player = services.players.people.named(name)
    ids = services.players.ids_of(player.id if player else name.casefold())
    if not (player or services.library.index.has_games_of(ids)):
        raise PlayerError(f"Nobody called {excerpt(name)} has a game here.")
    return ids


def backup(args: argparse.Namespace) -> None:
    target = Path(args.file)
    if target.exists() and not (
        target.is_file() and (is_backup(target) or not target.stat().st_size)
    ):
        raise UtttError(f"{target} is already there, and is not a backup. Choose another name.")
    report = _run(lambda services, report: back_up(services, target, report))
    print(f"Backed up to {target}. Games: {report.done}")


def restore(args: argparse.Namespace) -> None:
    source = Path(args.file)
    report = _run(lambda services, report: restore_steps(services, source, report))
    print(f"Restored {source}. Games added: {report.done}. Already here: {report.skipped}")


def players(args: argparse.Namespace) -> None:
    with _home() as services:
        services.library.indexer.catch_up()
        everyone = services.roster.everyone()
        if args.change:
            _change_player(services, args)
            return
        rows = [_describe(services, player) for player in everyone]
    if args.json:
        print(json.dumps(rows))
        return
    for row in rows:
        rating = f"{row['rating']}{'?' if row['provisional'] else ''}"
        facts = f"rating {rating}, games {row['games']}, puzzles {row['puzzles']}"
        print(f"{row['name']}: {facts}{', hidden' if row['hidden'] else ''}")
    if not rows:
        print("Nobody has played here yet.")


def _describe(services: Services, player: Player) -> dict[str, object]:
    return {
        "name": player.name,
        "rating": round(services.history.rating(player.id).value),
        "games": progress_of(services, player.id).games,
        "puzzles": services.practice.solved_count(player.id),
        "provisional": is_provisional(services.history.results(player.id)),
        "hidden": player.is_hidden,
    }


def _change_player(services: Services, args: argparse.Namespace) -> None:
    store = services.players

    def named(name: str) -> Player:
        if player := store.people.named(name):
            return player
        raise PlayerError(f"There is no player called {excerpt(name)}. `uttt players` lists them.")

    player = named(args.player)
    if args.change == "rename":
        store.rename(player, args.other)
    else:
        store.merge(player, named(args.other))
    services.saves.raise_if_unsaved(store.path)
    print(f"{player.name} is now {named(args.other).name}.")
