"""`5-3`, the game file's own, in other layouts."""

from uttt_qt.rules.notation.form import MoveForm

FORM = MoveForm(move="[0-9] ?- ?[0-9]", doubtful=r"\b[0-9]-|-[0-9]\b")
