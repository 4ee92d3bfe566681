"""Splits the text of a game file into tags and tokens, each with its line number."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from uttt_qt.errors import RecordError, excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.notation import is_event, looks_like_position
from uttt_qt.rules.text import plain

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
OPEN, CLOSE = "(", ")"
# The grade signs, with the numbers that PGN gives them.
SIGNS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}

_LINE_END = re.compile(r"\r\n|\r|\n|\u2028|\u2029")
_QUOTES = "\"'“”„«»‘’‚"
# Straight quotes come first, so that typographic ones inside a value stay as they were typed.
_PIECE = rf"""
      \[ \s*+ (?P<name>\w++) [\s,]*+
         (?: "(?P<value>(?:[^"\\]|\\.)*+)" | [{_QUOTES}](?P<loose>[^\[\]]*)[{_QUOTES}] ) \s*+ \]
    | (?P<bracket>\[ (?= [^\[\]]*[{_QUOTES}] ) .* | ^\s*+\[.*)
    | (?P<comment>\{{)
    | (?P<words>\[++[^\[{{]*+ | [^\[{{]++)
"""
# A comment's text within one line, without escapes and with them.
_COMMENT_TEXT = (re.compile(r"[^}]*+"), re.compile(r"(?:[^}\\]|\\.?)*+"))
_MARKUP = re.compile(r"([()]|[!?]+|\$[0-9]*)")
_MOVE_NUMBER = re.compile(r"^(?:[0-9]+[.)]+|\.+)")
_MOVE_SHAPE = re.compile(r"[0-9]{1,2}-[0-9]{1,2}")


class Located(NamedTuple):
    line: int
    text: str


class Comment(Located):
    """The text between a pair of braces."""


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
    has_moves, depth = False, 0
    for piece in _pieces(text):
        if isinstance(piece, Comment):
            found.tokens.append(piece)
        elif not isinstance(piece, Located):
            found.tags.append(piece)
        elif not has_moves and looks_like_position(piece.text):
            found.tags.append(("Position", piece))
        elif not (found.tags or has_moves) and _is_title(piece.text):
            preamble += (Located(piece.line, word) for word in _words(piece.text))
        else:
            for token in _tokens(piece.text, depth):
                has_moves, depth = True, depth + (token == OPEN) - (token == CLOSE)
                found.tokens.append(Located(piece.line, token))
    if not found.tags and not has_moves:
        if preamble:
            raise fault(preamble[0], _("There is no game or position here."))
        raise RecordError(_("There is no game or position here."))
    return found


def _split(words: str) -> list[str]:
    return re.split(r"[ ,;]+", re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", "-", plain(words)))


def _words(words: str) -> list[str]:
    return [word for word in (_MOVE_NUMBER.sub("", word) for word in _split(words)) if word]


def _tokens(words: str, depth: int) -> Iterator[str]:
    """Moves, signs and brackets. Outside a side line, `1)` is a move number."""
    for word in _split(words):
        for part in _MARKUP.split(word if depth else _MOVE_NUMBER.sub("", word)):
            depth += (part == OPEN) - (part == CLOSE)
            if token := _MOVE_NUMBER.sub("", part):
                yield token


def _is_title(words: str) -> bool:
    """A line of prose. A line of moves with a slip in it must be reported, never skipped."""
    tokens = [word.strip("()!?") or word for word in _words(words)]
    if not tokens:
        return True
    if _MOVE_SHAPE.fullmatch(tokens[0]):
        return False
    moves = sum(is_event(token) or token in RESULTS for token in tokens)
    has_a_word = any(len(token) > 2 and token.strip(":.!").isalpha() for token in tokens)
    return 2 * moves <= len(tokens) if has_a_word and not is_event(tokens[0]) else moves == 0


def _pieces(text: str) -> Iterator[Located | tuple[str, Located]]:
    """Yield each tag, each comment and each run of other words."""
    piece = re.compile(_PIECE, re.VERBOSE)
    lines = enumerate(_LINE_END.split(text), start=1)
    has_escapes = False
    for number, line in lines:
        start = 0
        while match := piece.search(line, start):
            start = match.end()
            if match["name"]:
                value = match["loose"] if match["value"] is None else match["value"]
                has_escapes |= (match["name"].lower(), value.strip()) == ("format", "2")
                yield match["name"], Located(number, re.sub(r'\\(["\\])', r"\1", value))
            elif match["bracket"]:
                cause = _("A tag looks like {example}.", example='[Name "value"]')
                raise fault(Located(number, match[0]), cause)
            elif match["words"]:
                yield Located(number, match[0])
            else:
                comment, (number, line), start = _comment((number, line), start, lines, has_escapes)
                yield comment


def _comment(
    first: tuple[int, str], start: int, lines: Iterator[tuple[int, str]], has_escapes: bool
) -> tuple[Comment, tuple[int, str], int]:
    """Read on from an opening brace. Returns the comment, and the line and place after it."""
    parts: list[str] = []
    for number, line in itertools.chain([first], lines):
        body = _COMMENT_TEXT[has_escapes].match(line, 0 if parts else start)
        assert body
        parts.append(re.sub(r"\\([\\}])", r"\1", body[0]) if has_escapes else body[0])
        if body.end() < len(line):
            return Comment(first[0], "\n".join(parts).strip()), (number, line), body.end() + 1
    raise fault(Located(first[0], first[1][start - 1 :]), _("This comment is never closed."))
