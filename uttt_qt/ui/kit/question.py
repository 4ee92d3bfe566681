"""Questions and warnings, which call back rather than block. What they show is plain text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from uttt_qt.i18n import _
from uttt_qt.ui.kit.art import Badge
from uttt_qt.ui.kit.buttons import Button, ButtonRow
from uttt_qt.ui.kit.page import Scroller
from uttt_qt.ui.kit.widgets import STRETCH, Label, column, em, fit_to_screen, row

# A button's words, which say what it does, and the doing.
Answer = tuple[str, Callable[[], object] | None]


class Question(QDialog):
    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        answers: Sequence[Answer],
        icon: str,
        extra: QWidget | None,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleDescription(text)
        self._chosen = answers[-1][1]
        self.title, self.text = Label(scale=1.2, bold=True), Label()
        self.title.setText(title)
        self.text.show_text(text)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        main = answers[-1] if icon == "alert" else answers[0]
        self.buttons = [self._button(answer, answer is main) for answer in answers]
        words = column(self.title, self.text, *([extra] if extra else []), STRETCH, spacing=8)
        badge = Badge(icon, "danger" if icon == "alert" else "x", em(2.4))
        top = row(column(badge, STRETCH), words, spacing=14, grow=words)
        buttons = ButtonRow(self.buttons[::-1], spacing=8)
        self.setLayout(column(Scroller(top), buttons, spacing=16, margin=20))
        width = max(em(25), sum(button.sizeHint().width() + 8 for button in self.buttons) + 40)
        width = max(
            width,
            extra.sizeHint().expandedTo(extra.minimumSize()).width() + em(2.4) + 64 if extra else 0,
        )
        buttons.resize(width - 40, 0)
        buttons.arrange()
        height = top.totalHeightForWidth(width - 50) + buttons.sizeHint().height() + 60
        fit_to_screen(self, width, height)
        # Enter gives the blue answer, also from a field or a check box.
        main_button = self.buttons[answers.index(main)]
        main_button.setDefault(True)
        main_button.setFocus()
        # `finished` comes once the dialog is gone, so that another can take its place.
        self.finished.connect(self._carry_out)

    def _button(self, answer: Answer, is_main: bool) -> Button:
        def choose() -> None:
            self._chosen = answer[1]
            self.accept()

        return Button(lambda: answer[0], choose, "primary" if is_main else "")

    def _carry_out(self) -> None:
        if self._chosen:
            self._chosen()


def ask(
    parent: QWidget | None,
    title: str,
    text: str,
    answers: Sequence[Answer],
    *,
    icon: str = "help",
    extra: QWidget | None = None,
) -> Question:
    """The first answer is the blue one, except in an alert. The last is safe: Escape gives it."""
    question = Question(parent, title, text, answers, icon, extra)
    question.open()
    return question


def warn(parent: QWidget | None, title: str, text: str) -> Question:
    return ask(parent, title, text, [(_("Close"), None)], icon="alert")


def confirm(
    parent: QWidget,
    question: str,
    text: str,
    yes: tuple[str, Callable[[], object]],
    no: str,
    on_never_again: Callable[[], object] | None = None,
    *,
    is_destructive: bool = False,
) -> None:
    never_again = QCheckBox(_("Don’t ask again")) if on_never_again else None

    def agree() -> None:
        if on_never_again and never_again and never_again.isChecked():
            on_never_again()
        yes[1]()

    icon = "alert" if is_destructive else "help"
    ask(parent, question, text, [(yes[0], agree), (no, None)], icon=icon, extra=never_again)
