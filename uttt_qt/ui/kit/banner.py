"""A tinted card beside the board: a title, a sentence and some buttons, each optional."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from uttt_qt.ui.kit.speech import announce
from uttt_qt.ui.kit.widgets import Button, Label, column, row, set_kind

Choice = tuple[str, Callable[[], object]]
_MOST_CHOICES = 2


class Banner(QFrame):
    """What appears in it is also said by a screen reader."""

    def __init__(self) -> None:
        super().__init__()
        self.title = Label(scale=1.15, bold=True)
        self.text = Label()
        self._choices: Sequence[Choice] = ()
        self.buttons = [self._button(index) for index in range(_MOST_CHOICES)]
        self._button_row = row(*self.buttons)
        layout = column(self.title, self.text, self._button_row, spacing=6)
        layout.setContentsMargins(12, 10, 12, 10)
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
        for index, button in enumerate(self.buttons):
            button.setText(choices[index][0] if index < len(choices) else "")
            button.setVisible(index < len(choices))
        self.setVisible(bool(title or text or choices))
        if is_new:
            announce(self, f"{title} {text}".strip())
