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
from uttt_qt.session.transfers import TransferReport


def _run(steps_of: Callable[[Services, TransferReport], Steps]) -> TransferReport:
    _app = QCoreApplication.instance() or QCoreApplication([])
    services, report = Services(), TransferReport()
    try:
        for _share in steps_of(services, report):
            pass
    finally:
        for notice in services.saves.notices:
            print(f"uttt: {notice()}", file=sys.stderr)
        services.close()
    return report


def backup(target: Path) -> None:
    if target.exists() and not (
        target.is_file() and (is_backup(target) or not target.stat().st_size)
    ):
        raise UtttError(f"{target} is already there, and is not a backup. Choose another name.")
    report = _run(lambda services, report: back_up(services, target, report))
    print(f"Backed up to {target}. Games: {report.done}")


def restore(source: Path) -> None:
    report = _run(lambda services, report: restore_steps(services, source, report))
    print(f"Restored {source}. Games added: {report.done}. Already here: {report.skipped}")
