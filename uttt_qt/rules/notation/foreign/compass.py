"""`C/NE`: the board, then the cell, as points of the compass."""

from uttt_qt.rules.notation.form import MoveForm

FORM = MoveForm(move="(?:[ns][ew]?|[wce])/(?:[ns][ew]?|[wce])", doubtful=r"\w/\w")
