"""`E5`, as .ugn files have it: the board's letter, then the cell. Signs say what it closed."""

from uttt_qt.i18n import _
from uttt_qt.rules.notation.form import MoveForm, Spelling
from uttt_qt.rules.terms import Move

_SPELLING = Spelling(
    lambda text: Move("abcdefghi".index(text[0].lower()), int(text[1]) - 1),
    lambda: _("a letter for the board, and the number of the cell"),
)
# A few moves can be legal in .upgn's way too, which has these tags.
_UPGN_TAGS = {"Event", "X", "O"}
FORM = MoveForm(
    "[a-i][1-9][!/%#]*+",
    r"\b[a-i][1-9]\b",
    lambda headings: [] if _UPGN_TAGS.issubset(headings.split()) else [_SPELLING],
)
