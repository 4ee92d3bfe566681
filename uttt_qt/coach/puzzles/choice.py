"""Chooses a player's next puzzle: one that comes back, a mistake of their own, or one that fits."""

import random
from collections.abc import Sequence
from enum import Enum

from uttt_qt.coach.puzzles.bundled import Goal, Puzzle
from uttt_qt.coach.puzzles.record import COMFORT, Mistake, PlayerRecord
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.coach.reasons import Why


class Source(Enum):
    ALL = "all"
    OWN = "own"


Topic = Source | PuzzleTheme | Why
Problem = Puzzle | Mistake

# The themes, or the goal, that train against each kind of mistake.
_REMEDIES: dict[Why, tuple[PuzzleTheme | Goal, ...]] = {
    Why.MISSED_FORCED_WIN: (Goal.WIN,),
    Why.ALLOWED_FORCED_WIN: (Goal.DRAW,),
    Why.MISSED_WIN: (PuzzleTheme.FINISH,),
    Why.ALLOWED_WIN: (PuzzleTheme.SAFE_SEND, PuzzleTheme.BLOCK),
    Why.POISONED_BOARD: (PuzzleTheme.POISONED_BOARD,),
    Why.GAVE_FREE_CHOICE: (PuzzleTheme.FREE_CHOICE, PuzzleTheme.SAFE_SEND),
    Why.GAVE_BOARD: (PuzzleTheme.SAFE_SEND, PuzzleTheme.SAME_BOARD),
    Why.ALLOWED_THREAT: (PuzzleTheme.SAFE_SEND, PuzzleTheme.BLOCK),
    Why.NO_SAFE_CELL: (PuzzleTheme.NO_SAFE_CELL, PuzzleTheme.SAME_BOARD),
    Why.MISSED_BOARD: (PuzzleTheme.TAKE_BOARD, PuzzleTheme.SACRIFICE),
    Why.MISSED_BLOCK: (PuzzleTheme.BLOCK,),
    Why.MISSED_THREAT: (PuzzleTheme.THREAT, PuzzleTheme.DOUBLE_THREAT),
    Why.WEAK_CELL: (PuzzleTheme.QUIET, PuzzleTheme.THREAT),
}


def _is_about(puzzle: Puzzle, topic: Topic) -> bool:
    if isinstance(topic, Why):
        return not {puzzle.theme, puzzle.goal}.isdisjoint(_REMEDIES.get(topic, PuzzleTheme))
    return topic in (Source.ALL, puzzle.theme)


def next_problem(
    record: PlayerRecord,
    puzzles: Sequence[Puzzle],
    topic: Topic,
    rng: random.Random,
    passed: Sequence[str] = (),
    is_time_for_own: bool = False,
) -> Problem | None:
    """None once nothing of the topic is left. Those whose keys were `passed` over are left out."""
    own = [m for m in reversed(record.mistakes) if topic in (*Source, m.kind)]
    problems: list[Problem] = [*own, *(each for each in puzzles if _is_about(each, topic))]
    left = {key: each for each in problems if (key := each.key) not in passed}
    if record.attempt and record.attempt.key in left:
        return left[record.attempt.key]
    missed = [key for key in sorted(record.due, key=record.due.__getitem__) if key in left]
    if missed and record.due[missed[0]] <= record.turn:
        return left[missed[0]]
    untried = [each for key, each in left.items() if not record.has_tried(key)]
    mistake = next((each for each in untried if isinstance(each, Mistake)), None)
    if mistake and (topic is not Source.ALL or is_time_for_own):
        return mistake
    if fresh := [each for each in untried if isinstance(each, Puzzle)]:
        aim = record.skill - COMFORT + rng.uniform(-0.5, 0.5)
        return min(fresh, key=lambda each: (abs(each.difficulty - aim), rng.random()))
    return mistake or (left[missed[0]] if missed else None)
