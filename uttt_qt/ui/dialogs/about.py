"""The About box, and the licences of the libraries that the app runs on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from uttt_qt import __version__, wording
from uttt_qt.i18n import _
from uttt_qt.system.licences import licence_text
from uttt_qt.ui.kit.art import Logo
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, fit_to_screen, name_for_readers, row


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("About"))
        self._logo, self.licences = Logo(em(3.5)), QTextBrowser()
        self.licences.hide()
        self.licences.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        name_for_readers(self.licences, lambda: _("Licences"))
        self.licences_button = Button(lambda: _("Licences"), self._show_licences, "", "games")
        self.setLayout(
            column(
                row(STRETCH, self._logo, STRETCH),
                Label(wording.app_name, scale=1.5, bold=True, centred=True),
                Label(lambda: _("Version {version}", version=__version__), "muted", centred=True),
                Label(
                    lambda: _(
                        "Made with Python, Qt, NumPy, Numba and Babel. The translations were "
                        "written by a language model."
                    ),
                    centred=True,
                ),
                self.licences,
                row(
                    self.licences_button,
                    STRETCH,
                    Button(lambda: _("Close"), self.accept, "primary", "check"),
                ),
                spacing=10,
                margin=18,
            )
        )
        self.setMinimumWidth(em(24))

    def _show_licences(self) -> None:
        self.licences.setPlainText(licence_text())
        self.licences.show()
        self._logo.hide()
        self.licences.setFocus()
        self.licences_button.hide()
        fit_to_screen(self, em(37), em(30))
