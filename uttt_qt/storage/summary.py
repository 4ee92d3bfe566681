"""What the index knows of one file, so that the file need not be read again."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from uttt_qt.errors import RecordError
from uttt_qt.rules import Position, Record
from uttt_qt.storage.game_file import TICKET_SUFFIX, is_analysis, read_stored
from uttt_qt.storage.lineup import Lineup
from uttt_qt.storage.scores import SERIES_TAG, Tally, game_tally


class State(IntEnum):
    DAMAGED = 0
    UNFINISHED = 1
    FINISHED = 2
    NOT_BEGUN = 3
    ANALYSIS = 4


class Entry(NamedTuple):
    """A file as it was when it was looked at."""

    name: str
    modified_ns: int
    size: int

    @classmethod
    def of(cls, path: Path) -> "Entry | None":
        try:
            status = path.stat()
        except OSError:
            return None
        return cls(path.name, status.st_mtime_ns, status.st_size)


class Summary(NamedTuple):
    entry: Entry
    state: State
    series: str = ""
    opponent: str = ""
    tally: Tally = Tally()


def state_of(path: Path, record: Record) -> State:
    game = record.game
    if is_analysis(record):
        return State.ANALYSIS
    if game.outcome:
        return State.FINISHED
    has_begun = game.steps or game.start != Position(rules=game.rules)
    is_awaited = has_begun or path.with_suffix(TICKET_SUFFIX).exists()
    return State.UNFINISHED if is_awaited else State.NOT_BEGUN


def summarise(path: Path, entry: Entry, record: Record) -> Summary:
    opponent = Lineup.from_tags(record.tags).second.opponent
    series = record.tags.get(SERIES_TAG, "")
    return Summary(entry, state_of(path, record), series, opponent, game_tally(record))


def summarise_file(path: Path, entry: Entry) -> Summary:
    try:
        return summarise(path, entry, read_stored(path))
    except RecordError as error:
        # A file that could not even be opened gets a size that has it tried again next time.
        is_passing = isinstance(error.__cause__, OSError)
        return Summary(entry._replace(size=-1) if is_passing else entry, State.DAMAGED)
