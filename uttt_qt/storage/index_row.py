"""What the index knows of one file, so that the file need not be read again."""

import contextlib
import datetime
import functools
import hashlib
import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from uttt_qt.coach.losses import losses_in
from uttt_qt.errors import RecordError
from uttt_qt.players.helped import RATING_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.scores import ID_TAG, SERIES_TAG, Tally, game_tally, is_practice
from uttt_qt.rules import Mark, Record, format_position
from uttt_qt.rules.drawings import take_drawings
from uttt_qt.rules.notation.moves import EVENT_TEXT
from uttt_qt.rules.notation.record import notes_of
from uttt_qt.storage.explorer import Explored, explored
from uttt_qt.storage.game_file import (
    LINK_SUFFIX,
    STAR_TAG,
    TITLE_TAG,
    is_analysis,
    read_stored,
)
from uttt_qt.storage.reviews import load_review

# The names of games that came in together with others.
COLLECTED = "collected-"
# These tell two games with the same players and moves apart, and are searched too.
_OCCASION_TAGS = ("Date", "Time", "Event", "Site", "Round")
# Before games had ids, only this part of their names told two with the same moves apart.
_STAMP = r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}"

_DATE = re.compile(r"\s*([0-9]{4})(?:[-./]?([0-9]{1,2})(?:[-./]?([0-9]{1,2}))?)?(?![0-9])")


class FileState(IntEnum):
    DAMAGED = 0
    # The start screen offers to continue the newest of these.
    WAITING = 1
    FINISHED = 2
    DORMANT = 3
    ANALYSIS = 4
    DELETED = 5


PLAYED = (FileState.WAITING, FileState.FINISHED, FileState.DORMANT)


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
    # Files with the same identity and the same notes share it. Empty without any notes.
    notes_digest: str = ""
    # Of X and of O as JSON, once the game is reviewed.
    losses: bytes = b""
    explored: Explored | None = None


def searchable(text: str) -> str:
    """Without letter case, accents or line ends, none of which a search should mind."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return letters if letters.isascii() else "".join(map(_bare, letters))


@functools.cache
def _bare(letter: str) -> str:
    """Unicode does not take a stroke for an accent, but its name for ł says that it is an l."""
    name = unicodedata.name(letter, "")
    found = re.match(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH |$)", name)
    if found:
        return found[1].lower()
    return "" if unicodedata.combining(letter) else {"ð": "d", "þ": "th"}.get(letter, letter)


def stated_day(tags: Mapping[str, str]) -> tuple[datetime.date, int] | None:
    """The first day that it may be, and how many of its year, month and day are known."""
    found = _DATE.match(tags.get("Date", ""))
    parts = [int(part) for part in found.groups() if part] if found else []
    for known in range(len(parts), 0, -1):
        with contextlib.suppress(ValueError):
            return datetime.date(*[*parts[:known], 1, 1][:3]), known
    return None


def day_of(entry: FileEntry, record: Record | None) -> tuple[datetime.date, int]:
    if stated := stated_day(record.tags if record else {}):
        return stated
    with contextlib.suppress(ValueError, OverflowError, OSError):
        return datetime.date.fromtimestamp(entry.modified_ns / 1e9), 3
    return datetime.date.min, 3


def identity_of(record: Record) -> str:
    """The same for two records of one game, whatever notes each has."""
    game, lineup = record.game, Lineup.from_tags(record.tags)
    return _digest(
        *(
            "" if game.start.is_the_start else format_position(game.start),
            *game.rules.draw_rules,
            record.result,
        ),
        *(lineup.seat(mark).name for mark in Mark),
        *(record.tags.get(name, "") for name in _OCCASION_TAGS),
        *[EVENT_TEXT[step.event] for step in game.steps],
    )


def _digest(*facts: str) -> str:
    return hashlib.blake2b("\n".join(facts).encode(errors="replace"), digest_size=10).hexdigest()


def state_of(path: Path, record: Record) -> FileState:
    game = record.game
    if is_analysis(record):
        return FileState.ANALYSIS
    if game.outcome:
        return FileState.FINISHED
    if path.name.startswith(COLLECTED) and SERIES_TAG not in record.tags:
        return FileState.DORMANT
    has_begun = game.steps or not game.start.is_the_start
    return (
        FileState.WAITING
        if has_begun or path.with_suffix(LINK_SUFFIX).exists()
        else FileState.DORMANT
    )


def notes_digest_of(record: Record, identity: str) -> str:
    tree, labels = notes_of(record), [record.tags.get(tag, "") for tag in (TITLE_TAG, STAR_TAG)]
    if not (tree or any(labels)):
        return ""
    nodes = tree.root.walk() if tree else ()
    notes = [
        (n.depth, n.step and n.step.event, n.intro, n.comment, n.signs)
        for n in nodes
        if n.comment or n.signs or n.nesting or not n.children
    ]
    return _digest(identity, *labels, repr(notes))


def _losses(path: Path, record: Record) -> bytes:
    findings = load_review(path, record.game)
    sides = [losses_in(record.game, mark, findings) for mark in Mark]
    return json.encode(sides) if findings else b""


def summarise(
    path: Path, entry: FileEntry, record: Record, digests: tuple[str, str] | None = None
) -> Summary:
    """A game that has just come in has no review, and brings the `digests` of itself and notes."""
    tags, lineup = record.tags, Lineup.from_tags(record.tags)
    tally = game_tally(record, lineup)
    results = (ResultKind.WON, ResultKind.LOST, ResultKind.DRAWN, ResultKind.UNFINISHED)
    result = results[(*tally.wins, tally.draws, 1).index(1)]
    names = () if is_analysis(record) else (lineup.seat(mark).name for mark in Mark)
    nodes = tree.root.walk() if (tree := notes_of(record)) else ()
    notes = (
        take_drawings(note)[0] for node in nodes for note in (node.intro, node.comment) if note
    )
    occasion = (tags.get(name, "") for name in _OCCASION_TAGS[2:4])
    # The title, or else the names, come first: sorting by name sorts by these words.
    words = (tags.get(TITLE_TAG, ""), *names, lineup.second.opponent, *occasion, *notes)
    players = ("", "") if is_analysis(record) else (lineup.first.player, lineup.second.player)
    state = FileState.DELETED if entry.is_deleted else state_of(path, record)
    losses = _losses(path, record) if state in PLAYED and not digests else b""
    identity = digests[0] if digests else identity_of(record)
    named = tags.get(RATING_TAG) or tags.get(ID_TAG)
    stamp = re.search(_STAMP, path.name)
    return Summary(
        entry,
        state,
        day_of(entry, record)[0].toordinal(),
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
        notes_digest=digests[1] if digests else notes_digest_of(record, identity),
        losses=losses,
        explored=explored(record, lineup) if state in PLAYED else None,
    )


def summarise_file(path: Path, entry: FileEntry) -> Summary:
    try:
        return summarise(path, entry, read_stored(path))
    except RecordError as error:
        # A file that could not even be opened gets a size that has it tried again next time.
        known = entry._replace(size=-1) if isinstance(error.__cause__, OSError) else entry
        state = FileState.DELETED if entry.is_deleted else FileState.DAMAGED
        return Summary(known, state, day_of(entry, None)[0].toordinal(), searchable(path.name))
