"""The note on a move, and its sign."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from uttt_qt.coach.verdicts import Grade
from uttt_qt.coach.words import grade_name
from uttt_qt.i18n import _, left_to_right
from uttt_qt.rules.notation.tokens import SIGNS
from uttt_qt.ui.kit.appearance import follow_appearance
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.widgets import TextBox, em, name_for_readers

# Qt takes minutes to wrap one endless word.
_LONGEST_WRAPPED = 5000


class NoteBox(TextBox):
    """Enter ends the typing, and Shift+Enter begins a new line."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        name_for_readers(self, lambda: _("Your note on this move"))
        follow_appearance(self, lambda: self.setPlaceholderText(_("Your note")))

    def show_note(self, text: str) -> None:
        self.blockSignals(True)
        has_long_word = any(len(word) > _LONGEST_WRAPPED for word in text.split())
        wrap = self.LineWrapMode
        self.setLineWrapMode(wrap.NoWrap if has_long_word else wrap.WidgetWidth)
        self.setPlainText(text)
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.finished.emit()
        else:
            super().keyPressEvent(event)


def _sign_names() -> dict[str, str]:
    return {
        "–": _("No sign"),
        "!!": _("Brilliant move"),
        "!": grade_name(Grade.GOOD),
        "!?": _("Interesting move"),
        "?!": grade_name(Grade.INACCURACY),
        "?": grade_name(Grade.MISTAKE),
        "??": grade_name(Grade.BLUNDER),
    }


class SignPicker(Choices):
    """Its list names each sign. Closed, it shows the sign alone."""

    chosen = Signal(object)  # The sign's number in a game file, or None

    def __init__(self) -> None:
        super().__init__(lambda: _("Sign for this move"))
        self._signs = list(_sign_names())
        self.setFixedWidth(em(3.6))
        self.activated.connect(lambda place: self.chosen.emit(SIGNS.get(self._signs[place])))
        follow_appearance(self, self._name_signs)

    def show_signs(self, numbers: Collection[int]) -> None:
        places = (place for place, sign in enumerate(self._signs) if SIGNS.get(sign) in numbers)
        self.setCurrentIndex(next(places, 0))

    def closed_text(self) -> str:
        return left_to_right(self._signs[self.currentIndex()])

    def _name_signs(self) -> None:
        named = [f"{left_to_right(sign)}  {name}" for sign, name in _sign_names().items()]
        self.show_choices(named, max(0, self.currentIndex()))
        self.setToolTip(self.accessibleName())
