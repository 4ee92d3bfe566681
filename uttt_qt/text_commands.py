"""`uttt show`, `uttt review` and `uttt engine`."""

import argparse
import json
import sys
from pathlib import Path

from uttt_qt import wording
from uttt_qt.coach import words as coach_words
from uttt_qt.coach.pictures import picture_of
from uttt_qt.coach.plain import plain
from uttt_qt.coach.review import Finding, accuracy, review_game, turning_point
from uttt_qt.coach.verdicts import SOUND
from uttt_qt.errors import RecordError
from uttt_qt.rules import Game, Mark, Move, Position, Record, format_position
from uttt_qt.rules.notation.reader import SeveralGamesError, read_game
from uttt_qt.rules.notation.readings import AmbiguousError
from uttt_qt.rules.notation.record import MAX_BYTES, assumptions_of, read_bytes
from uttt_qt.system.streams import private_input


def argument_bytes(name: str) -> bytes:
    """What is in the file that a command line names; `-` is standard input."""
    return sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else read_bytes(Path(name))


def _read_chosen(args: argparse.Namespace) -> Record:
    try:
        record = read_game(argument_bytes(args.file), args.game)
    except SeveralGamesError as error:
        advice = f"Choose one with --game N, from 1 to {error.count}."
        raise RecordError(f"{args.file}: {error} {advice}") from error
    except RecordError as error:
        readings = error.readings if isinstance(error, AmbiguousError) else ()
        if not args.reading or args.reading > len(readings):
            raise RecordError(f"{args.file}: {error}") from error
        record = readings[args.reading - 1].record
    for assumption in assumptions_of(record):
        print(f"uttt: {assumption()}", file=sys.stderr)
    return record


def _draw(position: Position) -> str:
    def cell(board: int, place: int) -> str:
        lost = position.was_lost_on_time(board)
        mark = position.board_winner(board) if lost else position.mark_at(Move(board, place))
        return mark.name if mark else "."

    def row(band: int, line: int) -> str:
        boards = range(3 * band, 3 * band + 3)
        return " | ".join(" ".join(cell(b, 3 * line + c) for c in range(3)) for b in boards)

    bands = ("\n".join(row(band, line) for line in range(3)) for band in range(3))
    return "\n------+-------+------\n".join(bands)


def show(args: argparse.Namespace) -> None:
    record = _read_chosen(args)
    game, position = record.game, record.game.position
    if args.json:
        summary = {
            "position": format_position(position),
            "result": record.result,
            "events": [str(event) for event in game.events],
            "tags": record.all_tags,
        }
        print(json.dumps(summary, indent=2))
        return
    print(_draw(position), end="\n\n")
    for mark in Mark:
        if won := [str(board + 1) for board in range(9) if position.board_winner(board) is mark]:
            print(f"Boards won by {mark.name}: {' '.join(won)}")
    if game.outcome:
        print(f"{record.result}: {wording.ending(game.outcome)}")
    else:
        print(wording.turn_heading(position.turn.name, position.required))


def _describe(game: Game, finding: Finding) -> dict[str, object]:
    event, verdict = str(game.steps[finding.index].event), finding.verdict
    if verdict is None:
        ungraded = {"move": event, "grade": None, "best": None, "reason": wording.timeout_label()}
        return ungraded | {
            "plain": ungraded["reason"],
            "cells": [],
            "why": None,
            "line": [],
            "best_line": [],
        }
    picture = picture_of(game.position_after(finding.index), verdict.reason, verdict.best_line)
    return {
        "move": event,
        "grade": verdict.grade.value,
        "best": str(verdict.best.move),
        "reason": coach_words.in_full(verdict),
        "plain": plain(verdict.reason),
        "cells": [str(cell) for cell in picture.cells],
        "why": verdict.reason.why.value,
        "line": [str(move) for move in verdict.line],
        "best_line": [str(move) for move in verdict.best_line],
    }


def review(args: argparse.Namespace) -> None:
    game = _read_chosen(args).game
    from uttt_qt.engine.engine import Engine

    findings = list(review_game(Engine(), game))[:0:-1]
    accuracies = {mark.value: accuracy(findings, mark) for mark in Mark}
    turn = turning_point(findings, game.outcome.winner if game.outcome else None)
    if args.json:
        moves = [_describe(game, finding) for finding in findings]
        print(json.dumps({"moves": moves, "accuracy": accuracies, "turning_point": turn}, indent=2))
        return
    for finding in findings:
        step, verdict = game.steps[finding.index], finding.verdict
        line = f"{step.number:>3}. {step.mover.name} {step.event!s:<7}"
        if verdict:
            line += f" {'lost' if verdict.is_lost else verdict.grade.value:<10}"
        if verdict and verdict.grade not in SOUND:
            line += f" {coach_words.in_full(verdict)}"
        print(line.rstrip() + (" (turning point)" if finding.index == turn else ""))
    for side, share in accuracies.items():
        if share is not None:
            print(f"Accuracy of {side.upper()}: {share:.0%}")


def engine(_args: argparse.Namespace) -> None:
    from uttt_qt.engine.ugi import UgiServer

    UgiServer(lambda line: print(line, flush=True)).run(private_input())
