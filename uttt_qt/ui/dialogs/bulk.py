"""Work on many games at once, as the window shows it: a progress bar, then how it went."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _, ngettext
from uttt_qt.session import backup, importing, transfers
from uttt_qt.session.sliced_task import SlicedTask, Steps
from uttt_qt.session.transfers import TransferReport
from uttt_qt.session.workspace import Workspace
from uttt_qt.ui.dialogs.files import FileDialogs
from uttt_qt.ui.dialogs.progress import ProgressDialog
from uttt_qt.ui.kit.question import ask
from uttt_qt.ui.kit.widgets import TextBox, em


class BulkActions:
    def __init__(self, window: QWidget, workspace: Workspace, files: FileDialogs) -> None:
        self._window, self._workspace, self._files = window, workspace, files
        self._library = workspace.services.library

    def import_games(self, source: importing.Importable) -> None:
        report = TransferReport()

        def tell(task: SlicedTask) -> None:
            is_whole = not (task.error or task.was_stopped)
            title = _("The import is finished.") if is_whole else _("The import was stopped.")
            self._report(title, report.counts, report, task)

        steps = importing.import_games(self._library, source, report)
        self._run(_("Importing games…"), steps, tell)

    def export(self, paths: Sequence[Path], then: Callable[[int], object]) -> None:
        grades = QCheckBox(_("Add the coach’s grades"))
        grades.setEnabled(self._workspace.allows_study)
        title = ngettext("Export {count} game", "Export {count} games", len(paths))
        text = _("Notes and side lines are included. Grading takes a few seconds for each game.")

        def choose_file() -> None:
            self._files.ask_where_to_save(partial(self._export_to, paths, grades.isChecked(), then))

        answers = [(_("Choose a file…"), choose_file), (_("Back"), None)]
        ask(self._window, title, text, answers, icon="export", extra=grades)

    def change(
        self,
        paths: Sequence[Path],
        change: Callable[[Path], Path],
        then: Callable[[list[Path]], object] | None = None,
    ) -> None:
        report = TransferReport()

        def tell(task: SlicedTask) -> None:
            if then:
                then(report.changed)
            if report.failures:
                self._report(_("Not every game could be changed."), "", report, task)

        self._run(_("Working…"), transfers.change_games(self._library, paths, change, report), tell)

    def back_up(self) -> None:
        self._files.ask_where_to_back_up(self.back_up_to)

    def restore(self) -> None:
        self._files.ask_for_backup(self._restore_from)

    def back_up_to(self, target: Path) -> None:
        services, report = self._workspace.services, TransferReport()

        def tell(task: SlicedTask) -> None:
            said = [str(target)]
            if task.error:
                self._report(_("The file could not be saved."), str(target), report, task)
            elif not task.was_stopped:
                said.append(ngettext("{count} game", "{count} games", report.done))
                said.append(_("Your players, ratings, lessons, puzzles and options are in it too."))
                said.append(_("It holds the keys to your online games, so keep it to yourself."))
                if services.saves.error:
                    said.append(_("What is not saved yet is not in it."))
                self._report(_("The backup is finished."), "\n".join(said), report, task)

        self._run(_("Backing up…"), backup.back_up(services, target, report), tell)

    def _restore_from(self, source: Path) -> None:
        from uttt_qt.session import restore  # it loads the libraries of online play

        report = TransferReport()

        def tell(task: SlicedTask) -> None:
            if isinstance(task.error, backup.ArchiveError):
                self._report(_("Nothing was restored."), source.name, report, task)
            elif task.error or task.was_stopped:
                title = _("Restoring was stopped. To go on, restore the same file again.")
                self._report(title, report.counts, report, task)
            else:
                rest = _(
                    "Any players, ratings, lessons, puzzles and options that were missing are "
                    "here too."
                )
                games = " · ".join([_("Games"), report.counts])
                self._report(_("The backup is restored."), f"{games}\n{rest}", report, task)

        steps = restore.restore(self._workspace.services, source, report)
        self._run(_("Restoring…"), steps, tell)

    def _export_to(
        self, paths: Sequence[Path], grades: bool, then: Callable[[int], object], target: Path
    ) -> None:
        report = TransferReport()

        def tell(task: SlicedTask) -> None:
            if task.error:
                self._report(_("The file could not be saved."), str(target), report, task)
            elif report.failures and not task.was_stopped:
                self._report(_("Not every game could be exported."), "", report, task)
            elif not task.was_stopped:
                then(len(paths))

        steps = transfers.export_games(self._workspace.services, paths, target, grades, report)
        self._run(_("Exporting games…"), steps, tell)

    def _run(self, title: str, steps: Steps, then: Callable[[SlicedTask], None]) -> None:
        """What is done at once gets no progress bar."""
        task = SlicedTask(steps, self._window)
        task.work()
        if task.is_over:
            then(task)
            return
        dialog = ProgressDialog(self._window, title, task)
        task.finished.connect(lambda: then(task))
        dialog.open()

    def _report(self, title: str, text: str, report: TransferReport, task: SlicedTask) -> None:
        details = None
        if lines := report.details:
            details = TextBox("\n\n".join(lines))
            details.setReadOnly(True)
            details.setAccessibleName(title)
            details.setFixedHeight(em(12 if lines[2:] else 6))
            details.setMinimumWidth(em(26))
        said = "\n".join(filter(None, [text, wording.cause(task.error) if task.error else ""]))
        icon = "alert" if task.error or report.failures else "check"
        ask(self._window, title, said, [(_("Close"), None)], icon=icon, extra=details)
