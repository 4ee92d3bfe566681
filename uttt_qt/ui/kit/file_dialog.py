"""A file dialog. Where the system has none, Qt's own is fitted to the theme and the language."""

from PySide6.QtCore import QFileInfo, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from uttt_qt import i18n
from uttt_qt.i18n import _
from uttt_qt.ui.kit.appearance import theme
from uttt_qt.ui.kit.icons import still_icon

# Qt's arrows are black in every theme.
_ARROWS = {"backButton": "back", "forwardButton": "forward", "toParentButton": "up"}


def file_dialog(window: QWidget, last_folder: str, filters: list[str]) -> QFileDialog:
    places = QStandardPaths.StandardLocation
    usual = map(QStandardPaths.writableLocation, (places.DocumentsLocation, places.HomeLocation))
    folder = next((each for each in (last_folder, *usual) if QFileInfo(each).isDir()), "")
    dialog = QFileDialog(window, directory=folder)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Among words that run right to left, a list of patterns comes out scrambled.
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails, i18n.is_right_to_left())
    dialog.setNameFilters(filters)
    # Qt's catalogs lack these in some languages.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("File type:"))
    for name, icon in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(still_icon(icon, theme().text))
    return dialog
