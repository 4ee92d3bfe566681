"""The option that adds another engine, once it has answered as one."""

from collections.abc import Callable

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.storage.outside_engine import EngineProgram
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.file_dialog import file_dialog
from uttt_qt.ui.kit.status import Sign, StatusLine
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, name_for_readers, row


class EngineOption(QWidget):
    def __init__(self, services: Services, play: Callable[[], object]) -> None:
        super().__init__()
        self._services, self._store = services, services.engines
        self._trial = JobSlot(services.engine, self._show_failure)
        self.path, self.arguments, self.status = QLineEdit(), QLineEdit(), StatusLine()
        self.browse_button = Button(lambda: _("Choose…"), self._browse, "", "open")
        self.add_button = Button(lambda: _("Use this engine"), self._try_out, "", "add")
        self.remove_button = Button(lambda: _("Remove"), self._remove, "", "delete")
        self.play_button = Button(lambda: _("Play against it"), play, "", "start")
        about = Label(
            lambda: _(
                "Any program that speaks UGI can play against you, or analyse for you. "
                "It runs with your rights, so choose only one that you trust."
            ),
            "muted",
            scale=0.92,
        )
        titles = (lambda: _("Program"), lambda: _("Arguments, if it needs any"))
        for field, title in zip((self.path, self.arguments), titles, strict=True):
            field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            name_for_readers(field, title)
            field.returnPressed.connect(self._try_out)
        self.setLayout(
            column(
                about,
                Label(titles[0], bold=True),
                row(self.path, self.browse_button, grow=self.path),
                Label(titles[1], bold=True),
                self.arguments,
                ButtonRow([self.add_button, self.remove_button, self.play_button], fills=False),
                self.status,
                STRETCH,
                spacing=6,
            )
        )
        follow_appearance(self, self._show_chosen)

    def _show_chosen(self) -> None:
        program = self._store.chosen
        self.path.setText(program.path if program else "")
        self.arguments.setText(program.arguments if program else "")
        for button in (self.remove_button, self.play_button):
            button.setEnabled(program is not None)
        ready = _("{name} is ready. Analysis offers it too.", name=program.name) if program else ""
        self.status.show_status(ready, Sign.DONE)

    def _browse(self) -> None:
        dialog = file_dialog(self, self._services.settings.values.last_folder, [])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.path.setText(QDir.toNativeSeparators(name)))
        dialog.open()

    def _try_out(self) -> None:
        # Windows puts quotes round a path that is copied.
        program = EngineProgram(self.path.text().strip().strip('"'), self.arguments.text().strip())
        outside = self._services.outside_engine
        self.status.show_status(_("Starting the engine…"), Sign.WAITING)
        self._trial.start(
            lambda _engine, stop, _report: outside.try_out(program, stop), self._choose
        )

    def _remove(self) -> None:
        self._trial.cancel()
        self._choose(None)

    def _choose(self, program: EngineProgram | None) -> None:
        self._store.choose(program)
        self._show_chosen()

    def _show_failure(self, error: Exception) -> None:
        said = _("This program cannot be used as an engine.")
        self.status.show_status(f"{said} {wording.cause(error)}", Sign.PROBLEM)
