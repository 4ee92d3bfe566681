"""Mines puzzles from the opening and the middle game, where a proof is seldom in reach."""

import math
import random
from collections import Counter
from collections.abc import Iterator

from uttt_qt.coach.puzzles.bundled import HARDEST, Goal, Puzzle
from uttt_qt.coach.puzzles.themes import PuzzleTheme, theme_of
from uttt_qt.engine.analysis import analyse
from uttt_qt.engine.engine import Engine
from uttt_qt.engine.levels import LADDER
from uttt_qt.engine.limits import Limits
from uttt_qt.lab.puzzles import play_game, shape_of
from uttt_qt.rules import Move, Position, format_position
from uttt_qt.rules.position import count_empty

# The expected score by which the answer must beat every other move, in each of two long searches.
MARGIN = 0.15
LONG_SEARCH = Limits(nodes=4_000_000)
# Short searches pass over most positions first. Each has a narrower margin.
_SIEVES = ((Limits(nodes=4000), 0.1), (Limits(nodes=100_000), 0.13))
# An answer that leaves the solver far behind would not feel like one.
_LEAST_CHANCE = 0.4
_PLAYERS = LADDER[:8]
_FEWEST_CHOICES = 4
# Each theme's share of the puzzles, and the fewest empty cells that it may have. Boards to take
# are so common that these can all come from the opening.
_THEMES = {
    PuzzleTheme.SAFE_SEND: (0.26, 40),
    PuzzleTheme.TAKE_BOARD: (0.3, 60),
    PuzzleTheme.POISONED_BOARD: (0.26, 40),
    PuzzleTheme.FORK: (0.18, 40),
}
_SHORT_SEARCHES = (
    *(Limits(depth=depth) for depth in (1, 2, 3)),
    *(Limits(nodes=nodes) for nodes in (750, 6000)),
)


def clear_best(
    engine: Engine, position: Position, limits: Limits, margin: float, view: int = 0
) -> Move | None:
    """The move that beats every other by the margin, if one does."""
    lines = analyse(engine, position, limits, view=view, rank_all=True).lines
    if len(lines) < len(position.legal_moves):  # Twins would be two answers.
        return None
    best, second = lines[0].score, lines[1].score
    is_clear = best.chance >= max(_LEAST_CHANCE, second.chance + margin)
    return lines[0].move if is_clear else None


def mine_early(count: int, seed: int) -> Iterator[Puzzle]:
    """At most one from each game."""
    engine, rng = Engine(), random.Random(seed)
    found, seen = Counter[PuzzleTheme](), set[str]()
    while found.total() < count:
        # From the end, where the rarer themes are.
        for position in reversed(play_game(engine, rng, _PLAYERS)):
            themes = {
                theme
                for theme, (share, cells) in _THEMES.items()
                if found[theme] < share * count and count_empty(position) >= cells
            }
            has_choice = (
                position.required is not None and len(position.legal_moves) >= _FEWEST_CHOICES
            )
            is_wanted = themes and has_choice and shape_of(position) not in seen
            if is_wanted and (puzzle := _puzzle(engine, position, themes)):
                found[puzzle.theme] += 1
                seen.add(shape_of(position))
                yield puzzle
                break


def _puzzle(engine: Engine, position: Position, themes: set[PuzzleTheme]) -> Puzzle | None:
    fitting = {m: t for m in position.legal_moves if (t := theme_of(position, [m])) in themes}
    move = clear_best(engine, position, *_SIEVES[0]) if fitting else None
    searches = (_SIEVES[1], (LONG_SEARCH, MARGIN, 0), (LONG_SEARCH, MARGIN, 1))
    if move not in fitting or any(clear_best(engine, position, *each) != move for each in searches):
        return None
    misses = sum(analyse(engine, position, each).best.move != move for each in _SHORT_SEARCHES)
    # To take a board is the first thing that anybody tries, and to leave one the last.
    instinct = {PuzzleTheme.TAKE_BOARD: -1, PuzzleTheme.POISONED_BOARD: 2}.get(fitting[move], 0)
    points = 0.6 * math.log2(len(position.legal_moves)) + 0.7 + misses + instinct
    return Puzzle(
        format_position(position), Goal.BEST, (move,), fitting[move], min(HARDEST, round(points))
    )
