"""Reads a file or pasted text that may hold many games."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from uttt_qt.errors import RecordError
from uttt_qt.i18n import _, ngettext
from uttt_qt.rules.notation.columns import is_table_of_games, split_table
from uttt_qt.rules.notation.json_replay import is_json, split_json
from uttt_qt.rules.notation.readings import read_draft
from uttt_qt.rules.notation.record import MAX_BYTES, Record, read_bytes
from uttt_qt.rules.notation.scanner import Scanner
from uttt_qt.rules.notation.splitter import Draft, split_games
from uttt_qt.rules.notation.text import decode
from uttt_qt.rules.notation.tokens import LineError


class SeveralGamesError(RecordError):
    """Text that holds `count` games where one was expected."""

    count = 0


class Found(NamedTuple):
    """One game of a text, or why it cannot be read.

    `number` counts from 1. `line` is the fault's, or else the game's first. `progress` is the
    share of the text that has been read, and is 1 for the last game alone.
    """

    number: int
    line: int
    progress: float
    record: Record | RecordError


def read_games(source: str | bytes) -> Iterator[Found]:
    """Each game in turn, read only when it is asked for. There is always one, if only a failure."""
    try:
        scanner, code_page = _open(source)
    except RecordError as error:
        yield Found(1, 1, 1.0, error)
        return
    drafts = itertools.pairwise(itertools.chain(_drafts(scanner), [None]))
    for number, (draft, following) in enumerate(drafts, 1):
        assert draft
        progress = scanner.offset / (len(scanner.text) + 2) if following else 1.0
        try:
            found = Found(number, draft.line, progress, read_draft(draft, code_page))
        except RecordError as error:
            line = error.line if isinstance(error, LineError) else draft.line
            # A list of failures must not keep each one's half-read game alive.
            error.__cause__ = error.__context__ = None
            found = Found(number, line, progress, error.with_traceback(None))
        yield found


def read_game(source: str | bytes, number: int | None = None) -> Record:
    """The only game, or the one with this number. No other is replayed."""
    scanner, code_page = _open(source)
    chosen, count = None, 0
    for count, draft in enumerate(_drafts(scanner), 1):
        if count == number:
            return read_draft(draft, code_page)
        chosen = chosen or draft
    if chosen and count == 1 and (number is None or not (chosen.tags or chosen.text)):
        return read_draft(chosen, code_page)
    holds = ngettext("This text holds {count} game.", "This text holds {count} games.", count)
    error = SeveralGamesError(holds)
    error.count = count
    raise error


def holds_several_games(source: str | bytes) -> bool:
    """Reads no further than the second."""
    return next(itertools.islice(_drafts(_open(source)[0]), 1, None), None) is not None


def _drafts(scanner: Scanner) -> Iterator[Draft]:
    if is_json(scanner.text):
        return split_json(scanner)
    return (split_table if is_table_of_games(scanner.text) else split_games)(scanner)


def _open(source: str | bytes) -> tuple[Scanner, str | None]:
    if len(source) > MAX_BYTES:
        raise RecordError(_("This is too large to read: the limit is 64 MiB."))
    text, code_page = decode(source) if isinstance(source, bytes) else (source, None)
    return Scanner(text), code_page


def parse_record(source: str | bytes) -> Record:
    """Read one game, a bare list of moves or a bare position, checking every event by replay."""
    return read_game(source)


def read_record(path: Path | str) -> Record:
    """Read a game file. Every failure, the disk's included, is a RecordError."""
    return read_game(read_bytes(Path(path)))
