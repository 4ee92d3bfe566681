"""What costs you games: a player's commonest kinds of mistake, each with Practise."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from uttt_qt.coach import words as coach_words
from uttt_qt.coach.reasons import Why
from uttt_qt.i18n import _, format_number
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.share_bar import ShareBar
from uttt_qt.ui.kit.widgets import Label, column, set_kind

_ROWS = 3


class MistakesCard(QFrame):
    practise_requested = Signal(object)  # Why

    def __init__(self) -> None:
        super().__init__()
        set_kind(self, "card")
        self._kinds: list[tuple[Why, int]] = []
        self.names = [Label() for _row in range(_ROWS)]
        self._bars = [ShareBar() for _row in range(_ROWS)]
        self.counts = [Label(bold=True, wrap=False) for _row in range(_ROWS)]
        self.buttons = [self._button(place) for place in range(_ROWS)]
        self._rows = list(zip(self.names, self._bars, self.counts, self.buttons, strict=True))
        self.empty = Label(
            lambda: _("Mistakes from your finished games will appear here."), "muted"
        )
        self.whose = Label(kind="muted", scale=0.86)
        title, grid = Label(lambda: _("What costs you games"), scale=1.1, bold=True), QGridLayout()
        grid.setHorizontalSpacing(12)
        for place, parts in enumerate(self._rows):
            for across, part in enumerate(parts):
                grid.addWidget(part, place, across)
        for across in (0, 1):
            grid.setColumnStretch(across, 1)
        self.setLayout(column(title, self.empty, grid, self.whose, margin=12))
        follow_appearance(self, self._refresh)

    def show_kinds(self, kinds: list[tuple[Why, int]], other: str) -> None:
        """`other` is their name, unless they are those of whoever is playing."""
        text = _("To practise these, choose or add {name} under Play.", name=other)
        self.whose.show_text(text if other and kinds else "")
        self._kinds = kinds[:_ROWS]
        for button in self.buttons:
            button.setEnabled(not other)
        self._refresh()

    def _button(self, place: int) -> Button:
        return Button(
            lambda: _("Practise"),
            lambda: self.practise_requested.emit(self._kinds[place][0]),
        )

    def _refresh(self) -> None:
        self.empty.setVisible(not self._kinds)
        for place, parts in enumerate(self._rows):
            for part in parts:
                part.setVisible(place < len(self._kinds))
        for (name, bar, count, button), (why, times) in zip(self._rows, self._kinds, strict=False):
            name.setText(coach_words.kind_name(why))
            count.setText(format_number(times))
            button.setAccessibleDescription(name.text())
            bar.show_shares(("o", times / self._kinds[0][1]))
