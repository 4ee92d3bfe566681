"""Shows how far a task has come, and lets the player stop it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from uttt_qt.i18n import _
from uttt_qt.session.sliced_task import SlicedTask
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, row

# Each step is painted, at the cost of the task.
_STEPS = 100


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, task: SlicedTask) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.bar = QProgressBar(maximum=_STEPS, value=0, textVisible=False)
        self.bar.setAccessibleName(title)
        self.stop_button = Button(lambda: _("Stop"), self.reject, "", "close")
        heading = Label(lambda: title, scale=1.2, bold=True)
        self.setLayout(
            column(heading, self.bar, row(STRETCH, self.stop_button), spacing=14, margin=20)
        )
        self.setMinimumWidth(em(22))
        task.progressed.connect(self._show_share)
        task.finished.connect(self.accept)
        self.rejected.connect(task.stop)

    def _show_share(self, share: float) -> None:
        self.bar.setValue(round(share * _STEPS))
