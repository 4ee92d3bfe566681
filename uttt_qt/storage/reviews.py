"""A game's review, kept beside it for as long as the moves and the engine stay the same."""

import contextlib
import functools
import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from uttt_qt import __version__
from uttt_qt.ai.scores import Line, Score
from uttt_qt.coach import review
from uttt_qt.coach.reasons import Reason, Why, explain_move
from uttt_qt.coach.review import Finding, Grade, Verdict
from uttt_qt.rules import Game, Move, Record, format_record, parse_event
from uttt_qt.storage.game_file import REVIEW_SUFFIX
from uttt_qt.system.assets import RESOURCES
from uttt_qt.system.folders import write_atomically

VERSION = 1


@functools.cache
def _network() -> int:
    return zlib.crc32((RESOURCES / "network.bin").read_bytes())


def reviewer() -> str:
    """Names all that a review depends on besides the moves."""
    budgets = (review.BEST_MOVE_BUDGET.nodes, review.PLAYED_MOVE_BUDGET.nodes)
    return " ".join(map(str, (__version__, f"{_network():08x}", *budgets)))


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
    row: dict[str, object] = {"x_chance": finding.x_chance}
    if verdict := finding.verdict:
        reason = verdict.reason
        row |= {"grade": verdict.grade.value, "why": [reason.why.value, reason.board, reason.moves]}
        for name, line in (("played", verdict.played), ("best", verdict.best)):
            moves = " ".join(map(str, (line.move, *line.continuation)))
            row[name] = [moves, line.score.value, line.score.proven]
    return row


def _finding(game: Game, index: int, row: dict[str, Any]) -> Finding:
    if "grade" not in row:
        return Finding(index, row["x_chance"], None)
    mover, (why, board, moves) = game.steps[index].mover, row["why"]
    lines = (_line(*row["played"]), _line(*row["best"]))
    reasons = (
        Reason(Why(why), mover, board, moves),
        explain_move(game.position_after(index), lines[1]),
    )
    verdict = Verdict(mover, *lines, Grade(row["grade"]), *reasons)
    return Finding(index, row["x_chance"], verdict)


def _line(moves: str, value: int, proven: bool) -> Line:
    move, *rest = (event for event in map(parse_event, moves.split()) if isinstance(event, Move))
    return Line(move, Score(value, proven), tuple(rest))
