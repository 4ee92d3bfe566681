"""A game's review, kept beside it for as long as the moves and the engine stay the same."""

import contextlib
import functools
import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from uttt_qt import __version__
from uttt_qt.coach import evidence
from uttt_qt.coach.evaluations import Evaluation
from uttt_qt.coach.lines import moves_of
from uttt_qt.coach.reasons import Reason, Why
from uttt_qt.coach.review import Finding
from uttt_qt.coach.verdicts import Grade, Verdict
from uttt_qt.engine.scores import Line, Score
from uttt_qt.rules import Game, Mark, Move, Record, format_record, parse_event
from uttt_qt.storage.game_file import REVIEW_SUFFIX
from uttt_qt.system.assets import RESOURCES
from uttt_qt.system.folders import write_atomically

VERSION = 3


@functools.cache
def _knowledge() -> int:
    files = (RESOURCES / name for name in ("network.bin", "chances.tsv"))
    return zlib.crc32(b"".join(map(Path.read_bytes, files)))


def reviewer() -> str:
    """Names all that a review depends on besides the moves."""
    return " ".join(map(str, (__version__, f"{_knowledge():08x}", *evidence.LOOKS)))


def _checksum(game: Game, findings: object) -> int:
    moves = format_record(Record(game.truncated(len(game.steps))))
    return zlib.crc32(f"{moves}{json.dumps(findings)}".encode())


def save_review(game_file: Path, game: Game, findings: Collection[Finding]) -> None:
    rows = [_written(finding) for finding in sorted(findings, key=lambda each: each.index)]
    body = {"version": VERSION, "reviewer": reviewer(), "checksum": _checksum(game, rows)}
    # It can be made again, so a full disk is no reason to trouble the player.
    with contextlib.suppress(OSError):
        data = json.dumps(body | {"findings": rows}).encode()
        write_atomically(game_file.with_suffix(REVIEW_SUFFIX), data)


def load_review(game_file: Path, game: Game) -> list[Finding]:
    """Empty unless there is a whole review of these moves by this engine."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        body = json.loads(game_file.with_suffix(REVIEW_SUFFIX).read_bytes())
        rows, stated = body["findings"], (body["version"], body["reviewer"], body["checksum"])
        if stated == (VERSION, reviewer(), _checksum(game, rows)):
            return [_finding(game, index, row) for index, row in enumerate(rows)]
    return []


def _written(finding: Finding) -> dict[str, object]:
    row: dict[str, object] = {}
    if evaluation := finding.evaluation:
        row["line"], row["effort"] = _written_line(evaluation.best), evaluation[1:]
    if verdict := finding.verdict:
        row["grade"], row["stake"] = verdict.grade.value, finding.stake
        row["reasons"] = [_written_reason(verdict.reason), _written_reason(verdict.best_reason)]
        row["played"], row["best"] = map(_written_line, (verdict.played, verdict.best))
    return row


def _written_line(line: Line) -> list[object]:
    score = line.score
    return [" ".join(map(str, moves_of(line))), score.value, score.proven, score.draw]


def _written_reason(reason: Reason) -> list[object]:
    line, more = " ".join(map(str, reason.line)), [*map(_written_reason, reason.more)]
    why, mover = reason.why.value, reason.mover.value
    return [why, mover, reason.board, reason.moves, line, more, reason.boards]


def _finding(game: Game, index: int, row: dict[str, Any]) -> Finding:
    evaluation = Evaluation(_line(*row["line"]), *row["effort"]) if "line" in row else None
    if "grade" not in row:
        return Finding(index, evaluation)
    lines = (_line(*row["played"]), _line(*row["best"]))
    reasons = map(_reason, row["reasons"])
    verdict = Verdict(game.steps[index].mover, *lines, Grade(row["grade"]), *reasons)
    return Finding(index, evaluation, verdict, row["stake"])


def _reason(row: list[Any]) -> Reason:
    why, mover, board, moves, line, more, boards = row
    further = tuple(map(_reason, more))
    return Reason(Why(why), Mark(mover), board, moves, _moves(line), further, tuple(boards))


def _line(moves: str, value: int, proven: bool, draw: float) -> Line:
    move, *rest = _moves(moves)
    return Line(move, Score(value, proven, draw), tuple(rest))


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(event for event in map(parse_event, text.split()) if isinstance(event, Move))
