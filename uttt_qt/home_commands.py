"""`uttt backup` and `uttt restore`. They need no display."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from uttt_qt.errors import UtttError
from uttt_qt.play.services import Services
from uttt_qt.session.backup import back_up, is_backup
from uttt_qt.session.restore import restore as restore_steps
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import Account
from uttt_qt.storage.practice import PracticeBook


def _run(steps_of: Callable[[Services, Account], Steps]) -> Account:
    _app = QCoreApplication.instance() or QCoreApplication([])
    services, account = Services(), Account()
    try:
        for _share in steps_of(services, account):
            pass
    finally:
        for notice in services.saves.notices:
            print(f"uttt: {notice()}", file=sys.stderr)
        services.close()
    return account


def backup(target: Path) -> None:
    if target.exists() and not (
        target.is_file() and (is_backup(target) or not target.stat().st_size)
    ):
        raise UtttError(f"{target} is already there, and is not a backup. Choose another name.")
    account = _run(lambda services, account: back_up(services, target, account))
    print(f"Backed up to {target}. Games: {account.done}")


def restore(source: Path) -> None:
    def steps(services: Services, account: Account) -> Steps:
        book = PracticeBook(services.library.folder.parent, services.saves)
        return restore_steps(services, book, source, account)

    account = _run(steps)
    print(f"Restored {source}. Games added: {account.done}. Already here: {account.skipped}")
