"""A game's review, kept beside it for as long as the moves and the engine stay the same."""

import contextlib
import functools
import zlib
from collections.abc import Collection
from pathlib import Path

from msgspec import Raw, Struct, json

from uttt_qt import __version__
from uttt_qt.coach import evidence
from uttt_qt.coach.review import Finding
from uttt_qt.engine import book
from uttt_qt.rules import Game, Record, format_record
from uttt_qt.storage.game_file import REVIEW_SUFFIX
from uttt_qt.system.assets import RESOURCES
from uttt_qt.system.folders import write_atomically

VERSION = 4


@functools.cache
def _knowledge() -> int:
    files = [RESOURCES / "network.bin", RESOURCES / "chances.tsv", *map(book.book_path, book.RULES)]
    return zlib.crc32(b"".join(map(Path.read_bytes, files)))


def reviewer() -> str:
    """Names all that a review depends on besides the moves."""
    return " ".join(map(str, (__version__, f"{_knowledge():08x}", *evidence.LOOKS)))


class _Review(Struct):
    version: int
    reviewer: str
    checksum: int
    findings: Raw


def _review(game: Game, findings: Raw) -> _Review:
    moves = format_record(Record(game.truncated(len(game.steps))))
    return _Review(VERSION, reviewer(), zlib.crc32(moves.encode() + bytes(findings)), findings)


def save_review(game_file: Path, game: Game, findings: Collection[Finding]) -> None:
    review = _review(game, Raw(json.encode(sorted(findings, key=lambda each: each.index))))
    # It can be made again, so a full disk is no reason to trouble the player.
    with contextlib.suppress(OSError):
        write_atomically(game_file.with_suffix(REVIEW_SUFFIX), json.encode(review))


def load_review(game_file: Path, game: Game) -> list[Finding]:
    """Empty unless there is a whole review of these moves by this engine."""
    with contextlib.suppress(OSError, ValueError, RecursionError):
        review = json.decode(game_file.with_suffix(REVIEW_SUFFIX).read_bytes(), type=_Review)
        if review == _review(game, review.findings):
            return json.decode(review.findings, type=list[Finding])
    return []
