"""What the reader had to assume, worded in the language of the moment."""

from collections.abc import Sequence

from uttt_qt.errors import excerpt
from uttt_qt.i18n import Words, _
from uttt_qt.rules.notation.record import Record


def assumptions_of(record: Record) -> list[Words]:
    """One sentence for each thing that whoever brought this game should know."""
    return [*([_digit_pairs] if record.has_digit_pairs else []), *record._assumptions]


def _digit_pairs() -> str:
    return _(
        "Moves such as 53 were read as board 5, cell 3, counting from the top left. "
        "Some sites count from the bottom."
    )


def read_as(label: Words) -> str:
    return _("This was read as follows: {reading}.", reading=label())


def passed_over(texts: Sequence[str]) -> str:
    return _("This text was not read as moves: “{text}”.", text=excerpt(" … ".join(texts), 120))


def code_page_guessed(code_page: str) -> str:
    return _(
        "The file is not UTF-8, and was read as {encoding}. Names and comments may be garbled.",
        encoding=code_page,
    )


def move_in_aside(line: int) -> str:
    return _("Line {line}: what follows the semicolon was kept as a comment.", line=line)


def other_length(stated: int, found: int) -> str:
    return _(
        "The number of moves is {found}, but the tag PlyCount says {stated}.",
        found=found,
        stated=stated,
    )
