"""Imports files, folders or pasted text."""

import os
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from uttt_qt import wording
from uttt_qt.errors import RecordError
from uttt_qt.i18n import _
from uttt_qt.players.scores import unscored
from uttt_qt.rules.notation.reader import read_games
from uttt_qt.rules.notation.readings import AmbiguousError
from uttt_qt.rules.notation.record import SUFFIX, assumptions_of, read_bytes
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import TransferReport
from uttt_qt.storage.collector import Collector
from uttt_qt.storage.library import Library

# Of a folder's files, only these are read.
GAME_SUFFIXES = (SUFFIX, ".pgn", ".upgn", ".ugn", ".txt", ".json", ".jsonl", ".csv", ".tsv")
_NUMBERS_LISTED = 10
Importable = Sequence[Path] | str | bytes


def import_games(library: Library, source: Importable, report: TransferReport) -> Steps:
    """A failure to store is raised, and ends it. One to read costs only that game or file."""
    # Only an index that is up to date can say which games are here already.
    library.indexer.look_again()
    while not library.indexer.is_idle:
        yield None
    collector = Collector(library)
    with library.changing_much():
        try:
            if isinstance(source, str | bytes):
                yield from _collect(collector, "", source, report)
            else:
                yield from _collect_files(collector, source, report)
        finally:
            collector.flush()


def _collect_files(collector: Collector, paths: Sequence[Path], report: TransferReport) -> Steps:
    files: list[tuple[str, Path, int]] = []
    for path in paths:
        for name, file in _files_in(path, report):
            files.append((name, file, 1 + (file.stat().st_size if file.is_file() else 0)))
            yield 0
    total, done = sum(size for _name, _file, size in files), 0
    for name, file, size in files:
        try:
            data = read_bytes(file)
        except RecordError as error:
            report.failures.append((name, str(error)))
        else:
            for share in _collect(collector, name, data, report):
                yield (done + share * size) / total
        done += size


def _files_in(path: Path, report: TransferReport) -> Iterator[tuple[str, Path]]:
    """Each under the name that the report gives it. What the system hides is left out."""

    def name_of(file: Path | str) -> str:
        return os.path.relpath(file, os.path.abspath(path.parent))  # noqa: PTH100

    def note(error: OSError) -> None:
        report.failures.append((name_of(error.filename), wording.cause(error)))

    if not path.is_dir():
        yield path.name, path
        return
    for folder, folders, names in os.walk(path, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if file.suffix.lower() in GAME_SUFFIXES and file.is_file():
                yield name_of(file), file
            else:
                report.other_files += 1
                report.passed_over.append((name_of(file), _("This is not a file of games.")))


def _collect(
    collector: Collector, name: str, text: str | bytes, report: TransferReport
) -> Generator[float, None, None]:
    skipped = []
    for found in read_games(text):
        try:
            if isinstance(record := found.record, RecordError):
                raise record
            if collector.add(unscored(record)):
                report.done += 1
                report.assumptions |= {(name, said()): None for said in assumptions_of(record)}
            else:
                report.skipped += 1
                skipped.append(found.number)
        except RecordError as error:
            is_alone = name and (found.number, found.progress) == (1, 1)
            game = "" if is_alone else _("Game {number}", number=found.number)
            report.failures.append((", ".join(filter(None, (name, game))), _cause(error)))
        yield found.progress
    if name and skipped:
        numbers = ", ".join(
            [*map(str, skipped[:_NUMBERS_LISTED]), *["…"] * bool(skipped[_NUMBERS_LISTED:])]
        )
        said = _("Already here: game no. {numbers}", numbers=numbers)
        report.passed_over.append((name, said))


def _cause(error: RecordError) -> str:
    if isinstance(error, AmbiguousError):
        return _("These moves can be read in more than one way. Open them alone to choose.")
    return str(error)
