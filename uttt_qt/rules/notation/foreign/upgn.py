"""`E5`, as .upgn files have it: the column of the whole grid, then its row from the bottom."""

from uttt_qt.i18n import _
from uttt_qt.rules.notation.form import MoveForm, Spelling
from uttt_qt.rules.terms import move_at

_SPELLING = Spelling(
    lambda text: move_at(9 - int(text[1]), "abcdefghi".index(text[0].lower())),
    lambda: _("a letter for the column of the whole grid, and its row from the bottom"),
)
FORM = MoveForm(
    "[a-i][1-9]",
    r"\b[a-i][1-9]\b",
    lambda headings: [] if "PlayerX" in headings.split() else [_SPELLING],
)
