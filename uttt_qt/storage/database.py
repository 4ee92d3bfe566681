"""A SQLite file that holds nothing worth keeping: when it fails, an empty one takes its place."""

import contextlib
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

_BUSY_SECONDS = 0.25
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_DISK = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
)
Rows = list[tuple[Any, ...]]


class Statement(NamedTuple):
    """It is run once for each of its rows of values."""

    sql: str
    rows: Rows


def among(values: Sequence[object]) -> str:
    return f"IN ({', '.join('?' * len(values))})"


def storable(text: str) -> str:
    """As it would be read back from a file."""
    return text.encode(errors="replace").decode()


class Database:
    """`on_loss` is called whenever something was not written, or all of it was thrown away."""

    def __init__(self, path: Path, schema: str, on_loss: Callable[[], None]) -> None:
        self._path: Path | None = path
        self._schema, self._on_loss = schema, on_loss
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> Rows:
        return self._run(lambda connection: connection.execute(query, values).fetchall())

    def write(self, *statements: Statement) -> None:
        """All of them, or none."""

        def commit(connection: sqlite3.Connection) -> Rows:
            with connection:
                for statement in statements:
                    connection.executemany(*statement)
            return []

        self._run(commit)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], Rows], may_replace: bool = True) -> Rows:
        try:
            return work(self._connection or self._open())
        except (sqlite3.Error, OSError) as error:
            if self._path is None:
                raise
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CANTOPEN) & 0xFF
        self.close()
        self._on_loss()
        if code in _BUSY:
            return []
        if may_replace and code not in _DISK:
            for suffix in ("", "-wal", "-shm"):
                with contextlib.suppress(OSError):
                    Path(f"{self._path}{suffix}").unlink()
        else:
            self._path = None  # in memory from here on
        return self._run(work, may_replace=False)

    def _open(self) -> sqlite3.Connection:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = self._connection = sqlite3.connect(
            self._path or ":memory:", timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE"
        )
        # With a write-ahead log, a reader never waits for another window, nor a move for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        if connection.execute("PRAGMA user_version").fetchone() == (0,):
            connection.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {self._schema};"
                "PRAGMA user_version = 1; COMMIT"
            )
        return connection
