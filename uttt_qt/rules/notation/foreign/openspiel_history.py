"""OpenSpiel's `4, 4, 0`: cells from 0, after the board where the choice of board is free."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from uttt_qt.errors import IllegalMoveError
from uttt_qt.i18n import _
from uttt_qt.rules.notation.scanner import TextLine
from uttt_qt.rules.notation.tokens import Located
from uttt_qt.rules.position import Position
from uttt_qt.rules.terms import Move

# Too long to be a row of a table, or the rest of the line before it.
WHOLE_LINE = re.compile(r"\[?[0-8](?:, ?[0-8]){7,}+\]?")
# Numbers that stand in pairs are no history.
_LIST = re.compile(r"[\[(] ?[0-8](?:,? ?[0-8]\b)++,? ?[\])],?|[0-8](, ?| )[0-8](?:\1[0-8])*+,?")


def label() -> str:
    return _("OpenSpiel’s history: cells from 0, and before a free move its board")


def is_history(lines: Sequence[TextLine]) -> bool:
    """Spaces alone may as well stand between pairs, so they do not run over several lines."""
    text = " ".join(line.text for line in lines)
    return bool(_LIST.fullmatch(text)) and not (is_spaced(lines) and lines[1:])


def is_spaced(lines: Sequence[TextLine]) -> bool:
    return any(" " in line.text for line in lines) and all(
        re.fullmatch("[0-8 ]+", line.text) for line in lines
    )


def moves_in(lines: Sequence[TextLine], position: Position) -> Iterator[Located]:
    """As the game file writes them, up to and with the first that is illegal."""
    numbers = (
        (line.line, int(digit)) for line in lines for digit in re.findall("[0-8]", line.text)
    )
    with contextlib.suppress(IllegalMoveError, StopIteration):
        for line, number in numbers:
            if position.required is None and not position.outcome:
                move = Move(number, next(numbers)[1])
            else:
                move = Move(position.required or 0, number)
            yield Located(line, str(move))
            position = position.play(move)
