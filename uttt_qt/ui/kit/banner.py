"""A tinted card beside the board: a title, a sentence and some buttons, each optional."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, column, em, row, set_kind

# A button's words, what it does, and optionally its icon.
Choice = tuple[str, Callable[[], object]] | tuple[str, Callable[[], object], str]


class ChoiceButtons(list[Button]):
    """The first is the main one. They stay from one message to the next, and so keep the focus."""

    def __init__(self, most: int) -> None:
        self._choices: Sequence[Choice] = ()
        for place in range(most):
            self.append(Button(None, partial(self._choose, place), "" if place else "primary"))

    def show_choices(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        for button, choice in zip(self, choices, strict=False):
            button.setText(choice[0])
            button.set_icon(choice[2] if len(choice) == 3 else "")
        for place, button in enumerate(self):
            button.setVisible(place < len(choices))

    def _choose(self, place: int) -> None:
        self._choices[place][1]()


class Banner(QFrame):
    """What appears in it is also said by a screen reader."""

    def __init__(self, is_wide: bool = False) -> None:
        super().__init__()
        self.title, self.text, self.buttons = Label(scale=1.1, bold=True), Label(), ChoiceButtons(3)
        self._button_row, self._is_wide = ButtonRow(self.buttons), is_wide
        parts = (self.title, self.text, self._button_row)
        if is_wide:
            # Even margins, since Qt does not mirror them.
            self.setLayout(row(*parts, spacing=6, margin=(4, 3, 4, 3), grow=self.text))
            self.text.setContentsMargins(8, 0, 8, 0)
        else:
            self.setLayout(column(*parts, spacing=6, margin=(12, 9, 12, 10)))
        self.setMinimumHeight(em(2.2) * is_wide)
        self.hide()

    def show_message(
        self,
        text: str,
        kind: str = "notice",
        title: str = "",
        choices: Sequence[Choice] = (),
        leads: bool | None = None,
    ) -> None:
        """Unless it `leads`, no button of it is the main one. A wide one usually does not."""
        leads = not self._is_wide if leads is None else leads
        self.buttons[0].set_kind("primary" if leads else "")
        is_new = (title, text) != (self.title.text(), self.text.text())
        set_kind(self, kind)
        self.title.show_text(title)
        self.text.show_text(text)
        self.buttons.show_choices(choices)
        self._button_row.arrange()
        self._button_row.setVisible(bool(choices))
        self.setVisible(bool(title or text or choices))
        if is_new:
            announce(self, f"{title} {text}".strip())
