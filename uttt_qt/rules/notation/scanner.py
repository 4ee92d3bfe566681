"""Cuts text into tags, comments and runs of other words, going on after any fault."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uttt_qt.i18n import _
from uttt_qt.rules.notation.moves import is_event
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.titles import WORD
from uttt_qt.rules.notation.tokens import (
    Comment,
    LineError,
    Located,
    fault,
    with_judgements_numbered,
)

MAX_GAME_LENGTH = 1 << 20

_QUOTES = "\"'“”„«»‘’‚"
# Straight quotes come first, so that typographic ones inside a value stay as they were typed.
_PIECE = re.compile(
    rf"""
      \s*+ \[ \s*+ (?P<name>\w++) [\s,]*+
         (?: "(?P<value>(?:[^"\\]|\\.)*+)" | [{_QUOTES}](?P<loose>[^\[\]]*)[{_QUOTES}] ) \s*+ \]
    | (?P<bracket> (?: \[ (?=[^\[\]]*[{_QUOTES}]) | ^\s*+\[ ) \s*+ [^\W\d] .* )
    | (?P<comments> (?: \{{ [^{{}}\\]*+ \}} \s*+ ){{2,}}+ )
    | (?P<comment>\{{)
    | (?P<words>\[++[^\[{{]*+ | [^\[{{]++)
    """,
    re.VERBOSE | re.MULTILINE,
)
_EMPTY_LINES = re.compile(r"(?:[^\S\n]*+\n)++")
_NEXT_GAME = r"\n(?=[ \t]*+\[\w++ \"|[ \t]*+\n1\.)"
_IN_COMMENT = re.compile(rf"\\[\\{{}}]|[{{}}]|{_NEXT_GAME}")


class Tag(NamedTuple):
    name: str
    value: Located


class TextLine(Located):
    """A run of plain text within one line."""


class Aside(Comment):
    """A comment that runs from `;` to the end of its line."""


class Gap(NamedTuple):
    """One or more empty lines."""


class BadTag(NamedTuple):
    error: LineError


Piece = Tag | TextLine | Comment | Gap | BadTag | LineError


def too_long(place: Located) -> LineError:
    return fault(place, _("This is too large to be a game: the limit is 1 MiB."))


def _start_of_aside(words: str) -> int | None:
    """As in PGN, `;` starts a comment if words follow. Other semicolons stand between moves."""
    for found in re.finditer(r"(?<!\S);([^;]*)|;( [^;0-9/]*)$", words):
        if WORD.search(field := plain(found[1] or found[2] or "")) and (
            found[1] or not any(map(is_event, field.split()))
        ):
            return found.start()
    return None


class Scanner:
    def __init__(self, text: str) -> None:
        for line_end in ("\r\n", "\r", "\u2028", "\u2029"):
            text = text.replace(line_end, "\n")
        self.text, self.offset, self.line = text, 0, 1
        self._line_end = -1
        self._last_brace = text.rfind("}")
        self._has_escapes = self._follows_words = False

    def __iter__(self) -> Iterator[Piece]:
        text = self.text
        while self.offset < len(text):
            if self.offset > self._line_end:
                yield from self._enter_line()
            elif match := _PIECE.match(text, self.offset, self._line_end):
                self.offset = match.end()
                yield from self._pieces(match)
            else:
                self.offset, self.line = self.offset + 1, self.line + 1

    def skip_game(self) -> None:
        """Go on at the next line that looks like the start of a game."""
        found = re.compile(_NEXT_GAME).search(self.text, self.offset)
        self.move_to(found.start() if found else len(self.text))

    def move_to(self, offset: int) -> None:
        self.line += self.text.count("\n", self.offset, offset)
        self.offset = offset

    def _enter_line(self) -> Iterator[Piece]:
        text = self.text
        if text[self.offset - 1] == "\n" and (empty := _EMPTY_LINES.match(text, self.offset)):
            self.move_to(empty.end())
            yield Gap()
        start, end = self.offset, text.find("\n", self.offset)
        self._line_end = len(text) if end < 0 else end
        if self._line_end - start > MAX_GAME_LENGTH:
            self.offset = self._line_end
            yield too_long(Located(self.line, text[start : start + 80]))

    def _pieces(self, match: re.Match[str]) -> Iterator[Piece]:
        if match["name"]:
            yield self._tag(match)
        elif match["bracket"]:
            cause = _("A tag looks like {example}.", example='[Name "value"]')
            yield BadTag(fault(Located(self.line, match[0].strip()), cause))
        elif match["comments"]:
            yield Comment(self.line, " ".join(re.findall(r"\{\s*+([^}]*[^}\s])", match[0])))
        elif match["comment"]:
            yield self._comment()
        else:
            yield from self._words(match)

    def _tag(self, match: re.Match[str]) -> Tag:
        name, value = match["name"], match["loose"] if match["value"] is None else match["value"]
        if self._follows_words:
            self._has_escapes = self._follows_words = False
        self._has_escapes |= (name.lower(), value.strip()) == ("format", "2")
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
        return Tag(name, Located(self.line, value))

    def _words(self, match: re.Match[str]) -> Iterator[Piece]:
        words, aside = match[0], None
        if ";" in words and (start := _start_of_aside(words)) is not None:
            words, self.offset = words[:start], self._line_end
            aside = self.text[match.start() + start + 1 : self._line_end].strip()
        if words := plain(words):
            self._follows_words = True
            yield TextLine(self.line, with_judgements_numbered(words))
        if aside:
            yield Aside(self.line, aside)

    def _comment(self) -> Comment | LineError:
        line, start = self.line, self.offset
        end = self._end_of_comment()
        if end is None:
            opening = self.text[start - 1 : min(start + 80, self._line_end)]
            self.offset = max(self.offset, self._line_end)
            return fault(Located(line, opening), _("This comment is never closed."))
        self.move_to(end + 1)
        body = self.text[start:end]
        if self._has_escapes:
            body = re.sub(r"\\([\\{}])", r"\1", body)
        return Comment(line, body.strip())

    def _end_of_comment(self) -> int | None:
        """A comment that is left open must not swallow games up to the end of another's."""
        if self.offset > self._last_brace:
            return None
        next_game = None
        for found in _IN_COMMENT.finditer(self.text, self.offset):
            mark = found[0] if self._has_escapes else found[0][-1]
            if mark == "}":
                return found.end() - 1
            if mark == "\n":
                next_game = next_game or found.start()
            elif mark == "{" and next_game:
                self.move_to(next_game)
                return None
        self._last_brace = -1
        return None
