"""Moves as people lay them out: under titles, in lists and tables, beside sides and names."""

import functools
import re
from collections.abc import Sequence
from itertools import takewhile

from uttt_qt.rules.notation.form import MoveForm
from uttt_qt.rules.notation.movers import SIDES, Name, with_movers
from uttt_qt.rules.notation.moves import not_a_move
from uttt_qt.rules.notation.scanner import TextLine
from uttt_qt.rules.notation.titles import HEADING, RESULT, is_title
from uttt_qt.rules.notation.tokens import Located, Mover, fault, is_markup
from uttt_qt.rules.tree import MAX_NODES, too_many

_LABEL = r"^(?:[^\W\d]++ ){0,3}?(?:moves|züge|jugadas|mosse|coups|zetten|النقلات)(?: \w++)? ?:"
_MEASURE = r"\(?(?:[0-9]++(?::[0-9]{2})++|[0-9.]++(?:m?s|%)|[+-][0-9]++\.[0-9]++)\)?(?![^ |,;])"
_SEPARATOR = r"""[\s,;|"“”„«»'‘’\[\]<>→*`•·#:]++|-++>|[-=_+~.]++(?![^ |,;:])|\.{2,}"""
# Below the moves, there is no telling a remark on a turn from the turn itself.
_LAST_TURN = r"|[0-9]|time.?o|\bpass\b|\bskip"


def move_pattern(form: MoveForm) -> str:
    return rf"(?<![^\W_xo])(?<![0-9][-/=])(?:{form.move}|timeout)(?![\w/=]|-\w)"


@functools.cache
def _token_pattern(form: MoveForm, has_row_numbers: bool) -> re.Pattern[str]:
    kinds = {
        "row": r"^[| ]*+\"?[0-9]{1,5}\b(?!-)" if has_row_numbers else "(?!)",
        "passed": rf"{HEADING}|{_LABEL}|{_MEASURE}",
        "markup": rf"{RESULT}|[!?]++|\$[0-9]*+",
        "number": r"[0-9]{1,5}(?:\.++|:)(?![0-9](?![0-9-]))|(?<!\S)[0-9]{1,5}\)(?= *+\w)",
        "move": move_pattern(form),
        "side": rf"\([xo]\)|(?:{'|'.join(SIDES)})\b(?![-'’][^\W\d])|[xo](?=[0-9])",
        "bracket": "[()]",
        "skipped": rf"{_SEPARATOR}|(?<=[xo])[-=.@]",
        "count": r"[0-9]{1,5}(?![^ |,;\"])",
        "name": r"player ?[12]\b|[^\W\d_](?:[-'’.]?\w)*+\.?(?![^ |,;:\"(])",
        "other": r"[^ |,;]++",
    }
    return re.compile(
        "|".join(f"(?P<{kind}>{each})" for kind, each in kinds.items()), re.IGNORECASE
    )


def titles_in(text: Sequence[Located], form: MoveForm) -> list[Located]:
    lines = [piece for piece in text if isinstance(piece, TextLine)]
    above = list(takewhile(lambda line: is_title(line.text, form.doubtful), lines))
    rest = reversed(lines[len(above) :])
    return [*above, *takewhile(lambda line: is_title(line.text, form.doubtful + _LAST_TURN), rest)]


def read_layout(
    text: Sequence[Located], form: MoveForm, has_row_numbers: bool, passed_over: list[str]
) -> list[Located]:
    """The moves, with their movers, signs and comments. Text that is none of these raises."""
    tokens: list[Located] = []
    count = moves = counted_at = 0
    for piece in text:
        if not isinstance(piece, TextLine):
            tokens.append(piece)
            continue
        for found in _token_pattern(form, has_row_numbers).finditer(piece.text):
            kind, token = found.lastgroup, Located(piece.line, found[0])
            if kind in ("row", "count"):
                # A bare number must count the moves, or their pairs, from the start.
                number = int(token.text.strip('| "'))
                is_next = number == count + 1 or (number == count and not found.start())
                if not is_next or (moves and not count) or (count and moves == counted_at):
                    raise fault(token, not_a_move(token.text))
                count, counted_at, last_count = number, moves, token
            elif kind == "other":
                raise fault(token, not_a_move(token.text))
            elif kind == "passed":
                passed_over.append(token.text)
            elif kind == "side":
                tokens.append(Mover(piece.line, token.text.strip("()")))
            elif kind == "name":
                tokens.append(Name(*token))
            elif kind in ("move", "markup", "bracket"):
                moves += kind == "move"
                tokens.append(Located(piece.line, re.sub(" ?- ?", "-", token.text)))
                if kind != "move" and not is_markup(tokens[-1].text):
                    raise fault(token, not_a_move(token.text))
            if moves > MAX_NODES or len(tokens) > 4 * MAX_NODES:
                raise fault(token, too_many())
    if count and moves == counted_at:
        raise fault(last_count, not_a_move(last_count.text))
    return with_movers(tokens, passed_over)
