"""Searches for what a player is told: each depends on the position, rules and effort alone."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.scores import Line, Report
from uttt_qt.rules import Move, Position
from uttt_qt.rules.symmetry import SYMMETRIES, Symmetry, standard_form, twins

if TYPE_CHECKING:
    from uttt_qt.engine.engine import Engine


def turned_line(line: Line, symmetry: Symmetry) -> Line:
    return Line(symmetry.move(line.move), line.score, tuple(map(symmetry.move, line.continuation)))


def analyse(
    engine: "Engine",
    position: Position,
    limits: Limits,
    *,
    view: int = 0,
    stop: StopFlag | None = None,
    moves: Collection[Move] | None = None,
    rank_all: bool = False,
    threads: int | None = 1,
    on_depth: Callable[[Report], None] | None = None,
    refine: Callable[[Position, Line], Line] | None = None,
) -> Report:
    """Search a position's standard form from an empty memory. Twin moves get one line.

    The network sees each of the eight `view`s a little differently, so another is a second opinion.
    Only with one thread and no time limit does a search repeat itself exactly.
    `refine` gets the position as it was searched and its best line, and gives a better line.
    """
    to_standard, further = standard_form(position), SYMMETRIES[view]
    symmetry = Symmetry(tuple(further.places[place] for place in to_standard.places))
    form, wanted = symmetry.position(position), set(map(symmetry.move, moves or ()))
    chosen = [
        min(wanted.intersection(group)) if moves else first
        for first, group in twins(form).items()
        if not moves or wanted.intersection(group)
    ]

    def turned_back(report: Report) -> Report:
        lines = tuple(turned_line(line, symmetry.inverse) for line in report.lines)
        return replace(report, lines=lines)

    engine.forget()
    found = engine.search(
        form,
        limits,
        stop=stop,
        moves=chosen,
        rank_all=rank_all,
        threads=threads,
        on_depth=on_depth and (lambda report: on_depth(turned_back(report))),
    )
    if refine:
        found = replace(found, lines=(refine(form, found.best), *found.lines[1:]))
    return turned_back(found)
