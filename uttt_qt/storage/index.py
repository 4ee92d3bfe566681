"""The index of the games folder. Only listing and searching take longer as the folder grows."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import json

from uttt_qt.coach.losses import Losses
from uttt_qt.players.scores import Tally
from uttt_qt.storage.database import Database, Statement, among, storable
from uttt_qt.storage.explorer import Explorer
from uttt_qt.storage.index_row import PLAYED, FileEntry, FileState, Summary
from uttt_qt.storage.query import Query

# Raise the number whenever the tables, or what a summary means, change: the index is then rebuilt.
FILE_NAME = "index-8.sqlite"
_PAGE = 2000
_COUNTS = ("first_wins", "second_wins", "draws", "first_shots", "second_shots")
_COLUMNS = (
    "name",
    "modified_ns",
    "size",
    "state",
    "day",
    "series",
    "opponent",
    "result",
    "is_starred",
    "length",
    "identity",
    *_COUNTS,
    "first_player",
    "second_player",
    "words",
    "game",
    "stamp",
    "is_unrated",
    "notes_digest",
    "losses",
)
_PLAYED = f"IN ({', '.join(f'{state:d}' for state in PLAYED)})"
# So many files with a game's identity, but other notes, are compared with it.
_MOST_TWINS = 4
_PROGRESS = f"state = {FileState.FINISHED:d} DESC, length DESC"
_NEWEST_FIRST = "ORDER BY modified_ns DESC, name DESC"


def _count(row: str, sign: str) -> str:
    changes = ", ".join(
        f"{count} = {count} {sign} {row}.{count} * {row}.is_counted" for count in _COUNTS
    )
    return f"""
        INSERT INTO totals VALUES ({row}.series, 0, 0, 0, 0, 0) ON CONFLICT DO NOTHING;
        UPDATE totals SET {changes} WHERE series = {row}.series;"""


def _choose_counted(row: str) -> str:
    """Of one game's scored files, that which has come furthest is counted.

    A file without a stamp is a copy of any that has one, so its turn comes too.
    """
    same_game = f"game = {row}.game AND series != ''"

    def choose(stamp: str) -> str:
        return f"""
        UPDATE games SET is_counted = 1 WHERE rowid = (
            SELECT rowid FROM games WHERE {same_game} AND stamp = {stamp}
            ORDER BY {_PROGRESS} LIMIT 1
        ) AND (stamp != '' OR NOT EXISTS (SELECT 1 FROM games WHERE {same_game} AND stamp > ''));"""

    return f"""
        UPDATE games SET is_counted = 0
            WHERE game = {row}.game AND stamp IN ('', {row}.stamp) AND is_counted;
        {choose(f"{row}.stamp")} {choose("''")}"""


# Names are bytes, since a file's need not be valid text. Triggers keep `totals` equal to the sums.
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS games ({", ".join(_COLUMNS)}, is_counted DEFAULT 0, UNIQUE (name));
    CREATE INDEX IF NOT EXISTS copies ON games (game, stamp, {_PROGRESS}) WHERE series != '';
    CREATE INDEX IF NOT EXISTS counted ON games (game, stamp) WHERE is_counted;
    CREATE INDEX IF NOT EXISTS by_first ON games (first_player, is_unrated);
    CREATE INDEX IF NOT EXISTS by_second ON games (second_player, is_unrated);
    CREATE INDEX IF NOT EXISTS by_identity ON games (identity, is_counted, state, series);
    CREATE INDEX IF NOT EXISTS by_notes ON games (notes_digest) WHERE notes_digest != '';
    CREATE INDEX IF NOT EXISTS reviewed ON games (identity) WHERE losses != X'';
    CREATE INDEX IF NOT EXISTS by_age ON games (modified_ns, name, size, state);
    CREATE INDEX IF NOT EXISTS by_state ON games (state, modified_ns);
    CREATE TABLE IF NOT EXISTS totals (series PRIMARY KEY, {", ".join(_COUNTS)});
    CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON games WHEN new.series != ''
        BEGIN {_choose_counted("new")} END;
    CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON games
        BEGIN {_count("old", "-")} {_choose_counted("old")} END;
    CREATE TRIGGER IF NOT EXISTS changed AFTER UPDATE ON games
        BEGIN {_count("old", "-")} {_count("new", "+")} END;
    CREATE TRIGGER IF NOT EXISTS rewritten AFTER UPDATE OF game ON games
        BEGIN {_choose_counted("old")} {_choose_counted("new")} END;
    {Explorer.schema(_PLAYED)}
"""
_PUT = f"""
    INSERT INTO games ({", ".join(_COLUMNS)}) VALUES ({", ".join("?" * len(_COLUMNS))})
    ON CONFLICT (name) DO UPDATE SET
    {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS[1:])}
"""
_SUMS = ", ".join(f"coalesce(sum({count}), 0)" for count in _COUNTS)


def _tally(counts: Iterable[int]) -> Tally:
    first_wins, second_wins, draws, first_shots, second_shots = counts
    return Tally((first_wins, second_wins), draws, (first_shots, second_shots))


class Index:
    def __init__(self, path: Path, on_loss: Callable[[], None]) -> None:
        self._database = Database(path, _SCHEMA, on_loss)
        self.explorer = Explorer(self._database, _PLAYED)

    def close(self) -> None:
        self._database.close()

    def put(self, summaries: Sequence[Summary]) -> None:
        rows = [
            (
                *(os.fsencode(it.entry.name), it.entry.modified_ns, it.entry.size, int(it.state)),
                *(
                    it.day,
                    storable(it.series),
                    storable(it.opponent),
                    str(it.result),
                    it.is_starred,
                ),
                *(it.length, it.identity, *it.tally.wins, it.tally.draws, *it.tally.shots),
                *map(storable, (it.first_player, it.second_player, it.words)),
                *(storable(it.game), storable(it.stamp), it.is_unrated),
                *(it.notes_digest, it.losses),
            )
            for it in summaries
        ]
        games = {each.identity: each.explored for each in summaries if each.explored}
        self._database.write(Statement(_PUT, rows), *self.explorer.additions(games))

    def remove(self, names: Iterable[str]) -> None:
        rows = [(os.fsencode(name),) for name in names]
        self._database.write(Statement("DELETE FROM games WHERE name = ?", rows))

    def pages(self) -> Iterator[list[FileEntry]]:
        """Every entry, a page at a time."""
        after = ""
        while page := self._entries(
            "WHERE name > ? ORDER BY name LIMIT ?", os.fsencode(after), _PAGE
        ):
            yield page
            after = page[-1].name

    def count(self, query: Query) -> int:
        condition, values = query.condition()
        rows = self._database.read(f"SELECT count(*) FROM games WHERE {condition}", *values)
        return int(rows[0][0]) if rows else 0

    def find(self, query: Query, count: int, skipping: int = 0) -> list[FileEntry]:
        condition, values = query.condition()
        # Going by an index would look up row after row to see whether it matches.
        is_plain = query == type(query)()
        return self._entries(
            f"{'' if is_plain else 'NOT INDEXED'} WHERE {condition} "
            f"ORDER BY {query.order.value} LIMIT ? OFFSET ?",
            *(*values, count, skipping),
        )

    def twins(self, identity: str, notes_digest: str) -> list[FileEntry]:
        """The files that are likeliest to hold this game: one with these very notes comes first."""
        kept = f"state != {FileState.DELETED:d}"
        same = f"WHERE notes_digest = ? AND notes_digest != '' AND {kept} LIMIT 1"
        return (self._entries(same, notes_digest) if notes_digest else []) + self._entries(
            f"WHERE identity = ? AND {kept} LIMIT {_MOST_TWINS}", identity
        )

    def losses(self, ids: Sequence[str]) -> dict[str, Losses]:
        """A player's, in each reviewed game, by the name of one of its files."""
        rows = self._database.read(
            f"""SELECT name, losses, x_player {among(ids)} FROM games CROSS JOIN explored
            USING (identity) WHERE losses != X''
            AND (x_player {among(ids)} OR o_player {among(ids)}) GROUP BY identity""",
            *[*map(storable, ids)] * 3,
        )
        return {
            os.fsdecode(name): json.decode(sides, type=list[Losses])[not is_x]
            for name, sides, is_x in rows
        }

    def unreviewed(self, ids: Sequence[str]) -> list[str]:
        """The names of a player's finished games that have no review, newest first."""
        rows = self._database.read(
            f"""SELECT name FROM games
            WHERE (first_player {among(ids)} OR second_player {among(ids)})
            AND +state = {FileState.FINISHED:d} AND losses = X'' AND length {_NEWEST_FIRST}""",
            *[*map(storable, ids)] * 2,
        )
        return [os.fsdecode(name) for (name,) in rows]

    def in_state(self, state: FileState) -> Iterator[FileEntry]:
        """Newest first."""
        skipped = 0
        while found := self._entries(
            f"WHERE state = ? {_NEWEST_FIRST} LIMIT 1 OFFSET ?", int(state), skipped
        ):
            yield found[0]
            skipped += 1

    def waiting(self) -> Iterator[tuple[str, str, str]]:
        """The names of the unfinished games, newest first, each with its two players."""
        skipped = 0
        while rows := self._database.read(
            f"""SELECT name, first_player, second_player FROM games
            WHERE state = {FileState.WAITING:d} {_NEWEST_FIRST} LIMIT 200 OFFSET ?""",
            skipped,
        ):
            yield from ((os.fsdecode(name), first, second) for name, first, second in rows)
            skipped += len(rows)

    def series_tally(self, series: str, leaving_out: Iterable[str]) -> Tally:
        """The games in these files are left out, whichever of their copies is the one counted."""
        names = [os.fsencode(name) for name in leaving_out]
        rows = self._database.read(
            f"""SELECT {_SUMS} FROM (
                SELECT {", ".join(_COUNTS)} FROM totals WHERE series = ?1 UNION ALL
                SELECT {", ".join(f"-{count}" for count in _COUNTS)} FROM games
                WHERE series = ?1 AND rowid IN (
                    SELECT (SELECT counted.rowid FROM games AS counted
                        WHERE counted.game = file.game AND counted.stamp >= file.stamp
                            AND file.stamp IN ('', counted.stamp) AND counted.is_counted
                        ORDER BY counted.stamp LIMIT 1)
                    FROM games AS file WHERE name {among(names)}))""",
            storable(series),
            *names,
        )
        return _tally(rows[0]) if rows else Tally()

    def has_games_of(self, ids: Sequence[str]) -> bool:
        return bool(
            self._database.read(
                f"""SELECT 1 FROM games
                WHERE first_player {among(ids)} OR second_player {among(ids)} LIMIT 1""",
                *map(storable, [*ids, *ids]),
            )
        )

    def unrated_tallies(self, ids: Sequence[str]) -> dict[str, Tally]:
        """For each level, and "" for people, a player's results that their history cannot know.

        An imported game is left out where it is a copy of another.
        """
        tallies: dict[str, Tally] = {}
        for seat in ("first_player", "second_player"):
            for opponent, *counts in self._database.read(
                f"""SELECT opponent, {_SUMS} FROM games
                WHERE {seat} {among(ids)} AND is_unrated = 1 AND +state = {FileState.FINISHED:d}
                AND (is_counted OR series = '' AND NOT EXISTS (
                    SELECT 1 FROM games AS twin WHERE twin.identity = games.identity
                    AND (twin.series != '' OR NOT twin.is_unrated OR twin.rowid < games.rowid
                        AND twin.state = games.state)))
                GROUP BY opponent""",
                *map(storable, ids),
            ):
                tally = _tally(counts) if seat == "first_player" else _tally(counts).mirrored
                tallies[opponent] = tallies.get(opponent, Tally()) + tally
        return tallies

    def _entries(self, clauses: str, *values: object) -> list[FileEntry]:
        rows = self._database.read(f"SELECT name, modified_ns, size FROM games {clauses}", *values)
        return [FileEntry(os.fsdecode(name), modified_ns, size) for name, modified_ns, size in rows]
