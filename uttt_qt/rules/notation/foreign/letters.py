"""`ec`, as ultimattt writes it: the board, then the cell. `Ed` is a name."""

from uttt_qt.rules.notation.form import MoveForm

FORM = MoveForm(
    move="(?-i:[a-i]{2}|[A-I]{2})",
    doubtful=r"\b[a-i]{2}\b|^\W*+(?![xo]\b)\w{1,2}(?:\W++\w{1,2})*+\W*$",
)
