"""Reads what a player opens, pastes or drops, and asks where it could mean two things."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from uttt_qt.i18n import _
from uttt_qt.rules import Record, parse_record
from uttt_qt.rules.notation.reader import holds_several_games
from uttt_qt.rules.notation.readings import AmbiguousError, Reading
from uttt_qt.ui.kit.controls import Choices
from uttt_qt.ui.kit.question import ask
from uttt_qt.ui.kit.widgets import Label, column, holder

_MOVES_SHOWN = 8


def read_offered(
    window: QWidget,
    data: str | bytes,
    use_one: Callable[[Record], object],
    use_many: Callable[[str | bytes], object],
) -> None:
    """Raises a RecordError if there is nothing to be done with it."""
    if holds_several_games(data):
        use_many(data)
        return
    try:
        record = parse_record(data)
    except AmbiguousError as error:
        _ask_which(window, list(error.readings), use_one)
    else:
        use_one(record)


def _ask_which(window: QWidget, readings: list[Reading], use: Callable[[Record], object]) -> None:
    choices, opening = Choices(lambda: _("How to read it")), Label(kind="muted")

    def show_opening(place: int) -> None:
        moves = " ".join(map(str, readings[place].record.game.events[:_MOVES_SHOWN]))
        opening.setText(_("It then begins: {moves}", moves=moves))

    choices.show_choices([reading.label() for reading in readings], 0)
    choices.setMinimumWidth(1)
    choices.currentIndexChanged.connect(show_opening)
    show_opening(0)
    ask(
        window,
        _("These moves can be read in more than one way."),
        "",
        [(_("Open"), lambda: use(readings[choices.currentIndex()].record)), (_("Back"), None)],
        extra=holder(column(choices, opening)),
    )
    choices.setFocus()
