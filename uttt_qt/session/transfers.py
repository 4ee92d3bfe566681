"""Many games at once: exporting, deleting and restoring them."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from uttt_qt.coach.annotate import with_grades
from uttt_qt.coach.review import Finding, review_game
from uttt_qt.errors import EngineError, RecordError, UtttError
from uttt_qt.i18n import _, join_facts
from uttt_qt.play.engine_jobs import JobSlot
from uttt_qt.play.services import Services
from uttt_qt.players.lineup import Lineup, clean_line
from uttt_qt.players.people import People
from uttt_qt.rules import Game, Record
from uttt_qt.rules.notation.record import MAX_BYTES
from uttt_qt.session.sliced_task import Steps
from uttt_qt.storage.game_file import encode
from uttt_qt.storage.library import Library
from uttt_qt.storage.reviews import load_review
from uttt_qt.system.folders import write_atomically


@dataclass
class TransferReport:
    """How it went. A failure is named by its file, or its game's number, or both."""

    done: int = 0
    skipped: int = 0
    failures: list[tuple[str, str]] = field(default_factory=list)
    # What was left out, although nothing is wrong with it.
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    # What had to be assumed to read a file, each thing once.
    assumptions: dict[tuple[str, str], None] = field(default_factory=dict)
    other_files: int = 0
    changed: list[Path] = field(default_factory=list)

    @property
    def counts(self) -> str:
        facts = [_("Added: {count}", count=self.done)]
        facts += [_("Already here: {count}", count=self.skipped)] * bool(self.skipped)
        facts += [_("Not readable: {count}", count=len(self.failures))] * bool(self.failures)
        facts += [_("Other files: {count}", count=self.other_files)] * bool(self.other_files)
        return join_facts(facts)

    @property
    def details(self) -> list[str]:
        said = (*self.failures, *self.passed_over, *self.assumptions)
        return [": ".join(filter(None, (clean_line(which), what))) for which, what in said]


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
                    services.library.keep_review(path, record.game, findings)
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
