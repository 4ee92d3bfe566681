"""OpenSpiel's `Local board 4: x(1,1)`, one to a line or in a Python list. All count from 0."""

import re
from collections.abc import Iterator

from uttt_qt.rules.notation.form import LineForm, NewStart
from uttt_qt.rules.notation.scanner import Piece, TextLine
from uttt_qt.rules.terms import Move

_ACTION = r"""(\[\ ?)? ['"]? (?:
    choose\ local\ board\ [0-8] | local\ board\ ([0-8]):\ ?([xo])\(([0-2]),\ ?([0-2])\)
) (?![0-9]) ['",\ \]]*+"""


def _unpack(found: re.Match[str], line: int) -> Iterator[Piece | NewStart]:
    opens_list, board, side, row, column = found.groups()
    if opens_list:
        yield NewStart()
    # To choose a board places no mark.
    if side:
        yield TextLine(line, f"{side.upper()} {Move(int(board), 3 * int(row) + int(column))}")


FORM = LineForm(re.compile(_ACTION, re.IGNORECASE | re.VERBOSE), _unpack)
