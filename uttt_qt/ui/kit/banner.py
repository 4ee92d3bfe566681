"""A tinted card beside the board: a title, a sentence and some buttons, each optional."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Label, column, em, row, set_kind

# A button's words, what it does, and optionally its icon.
Choice = tuple[str, Callable[[], object]] | tuple[str, Callable[[], object], str]
_MOST_CHOICES = 3


class Banner(QFrame):
    """What appears in it is also said by a screen reader."""

    def __init__(self, is_wide: bool = False) -> None:
        super().__init__()
        self.title = Label(scale=1.1, bold=True)
        self.text = Label()
        self._choices: Sequence[Choice] = ()
        self.buttons = [self._button(index) for index in range(_MOST_CHOICES)]
        self._button_row = ButtonRow(self.buttons)
        layout = (row if is_wide else column)(self.title, self.text, self._button_row, spacing=6)
        layout.setStretchFactor(self.text, is_wide)
        layout.setContentsMargins(12, 9, 12, 10)
        if is_wide:
            # Even margins, since Qt does not mirror them.
            layout.setContentsMargins(4, 3, 4, 3)
            self.text.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(em(2.2) * is_wide)
        self.setLayout(layout)
        self.hide()

    def _button(self, index: int) -> Button:
        return Button(None, lambda: self._choices[index][1](), "" if index else "primary")

    def show_message(
        self, text: str, kind: str = "notice", title: str = "", choices: Sequence[Choice] = ()
    ) -> None:
        is_new = (title, text) != (self.title.text(), self.text.text())
        set_kind(self, kind)
        self.title.show_text(title)
        self.text.show_text(text)
        self._choices = choices
        for button, choice in zip(self.buttons, choices, strict=False):
            button.setText(choice[0])
            button.set_icon(choice[2] if len(choice) == 3 else "")
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(choices))
        self._button_row.arrange()
        self._button_row.setVisible(bool(choices))
        self.setVisible(bool(title or text or choices))
        if is_new:
            announce(self, f"{title} {text}".strip())
