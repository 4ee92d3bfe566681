"""Work on many games at once, as the window shows it: a progress bar, then how it went."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _, ngettext
from uttt_qt.session import backup, restore, transfers
from uttt_qt.session.sliced_task import Chore, Steps
from uttt_qt.session.transfers import Account
from uttt_qt.session.workspace import Desk
from uttt_qt.ui.dialogs.files import FileDialogs
from uttt_qt.ui.dialogs.progress import ProgressDialog
from uttt_qt.ui.kit.prompts import ask
from uttt_qt.ui.kit.widgets import em


class Bulk:
    def __init__(self, window: QWidget, desk: Desk, files: FileDialogs) -> None:
        self._window, self._desk, self._files = window, desk, files
        self._library = desk.services.library

    def import_games(self, source: str | bytes) -> None:
        account = Account()

        def tell(chore: Chore) -> None:
            facts = [_("Added: {count}", count=account.done)]
            facts += [_("Already here: {count}", count=account.skipped)] * bool(account.skipped)
            facts += [_("Not readable: {count}", count=len(account.failures))] * bool(
                account.failures
            )
            is_whole = not (chore.error or chore.was_stopped)
            title = _("The import is finished.") if is_whole else _("The import was stopped.")
            self._report(title, " · ".join(facts), account, chore)

        steps = transfers.import_games(self._library, source, account)
        self._run(_("Importing games…"), steps, tell)

    def export(self, paths: Sequence[Path], then: Callable[[int], object]) -> None:
        grades = QCheckBox(_("Add the coach’s grades"))
        grades.setEnabled(self._desk.allows_study)
        title = ngettext("Export {count} game", "Export {count} games", len(paths))
        text = _("Notes and side lines are included. Grading takes a few seconds for each game.")

        def choose_file() -> None:
            self._files.ask_where_to_save(partial(self._export_to, paths, grades.isChecked(), then))

        answers = [(_("Choose a file…"), choose_file), (_("Back"), None)]
        ask(self._window, title, text, answers, icon="export", extra=grades).buttons[0].setFocus()

    def change(
        self,
        paths: Sequence[Path],
        change: Callable[[Path], Path],
        then: Callable[[list[Path]], object] | None = None,
    ) -> None:
        account = Account()

        def tell(chore: Chore) -> None:
            if then:
                then(account.changed)
            if account.failures:
                self._report(_("Not every game could be changed."), "", account, chore)

        self._run(
            _("Working…"), transfers.change_games(self._library, paths, change, account), tell
        )

    def back_up(self) -> None:
        self._files.ask_where_to_back_up(self.back_up_to)

    def restore(self) -> None:
        self._files.ask_for_backup(self._restore_from)

    def back_up_to(self, target: Path) -> None:
        services, account = self._desk.services, Account()

        def tell(chore: Chore) -> None:
            said = [str(target)]
            if chore.error:
                self._report(_("The file could not be saved."), str(target), account, chore)
            elif not chore.was_stopped:
                said.append(ngettext("{count} game", "{count} games", account.done))
                said.append(_("It holds the keys to your online games, so keep it to yourself."))
                if services.saves.error:
                    said.append(_("What is not saved yet is not in it."))
                self._report(_("The backup is finished."), "\n".join(said), account, chore)

        self._run(_("Backing up…"), backup.back_up(services, target, account), tell)

    def _restore_from(self, source: Path) -> None:
        account = Account()

        def tell(chore: Chore) -> None:
            facts = [_("Added: {count}", count=account.done)]
            facts += [_("Already here: {count}", count=account.skipped)] * bool(account.skipped)
            if isinstance(chore.error, backup.ArchiveError):
                self._report(_("Nothing was restored."), source.name, account, chore)
            elif chore.error or chore.was_stopped:
                title = _("Restoring was stopped. To go on, restore the same file again.")
                self._report(title, " · ".join(facts), account, chore)
            else:
                self._report(_("The backup is restored."), " · ".join(facts), account, chore)

        steps = restore.restore(self._desk.services, self._desk.practice_book, source, account)
        self._run(_("Restoring…"), steps, tell)

    def _export_to(
        self, paths: Sequence[Path], grades: bool, then: Callable[[int], object], target: Path
    ) -> None:
        account = Account()

        def tell(chore: Chore) -> None:
            if chore.error:
                self._report(_("The file could not be saved."), str(target), account, chore)
            elif account.failures and not chore.was_stopped:
                self._report(_("Not every game could be exported."), "", account, chore)
            elif not chore.was_stopped:
                then(len(paths))

        steps = transfers.export_games(self._desk.services, paths, target, grades, account)
        self._run(_("Exporting games…"), steps, tell)

    def _run(self, title: str, steps: Steps, then: Callable[[Chore], None]) -> None:
        """What is done at once gets no progress bar."""
        chore = Chore(steps, self._window)
        chore.work()
        if chore.is_over:
            then(chore)
            return
        dialog = ProgressDialog(self._window, title, chore)
        chore.finished.connect(lambda: then(chore))
        dialog.open()

    def _report(self, title: str, text: str, account: Account, chore: Chore) -> None:
        lines = [
            _("Game {number}: {cause}", number=which, cause=cause)
            if isinstance(which, int)
            else f"{which}: {cause}"
            for which, cause in account.failures
        ]
        details = None
        if lines := [*lines, *sorted(account.assumptions)]:
            details = QPlainTextEdit("\n".join(lines), readOnly=True, tabChangesFocus=True)
            details.setAccessibleName(title)
            details.setFixedHeight(em(8))
        said = "\n".join(filter(None, [text, wording.cause(chore.error) if chore.error else ""]))
        icon = "alert" if chore.error or account.failures else "check"
        ask(self._window, title, said, [(_("Close"), None)], icon=icon, extra=details)
