"""Questions and warnings, which call back rather than block. Their dialog is loaded when needed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QWidget

from uttt_qt.i18n import _

if TYPE_CHECKING:
    from uttt_qt.ui.kit.question import Question

# A button's words, which say what it does, and the doing.
Answer = tuple[str, Callable[[], object] | None]


def ask(
    parent: QWidget | None,
    title: str,
    text: str,
    answers: Sequence[Answer],
    *,
    icon: str = "help",
    extra: QWidget | None = None,
) -> Question:
    """The first answer stands out. The last is safe: Escape gives it, and an alert favours it."""
    from uttt_qt.ui.kit.question import Question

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
) -> None:
    never_again = QCheckBox(_("Don’t ask again")) if on_never_again else None

    def agree() -> None:
        if on_never_again and never_again and never_again.isChecked():
            on_never_again()
        yes[1]()

    ask(parent, question, text, [(yes[0], agree), (no, None)], extra=never_again)
