"""The words that moves are written in, each with its line number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uttt_qt.errors import RecordError, excerpt
from uttt_qt.i18n import _

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
OPEN, CLOSE = "(", ")"
# The grade signs, with the numbers that PGN gives them.
SIGNS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
# Chess's signs for who stands better, X taking White's part. The first of each is the one shown.
JUDGEMENTS = {
    10: ("=",),
    13: ("∞",),
    14: ("+=", "+/=", "⩲"),
    15: ("=+", "=/+", "⩱"),
    16: ("±", "+/-"),
    17: ("∓", "-/+"),
    18: ("+-",),
    19: ("-+",),
}
_JUDGEMENT_NUMBERS = {text: number for number, texts in JUDGEMENTS.items() for text in texts}
_JUDGEMENT = re.compile(
    r"([0-9!?#]|\b[a-i]{2}|/[nswec]{1,2}|^) ?"
    rf"({'|'.join(map(re.escape, _JUDGEMENT_NUMBERS))})(?![^ ,;()])",
    re.IGNORECASE,
)


class Located(NamedTuple):
    line: int
    text: str


class Comment(Located):
    """The text between a pair of braces."""


class Mover(Located):
    """A side or a player's name, said to play the move that follows."""


class LineError(RecordError):
    """A fault that lies in one line of the text."""

    line = 1


def fault(place: Located, cause: object) -> LineError:
    error = LineError(
        _(
            "Line {line}, at “{token}”: {cause}",
            line=place.line,
            token=excerpt(place.text),
            cause=cause,
        )
    )
    error.line = place.line
    return error


def with_judgements_numbered(words: str) -> str:
    """`5-3±` becomes `5-3 $16`, so that no form takes the sign for part of a move or a result."""
    if words.isascii() and "+" not in words and "=" not in words:
        return words
    return _JUDGEMENT.sub(
        lambda found: f"{found[1]} ${_JUDGEMENT_NUMBERS[found[2]]}", words
    ).strip()


def is_markup(token: str) -> bool:
    """Whether this is a bracket, a sign or a result."""
    return token in (OPEN, CLOSE) or token in SIGNS or token in RESULTS or token[0] == "$"


class Tokenizer:
    """Splits plain text into moves, signs and brackets, and drops the move numbers."""

    def __init__(self) -> None:
        self._depth = 0
        self._markup = re.compile(r"([()]|[!?]+|\$[0-9]*)")
        self._move_number = re.compile(r"^(?:[0-9]+[.)]+|\.+)")

    def split(self, words: str) -> Iterator[str]:
        if " -" in words or "- " in words:
            words = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", "-", words)
        for word in words.replace(",", " ").replace(";", " ").split():
            if word.replace("-", "").isalnum():
                yield word
                continue
            if word[-1] == "." and word[:-1].isdecimal():
                continue
            # Outside a side line, `1)` is a move number.
            for part in self._markup.split(word if self._depth else self._unnumbered(word)):
                self._depth = max(0, self._depth + (part == OPEN) - (part == CLOSE))
                if token := self._unnumbered(part):
                    yield token

    def _unnumbered(self, word: str) -> str:
        return self._move_number.sub("", word)
