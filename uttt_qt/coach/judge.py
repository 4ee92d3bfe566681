"""Judges single moves: those of a review, second tries, and answers to puzzles."""

import math
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from uttt_qt.coach import evidence
from uttt_qt.coach.evaluations import Evaluation, Evaluations
from uttt_qt.coach.evidence import Evidence
from uttt_qt.coach.hint import find_hint
from uttt_qt.coach.lines import last_move, leading_to, moves_of, played_out, plies_to_end
from uttt_qt.coach.verdicts import Grade, Verdict, compare, is_better
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line
from uttt_qt.rules import Move, Position
from uttt_qt.rules.symmetry import twins_of

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine


class Judge:
    def __init__(
        self,
        engine: "Engine",
        known: Evaluations,
        stop: StopFlag | None,
        allowance: float = math.inf,
    ) -> None:
        self._engine, self._stop = engine, stop
        self.evidence = Evidence(engine, known, stop, allowance)
        self._lines: dict[tuple[Position, Line], Line] = {}

    def verdict(self, position: Position, move: Move) -> Verdict:
        if not self.evidence.has_examined(position, move):
            self.evidence.examine(position, move)
        after, best = position.play(move), self.evidence.evaluation(position).best
        if after.outcome:
            played = last_move(position, move)
        else:
            played = leading_to(move, self._line(after, self.evidence.evaluation(after).best))
        is_same = best.move in twins_of(position, move)
        if best.score.proven and not played.score.proven:
            if is_same or best.score.loses_in is not None:
                played = self._line(position, Line(move, best.score))
            elif played.score.value > best.score.value:
                played = replace(played, score=replace(played.score, value=best.score.value))
        best = played if is_same or not is_better(best, played) else self._line(position, best)
        is_at_fault = best != played and self.evidence.is_at_fault(position, move)
        return compare(self._engine, position, played, best, is_at_fault, self._stop)

    def _line(self, position: Position, line: Line) -> Line:
        if plies_to_end(line.score) and reduce(Position.play, moves_of(line), position).outcome:
            return line
        if (position, line) not in self._lines:
            self._lines[position, line] = played_out(self._engine, position, line, self._stop)
        return self._lines[position, line]


def judge(
    engine: "Engine", position: Position, move: Move, stop: StopFlag | None = None
) -> Verdict:
    return Judge(engine, Evaluations(), stop).verdict(position, move)


def judge_attempt(
    engine: "Engine", position: Position, move: Move, mistake: Verdict, stop: StopFlag | None = None
) -> Verdict:
    """Judge a second try against what the review found, so that the two never disagree."""
    if move == mistake.played.move:
        return mistake
    if move == mistake.best.move:
        best, reason = mistake.best, mistake.best_reason
        return Verdict(mistake.mover, best, best, Grade.BEST, reason, reason)
    return _judge_against(engine, position, move, mistake.best, stop)


def refute(
    engine: "Engine", position: Position, move: Move, right: Move, stop: StopFlag | None = None
) -> Verdict:
    """Judge a move against one that is known to be right, such as a puzzle's answer."""
    if move == right:
        hint = find_hint(engine, position, stop, move)
        line = Line(move, hint.score, hint.best_line[1:])
        return Verdict(position.turn, line, line, Grade.BEST, hint.reason, hint.reason)
    limits = Limits(nodes=evidence.LOOKS[-2])
    best = analyse(engine, position, limits, stop=stop, moves=[right]).best
    return _judge_against(engine, position, move, best, stop)


def _judge_against(
    engine: "Engine", position: Position, move: Move, best: Line, stop: StopFlag | None
) -> Verdict:
    known = Evaluations({position: Evaluation(best, effort=math.inf)})
    return Judge(engine, known, stop).verdict(position, move)
