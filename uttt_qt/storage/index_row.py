"""What the index knows of one file, so that the file need not be read again."""

import contextlib
import datetime
import hashlib
import re
import unicodedata
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

from uttt_qt.errors import RecordError
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import ID_TAG, SERIES_TAG, Tally, game_tally, is_practice
from uttt_qt.rules import Mark, Position, Record, format_position
from uttt_qt.rules.notation.record import tree_of
from uttt_qt.storage.game_file import (
    LINK_SUFFIX,
    STAR_TAG,
    TITLE_TAG,
    is_analysis,
    read_stored,
)

# The names of games that came in together with others.
COLLECTED = "collected-"
# These tell two games with the same players and moves apart, and are searched too.
_OCCASION_TAGS = ("Date", "Time", "Event", "Site", "Round")
# Before games had ids, only this part of their names told two with the same moves apart.
_STAMP = r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}"


class FileState(IntEnum):
    DAMAGED = 0
    # The start screen offers to continue the newest of these.
    WAITING = 1
    FINISHED = 2
    DORMANT = 3
    ANALYSIS = 4
    DELETED = 5


class ResultKind(StrEnum):
    """For the first player."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    UNFINISHED = "unfinished"
    ANALYSIS = "analysis"


class FileEntry(NamedTuple):
    """A file as it was when it was looked at. `name` is its path within the games folder."""

    name: str
    modified_ns: int
    size: int

    @classmethod
    def of(cls, path: Path, name: str = "") -> "FileEntry | None":
        try:
            status = path.stat()
        except OSError:
            return None
        return cls(name or path.name, status.st_mtime_ns, status.st_size)

    @property
    def is_deleted(self) -> bool:
        return "/" in self.name


class Summary(NamedTuple):
    entry: FileEntry
    state: FileState
    day: int
    words: str
    series: str = ""
    opponent: str = ""
    result: str = ""
    is_starred: bool = False
    length: int = 0
    identity: str = ""
    tally: Tally = Tally()
    # Their ids, where they may be players of this machine.
    first_player: str = ""
    second_player: str = ""
    # Scored files are copies of one game if they share `game`, unless their `stamp`s differ.
    game: str = ""
    stamp: str = ""
    # Whether it is a result that the players' history does not have, such as an imported one.
    is_unrated: bool = False


def searchable(text: str) -> str:
    """Without letter case, accents or line ends, none of which a search should mind."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def storable(text: str) -> str:
    """As it would be read back from a file."""
    return text.encode(errors="replace").decode()


def day_of(entry: FileEntry, record: Record | None) -> datetime.date:
    stated = record.tags.get("Date", "").replace(".", "-") if record else ""
    with contextlib.suppress(ValueError):
        return datetime.date.fromisoformat(stated)
    with contextlib.suppress(ValueError, OverflowError, OSError):
        return datetime.date.fromtimestamp(entry.modified_ns / 1e9)
    return datetime.date.min


def identity_of(record: Record) -> str:
    """The same for two records of one game, whatever notes each has."""
    game, lineup = record.game, Lineup.from_tags(record.tags)
    facts = (
        *(format_position(game.start), *game.rules.draw_rules, record.result),
        *(lineup.seat(mark).name for mark in Mark),
        *(record.tags.get(name, "") for name in _OCCASION_TAGS),
        *map(str, game.events),
    )
    return hashlib.blake2b("\n".join(facts).encode(errors="replace"), digest_size=10).hexdigest()


def state_of(path: Path, record: Record) -> FileState:
    game = record.game
    if is_analysis(record):
        return FileState.ANALYSIS
    if game.outcome:
        return FileState.FINISHED
    if path.name.startswith(COLLECTED) and SERIES_TAG not in record.tags:
        return FileState.DORMANT
    has_begun = game.steps or game.start != Position(rules=game.rules)
    return (
        FileState.WAITING
        if has_begun or path.with_suffix(LINK_SUFFIX).exists()
        else FileState.DORMANT
    )


def summarise(path: Path, entry: FileEntry, record: Record) -> Summary:
    tags, lineup, tally = record.tags, Lineup.from_tags(record.tags), game_tally(record)
    results = (ResultKind.WON, ResultKind.LOST, ResultKind.DRAWN, ResultKind.UNFINISHED)
    result = results[(*tally.wins, tally.draws, 1).index(1)]
    names = () if is_analysis(record) else (lineup.seat(mark).name for mark in Mark)
    notes = (note for node in tree_of(record).root.walk() for note in (node.intro, node.comment))
    occasion = (tags.get(name, "") for name in _OCCASION_TAGS[2:4])
    # The title, or else the names, come first: sorting by name sorts by these words.
    words = (tags.get(TITLE_TAG, ""), *names, lineup.second.opponent, *occasion, *notes)
    players = ("", "") if is_analysis(record) else (lineup.first.player, lineup.second.player)
    identity, named = identity_of(record), tags.get(RATING_TAG) or tags.get(ID_TAG)
    stamp = re.search(_STAMP, path.name)
    return Summary(
        entry,
        FileState.DELETED if entry.is_deleted else state_of(path, record),
        day_of(entry, record).toordinal(),
        searchable(" ".join(words)),
        series="" if entry.is_deleted else tags.get(SERIES_TAG, ""),
        opponent=lineup.second.opponent,
        result=ResultKind.ANALYSIS if is_analysis(record) else result,
        is_starred=STAR_TAG in tags,
        length=len(record.game.steps),
        identity=identity,
        game=named or f"{identity} {tags.get(SERIES_TAG, '')}",
        stamp=stamp[0] if stamp and not named else "",
        tally=tally,
        first_player=players[0],
        second_player=players[1],
        is_unrated=RATING_TAG not in tags and not is_practice(record),
    )


def summarise_file(path: Path, entry: FileEntry) -> Summary:
    try:
        return summarise(path, entry, read_stored(path))
    except RecordError as error:
        # A file that could not even be opened gets a size that has it tried again next time.
        known = entry._replace(size=-1) if isinstance(error.__cause__, OSError) else entry
        state = FileState.DELETED if entry.is_deleted else FileState.DAMAGED
        return Summary(known, state, day_of(entry, None).toordinal(), searchable(path.name))
