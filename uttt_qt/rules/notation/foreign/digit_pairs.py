"""`53`, read as `5-3` wherever that gives a legal game."""

from uttt_qt.i18n import _
from uttt_qt.rules.notation.form import MoveForm
from uttt_qt.rules.notation.titles import ANY_NUMBER


def warning() -> str:
    return _(
        "Moves such as 53 were read as board 5, cell 3, counting from the top left. "
        "Some sites count from the bottom."
    )


FORM = MoveForm(move="[1-9]{2}", doubtful=ANY_NUMBER)
