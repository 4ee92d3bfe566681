"""Writes a review into its game, as signs, comments and side lines."""

import contextlib
import functools
from collections.abc import Iterable

from uttt_qt.coach import words
from uttt_qt.coach.review import Finding
from uttt_qt.coach.verdicts import Grade
from uttt_qt.rules import IllegalMoveError, Record
from uttt_qt.rules.notation.record import record_of, tree_of
from uttt_qt.rules.notation.tokens import SIGNS

_SIGNS = {Grade.INACCURACY: SIGNS["?!"], Grade.MISTAKE: SIGNS["?"], Grade.BLUNDER: SIGNS["??"]}


def with_grades(record: Record, findings: Iterable[Finding]) -> Record:
    """The player's own notes stay, and a sign of theirs stands in place of the coach's."""
    tree = tree_of(record).copy()
    line = tree.end.path
    for finding in findings:
        verdict = finding.verdict
        if not verdict or verdict.grade not in _SIGNS:
            continue
        node = line[finding.index + 1]
        if not set(node.signs) & set(SIGNS.values()):
            node.signs = (_SIGNS[verdict.grade], *node.signs)
        said = f"{words.grade_name(verdict.grade)}. {words.in_full(verdict)}"
        if said not in node.comment:
            node.add_comment(said)
        with contextlib.suppress(IllegalMoveError):  # a tree that is full
            functools.reduce(tree.add, verdict.best_line, line[finding.index])
    return record_of(tree, record.tags)
