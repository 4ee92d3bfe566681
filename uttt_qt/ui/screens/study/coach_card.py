"""What the coach says of a move: a verdict, the reason, and in green what was better."""

from PySide6.QtWidgets import QBoxLayout

from uttt_qt.i18n import _
from uttt_qt.ui.kit.banner import Banner
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, row, set_kind


class CoachCard(Banner):
    def __init__(self) -> None:
        super().__init__()
        self.aside = Label(kind="muted", scale=0.9, wrap=False)
        self.better = Label(kind="good")
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        self._layout = layout
        layout.removeWidget(self.title)
        head = row(self.title, self.aside, grow=self.title)
        layout.insertLayout(0, head)
        layout.insertWidget(2, self.better)

    def set_roomy(self, is_roomy: bool) -> None:
        """Where the end of the card may be out of sight, its buttons come before the reason."""
        self._layout.removeWidget(self._button_row)
        self._layout.insertWidget(-1 if is_roomy else 1, self._button_row)

    def show_details(self, tone: str = "", better: str = "", aside: str = "") -> None:
        """`tone` is the kind of label that the title is."""
        is_new = better != self.better.text()
        set_kind(self.title, tone)
        self.aside.show_text(aside)
        meaning = _("The mover’s expected score: the chance of a win, plus half that of a draw.")
        self.aside.setToolTip(meaning)
        self.aside.setAccessibleDescription(meaning)
        self.better.show_text(better)
        if is_new:
            announce(self, better)
