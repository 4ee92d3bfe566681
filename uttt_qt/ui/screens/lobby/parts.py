"""What the lobby's cards have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit

from uttt_qt.i18n import Words
from uttt_qt.ui.kit.art import Badge
from uttt_qt.ui.kit.widgets import Label, column, em, name_for_readers, row, set_kind


class Card(QFrame):
    def fill(self, layout: QLayout) -> None:
        set_kind(self, "card")
        layout.setContentsMargins(16, 12, 16, 13)
        self.setLayout(layout)


def heading(icon: str, colour: str, title: Words, about: Label) -> QLayout:
    words = column(Label(title, scale=1.14, bold=True), about, spacing=0)
    layout = row(Badge(icon, colour, em(2.2)), words, spacing=12)
    layout.setStretch(1, 1)
    return layout


def code_label(scale: float) -> Label:
    """Something to read out or copy, which runs left to right in every language."""
    label = Label(scale=scale, bold=True, centred=True)
    label.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def code_field(name: Words, on_return: Callable[[], object]) -> QLineEdit:
    field = QLineEdit()
    name_for_readers(field, name)
    field.returnPressed.connect(on_return)
    return field
