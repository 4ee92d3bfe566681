"""Shows how far a chore has come, and lets the player stop it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from uttt_qt.i18n import _
from uttt_qt.session.sliced_task import Chore
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, row

_STEPS = 1000


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, chore: Chore) -> None:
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
        chore.progressed.connect(self._show_share)
        chore.finished.connect(self.accept)
        self.rejected.connect(chore.stop)

    def _show_share(self, share: float) -> None:
        self.bar.setValue(round(share * _STEPS))
