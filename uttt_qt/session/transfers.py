"""Many games at once: importing, exporting, deleting and restoring them."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from uttt_qt.coach.annotate import with_grades
from uttt_qt.coach.review import Finding, review_game
from uttt_qt.errors import EngineError, RecordError, UtttError
from uttt_qt.i18n import _
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.people import People
from uttt_qt.players.scores import unscored
from uttt_qt.rules import Game, Record
from uttt_qt.rules.notation.reader import read_games
from uttt_qt.rules.notation.record import MAX_BYTES, assumptions_of
from uttt_qt.session.sliced_task import Steps
from uttt_qt.storage.game_file import covers, encode
from uttt_qt.storage.index_row import identity_of
from uttt_qt.storage.library import Library
from uttt_qt.storage.reviews import load_review, save_review
from uttt_qt.system.folders import write_atomically


@dataclass
class TransferReport:
    """How it went. A failure is named by its game's number, or its file."""

    done: int = 0
    skipped: int = 0
    failures: list[tuple[int | str, str]] = field(default_factory=list)
    assumptions: set[str] = field(default_factory=set)
    changed: list[Path] = field(default_factory=list)


def import_games(library: Library, source: str | bytes, report: TransferReport) -> Steps:
    # Only an index that is up to date can say which games are here already.
    library.indexer.look_again()
    while not library.indexer.is_idle:
        yield None
    with library.changing_much():
        for found in read_games(source):
            if isinstance(found.record, RecordError):
                report.failures.append((found.number, str(found.record)))
            elif _is_here_already(library, found.record):
                report.skipped += 1
            else:
                _collect(library, found.number, found.record, report)
            yield found.progress


def _collect(library: Library, number: int, record: Record, report: TransferReport) -> None:
    try:
        library.collect(unscored(record))
    except RecordError as error:
        report.failures.append((number, str(error)))
    else:
        report.done += 1
        report.assumptions.update(said() for said in assumptions_of(record))


def _is_here_already(library: Library, record: Record) -> bool:
    """A copy counts only if it has every line and note of this one."""
    for entry in library.index.with_identity(identity_of(record)):
        try:
            if covers(library.read(library.folder / entry.name), record):
                return True
        except RecordError:
            continue
    return False


def export_games(
    services: Services, paths: Sequence[Path], target: Path, grades: bool, report: TransferReport
) -> Steps:
    """The file is written at the end, so that stopping leaves no half of it."""
    texts = []
    for number, path in enumerate(paths):
        yield number / len(paths)
        try:
            record = services.library.read(path)
            if grades and record.game.steps:
                findings = load_review(path, record.game)
                if not findings:
                    findings = yield from _review(services, record.game)
                    save_review(path, record.game, findings)
                record = with_grades(record, findings)
            texts.append(encode(_with_todays_names(record, services.players.people)))
        except RecordError as error:
            report.failures.append((path.name, str(error)))
    if len(data := b"\n".join(texts)) > MAX_BYTES:
        raise RecordError(_("So many games could not be read again from one file. Choose fewer."))
    if texts:
        write_atomically(target, data)
    report.done = len(texts)


def _with_todays_names(record: Record, people: People) -> Record:
    lineup = people.current(stored := Lineup.from_tags(record.tags))
    return record if lineup == stored else replace(record, tags=lineup.put_in(record.tags))


def _review(services: Services, game: Game) -> Generator[None, None, list[Finding]]:
    outcomes: list[list[Finding] | Exception] = []
    slot = JobSlot(services.engine, outcomes.append, lengthy=True)
    slot.start(lambda engine, stop, _report: list(review_game(engine, game, stop)), outcomes.append)
    try:
        while not outcomes:
            yield None
    finally:
        slot.cancel()
    if isinstance(outcomes[0], Exception):
        raise EngineError(str(outcomes[0]))
    return outcomes[0]


def change_games(
    library: Library, paths: Sequence[Path], change: Callable[[Path], Path], report: TransferReport
) -> Steps:
    """Delete, restore or label. A game that cannot be changed does not hold up the others."""
    with library.changing_much():
        for number, path in enumerate(paths, 1):
            try:
                report.changed.append(change(path))
            except (UtttError, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else None
                report.failures.append((path.name, cause or str(error)))
            yield number / len(paths)
