"""`uttt backup`, `uttt restore` and `uttt players`. They need no display."""

import argparse
import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from uttt_qt.errors import PlayerError, UtttError, excerpt
from uttt_qt.play.services import Services
from uttt_qt.players.people import Player
from uttt_qt.players.ratings import is_provisional
from uttt_qt.session.backup import back_up, is_backup
from uttt_qt.session.progress import progress_of
from uttt_qt.session.restore import restore as restore_steps
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import TransferReport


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
    with _home() as services:
        for _share in steps_of(services, report):
            pass
    return report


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
