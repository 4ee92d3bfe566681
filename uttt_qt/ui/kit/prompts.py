"""Questions and warnings. They show plain text, and call back rather than block."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from uttt_qt.i18n import _


def _box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{title}\n\n{text}")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def warn(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = _box(parent, QMessageBox.Icon.Warning, title, text)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.open()
    return box


def confirm(
    parent: QWidget,
    question: str,
    text: str,
    yes: str,
    on_yes: Callable[[], object],
    on_never_again: Callable[[], object] | None = None,
) -> None:
    box = _box(parent, QMessageBox.Icon.Question, question, text)
    accept = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    never_again = QCheckBox(_("Don’t ask again"))
    if on_never_again:
        box.setCheckBox(never_again)

    def finish() -> None:
        if box.clickedButton() is accept:
            if on_never_again and never_again.isChecked():
                on_never_again()
            on_yes()

    box.finished.connect(finish)
    box.open()
