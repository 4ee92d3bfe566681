"""`40`: the cells numbered from 0 to 80."""

from uttt_qt.i18n import _
from uttt_qt.rules.notation.form import MoveForm, Spelling
from uttt_qt.rules.notation.titles import ANY_NUMBER
from uttt_qt.rules.terms import Move, move_at

_SPELLINGS = (
    Spelling(
        lambda text: Move(*divmod(int(text), 9)),
        lambda: _("cells numbered from 0 to 80, board by board"),
    ),
    Spelling(
        lambda text: move_at(*divmod(int(text), 9)),
        lambda: _("cells numbered from 0 to 80, row by row"),
    ),
)
# Single digits alone are taken for halves of moves.
FORM = MoveForm("[0-9]{1,2}", ANY_NUMBER, lambda _titles: _SPELLINGS, needs=r"(?<![0-9])[0-9]{2}\b")
