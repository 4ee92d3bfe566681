"""What the coach says: one plain sentence for the board's picture, and the rest folded away."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout

from uttt_qt.coach.pictures import Picture
from uttt_qt.coach.plain import in_words
from uttt_qt.i18n import _
from uttt_qt.storage.settings import SettingsStore
from uttt_qt.ui.kit.banner import Banner, Choice
from uttt_qt.ui.kit.buttons import Button
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, holder, row, scaled_font, set_kind


class CoachCard(Banner):
    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings = settings
        self.text.setFont(scaled_font(1.06))
        self.aside = Label(kind="muted", scale=0.9, wrap=False)
        self.details, self.better = Label(scale=0.94), Label(kind="good", scale=0.94)
        self.details_button = Button(lambda: _("Details"), self._fold, "link")
        self.details_button.setCheckable(True)
        self._folded = holder(column(self.details, self.better, spacing=6))
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.removeWidget(self.title)
        layout.insertLayout(0, row(self.title, self.aside, grow=self.title))
        layout.addLayout(row(self.details_button, STRETCH))
        layout.addWidget(self._folded)
        self.explain()

    @property
    def shows_details(self) -> bool:
        return self.details_button.isVisibleTo(self) and self._settings.values.show_details

    def explain(
        self,
        text: str = "",
        picture: Picture | None = None,
        details: str = "",
        *,
        kind: str = "card",
        title: str = "",
        tone: str = "",
        choices: Sequence[Choice] = (),
        better: str = "",
        aside: str = "",
    ) -> None:
        """`tone` is the kind of label that the title is. `better` and `aside` are details too."""
        self.show_message(text, kind, title, choices)
        cells = in_words(picture) if picture else ""
        if cells != self.text.accessibleDescription():
            self.text.setAccessibleDescription(cells)
            announce(self, cells)
        set_kind(self.title, tone)
        self.details.show_text(details)
        self.better.show_text(better)
        self.details_button.setVisible(bool(details))
        self.details_button.setChecked(self.shows_details)
        self.details_button.set_icon("down" if self.shows_details else "forward")
        self._folded.setVisible(self.shows_details)
        self.aside.show_text(aside if self.shows_details else "")
        meaning = _("The mover’s expected score: the chance of a win, plus half that of a draw.")
        self.aside.setToolTip(meaning)
        self.aside.setAccessibleDescription(meaning)

    def _fold(self) -> None:
        self._settings.update(show_details=self.details_button.isChecked())
        if self.shows_details:
            announce(self, f"{self.details.text()} {self.better.text()}".strip())
