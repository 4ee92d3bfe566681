"""Splits the text of a game file into tags and tokens, each with its line number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from uttt_qt.errors import RecordError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.notation import is_event, looks_like_position
from uttt_qt.rules.text import plain

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_LINE_END = re.compile(r"\r\n|\r|\n|\u2028|\u2029")
_QUOTES = "\"'“”„«»‘’‚"
# Straight quotes come first, so that typographic ones inside a value stay as they were typed.
_PIECE = rf"""
      \[ \s*+ (?P<name>\w++) [\s,]*+
         (?: "(?P<value>(?:[^"\\]|\\.)*+)" | [{_QUOTES}](?P<loose>[^\[\]]*)[{_QUOTES}] ) \s*+ \]
    | (?P<bracket>\[ (?= [^\[\]]*[{_QUOTES}] ) .* | ^\s*+\[.*)
    | \{{ [^}}]*+ (?P<comment_end>\}})?
    | (?P<words>\[++[^\[{{]*+ | [^\[{{]++)
"""
_MOVE_NUMBER = re.compile(r"^(?:[0-9]+[.)]+|\.+)")
_MOVE_SHAPE = re.compile(r"[0-9]{1,2}-[0-9]{1,2}")


class Located(NamedTuple):
    line: int
    text: str


@dataclass
class Scan:
    tags: list[tuple[str, Located]] = field(default_factory=list)
    tokens: list[Located] = field(default_factory=list)


def fault(place: Located, cause: object) -> RecordError:
    return RecordError(
        _(
            "Line {line}, at “{token}”: {cause}",
            line=place.line,
            token=excerpt(place.text),
            cause=cause,
        )
    )


def scan(text: str) -> Scan:
    found = Scan()
    preamble: list[Located] = []
    for piece in _pieces(text):
        if not isinstance(piece, Located):
            found.tags.append(piece)
        elif not found.tokens and looks_like_position(piece.text):
            found.tags.append(("Position", piece))
        else:
            tokens = [Located(piece.line, token) for token in _tokens(piece.text)]
            is_title = not (found.tags or found.tokens) and _is_title(piece.text)
            (preamble if is_title else found.tokens).extend(tokens)
    if not found.tags and not found.tokens:
        if preamble:
            raise fault(preamble[0], _("There is no game or position here."))
        raise RecordError(_("There is no game or position here."))
    return found


def _tokens(words: str) -> list[str]:
    joined = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", "-", plain(words))
    tokens = (_MOVE_NUMBER.sub("", token) for token in re.split(r"[ ,;]+", joined))
    return [token for token in tokens if token]


def _is_title(words: str) -> bool:
    """A line of prose. A line of moves with a slip in it must be reported, never skipped."""
    tokens = _tokens(words)
    if not tokens:
        return True
    if _MOVE_SHAPE.fullmatch(tokens[0]):
        return False
    moves = sum(is_event(token) or token in RESULTS for token in tokens)
    has_a_word = any(len(token) > 2 and token.strip(":.!").isalpha() for token in tokens)
    return 2 * moves <= len(tokens) if has_a_word and not is_event(tokens[0]) else moves == 0


def _pieces(text: str) -> Iterator[Located | tuple[str, Located]]:
    """Yield each tag and each run of other words, passing over comments."""
    piece = re.compile(_PIECE, re.VERBOSE)
    open_comment: Located | None = None
    for number, line in enumerate(_LINE_END.split(text), start=1):
        start = 0
        if open_comment:
            start = line.find("}") + 1
            if not start:
                continue
            open_comment = None
        for match in piece.finditer(line, start):
            if match["name"]:
                value = match["loose"] if match["value"] is None else match["value"]
                yield match["name"], Located(number, re.sub(r'\\(["\\])', r"\1", value))
            elif match["bracket"]:
                cause = _("A tag looks like {example}.", example='[Name "value"]')
                raise fault(Located(number, match[0]), cause)
            elif match["words"]:
                yield Located(number, match[0])
            elif not match["comment_end"]:
                open_comment = Located(number, match[0])
    if open_comment:
        raise fault(open_comment, _("This comment is never closed."))
