"""A backup is an ordinary zip file of the home's own files, with a list of them and their times."""

import contextlib
import lzma
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, json

from uttt_qt import wording
from uttt_qt.errors import UtttError, excerpt
from uttt_qt.i18n import _
from uttt_qt.play.services import Services
from uttt_qt.rules.notation.record import MAX_BYTES, SUFFIX
from uttt_qt.session.sliced_task import Steps
from uttt_qt.session.transfers import TransferReport
from uttt_qt.storage.safe_file import fingerprint, read_if_there
from uttt_qt.system.folders import PRIVATE, replacing

VERSION = 1
LIST_NAME = "uttt-backup.json"
SETTINGS, RESULTS, PRACTICE = "settings.json", "results.jsonl", "practice.json"
PLAYERS, TOURNAMENTS = "players.json", "tournaments.json"
# All that a backup may unpack to, and its files. Each of them may have MAX_BYTES.
MOST_BYTES, MOST_FILES = 4 << 30, 500_000
_KEPT_COPY = r"(\.(damaged|conflict)-[0-9a-f]+)?"
_OWN_FILE = re.compile(
    rf"((settings|practice|players|tournaments)\.json|results\.jsonl){_KEPT_COPY}"
    r"|(settings|practice)\.damaged\.json"
    rf"|games/(deleted/[^/]+/)?[^/]+\.(utn|link|review){_KEPT_COPY}"
)
# What leads elsewhere, or is no name at all, on one system or another.
_UNSAFE = re.compile(r'[\\:*?"<>|\x00-\x1f\ud800-\udfff]')
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class _List(Struct):
    version: int
    modified: dict[str, Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]] = {}


class ArchiveError(UtttError):
    """A backup that is refused whole."""


def path_of(name: str, services: Services) -> Path:
    is_settings = name.startswith("settings.")
    return (services.settings_file if is_settings else services.library.folder).parent / name


def _own_files(services: Services) -> Iterator[tuple[str, Path]]:
    """A folder that cannot be listed raises, so that no backup is short of games unsaid."""

    def within(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
        with contextlib.suppress(FileNotFoundError):
            for path in folder.iterdir():
                name = prefix + path.name
                if _OWN_FILE.fullmatch(name):
                    yield name, path
                elif re.fullmatch("games(/deleted(/[^/]+)?)?", name) and path.is_dir():
                    yield from within(path, f"{name}/")

    for folder in {services.settings_file.parent, services.library.folder.parent}:
        for name, path in within(folder, ""):
            if path == path_of(name, services):
                yield _safe_name(name), path


def _safe_name(name: str) -> str:
    """The files beside a game keep its stem."""
    stem, dot, suffix = name.rpartition(".")
    mark = fingerprint(stem.encode(errors="surrogatepass"))
    return f"{_UNSAFE.sub('_', stem)}-{mark}{dot}{suffix}" if _UNSAFE.search(stem) else name


def back_up(services: Services, target: Path, report: TransferReport) -> Steps:
    """The file appears at the end, so that stopping leaves no half of it."""
    services.saves.retry()
    files, times, size = [], {}, 0
    for file in _own_files(services):
        files.append(file)
        yield 0
    with replacing(target, PRIVATE) as stream, zipfile.ZipFile(stream, "w") as archive:
        for number, (name, path) in enumerate(sorted(files)):
            yield number / len(files)
            try:
                modified, data = path.stat().st_mtime_ns, read_if_there(path)
            except FileNotFoundError:
                continue
            except OSError as error:
                raise UtttError(f"{path}: {wording.cause(error)}") from error
            if data is not None:
                size, times[name] = size + len(data), modified
                _check_size(len(data), size, len(times))
                _put(archive, name, data, modified / 1e9)
                report.done += name.endswith(SUFFIX)
        listed = json.encode(_List(VERSION, times))
        _check_size(len(listed), size + len(listed), len(times) + 1)
        _put(archive, LIST_NAME, listed, time.time())


def _put(archive: zipfile.ZipFile, name: str, data: bytes, modified: float) -> None:
    # Zip's own dates are coarse, and reach only from 1980 to 2107.
    info = zipfile.ZipInfo(name, time.localtime(min(max(modified, 3.2e8), 4.3e9))[:6])
    info.external_attr = (stat.S_IFREG | PRIVATE) << 16
    archive.writestr(info, data, zipfile.ZIP_DEFLATED)


def _check_size(largest: int, total: int, count: int) -> None:
    if largest > MAX_BYTES or total > MOST_BYTES or count > MOST_FILES:
        raise ArchiveError(_("This is more than a backup can hold."))


def is_backup(path: Path) -> bool:
    with contextlib.suppress(OSError, *_DAMAGE), zipfile.ZipFile(path) as archive:
        return LIST_NAME in archive.namelist()
    return False


@contextlib.contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError, LookupError) as error:
        raise ArchiveError(_("This file is damaged, or is not a backup.")) from error


@contextlib.contextmanager
def opened(source: Path) -> Iterator[zipfile.ZipFile]:
    try:
        stream = source.open("rb")
    except OSError as error:
        raise ArchiveError(_("The file cannot be read: {cause}", cause=error.strerror)) from error
    with stream:
        with _refusing_damage():
            archive = zipfile.ZipFile(stream)
        yield archive


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more is unpacked than its entry states, however much there is."""
    with _refusing_damage(), archive.open(name) as stream:
        return stream.read(archive.getinfo(name).file_size + 1)


def check(archive: zipfile.ZipFile, share: float) -> Generator[float, None, dict[str, int]]:
    """Read all of it before anything is changed. Returns the time of each of the home's files."""
    entries = archive.infolist()
    for entry in entries:
        name, is_link = entry.orig_filename, stat.S_ISLNK(entry.external_attr >> 16)
        parts = name.removesuffix("/").split("/")
        if is_link or _UNSAFE.search(name) or not all(part.strip(". ") for part in parts):
            raise ArchiveError(
                _("This backup has a path that leads elsewhere: {name}", name=excerpt(name))
            )
    sizes = [entry.file_size for entry in entries]
    _check_size(max(sizes, default=0), sum(sizes), len(entries))
    with _refusing_damage():
        listed = json.decode(read_member(archive, LIST_NAME), type=_List)
        if listed.version > VERSION:
            raise ArchiveError(_("The file belongs to a later version of the app."))
        names = [name for name in archive.namelist() if _OWN_FILE.fullmatch(name)]
        times = {name: listed.modified.get(name, time.time_ns()) for name in names}
        if len(times) < len(names) or listed.modified.keys() - times.keys():
            raise ValueError("files are missing or doubled")
    for number, name in enumerate(names):
        read_member(archive, name)
        yield share * number / len(names)
    return times
