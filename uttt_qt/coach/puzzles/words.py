"""The words for the puzzles' tasks and themes."""

from uttt_qt.coach.puzzles.bundled import Goal, Puzzle
from uttt_qt.coach.puzzles.choice import Problem
from uttt_qt.coach.puzzles.themes import PuzzleTheme
from uttt_qt.i18n import _, ngettext


def theme_name(theme: PuzzleTheme) -> str:
    return {
        PuzzleTheme.FINISH: _("Win at once"),
        PuzzleTheme.POISONED_BOARD: _("Poisoned board"),
        PuzzleTheme.SACRIFICE: _("Sacrifice"),
        PuzzleTheme.DOUBLE_THREAT: _("Two ways to win"),
        PuzzleTheme.NO_SAFE_CELL: _("No safe cell"),
        PuzzleTheme.TAKE_BOARD: _("Take a board"),
        PuzzleTheme.FORK: _("Two threats at once"),
        PuzzleTheme.SAFE_SEND: _("Find the safe cell"),
        PuzzleTheme.BLOCK: _("Block a line"),
        PuzzleTheme.FREE_CHOICE: _("Earn a free choice"),
        PuzzleTheme.SAME_BOARD: _("Stay in one board"),
        PuzzleTheme.THREAT: _("Make a threat"),
        PuzzleTheme.QUIET: _("Quiet move"),
    }[theme]


def idea(theme: PuzzleTheme) -> str:
    """A first hint. It says what the right move does, and not where it is."""
    return {
        PuzzleTheme.FINISH: _("Look for the board that wins you the game."),
        PuzzleTheme.POISONED_BOARD: _("You could win a board now, but leave it."),
        PuzzleTheme.SACRIFICE: _("Let your opponent win a board, and see where that sends you."),
        PuzzleTheme.DOUBLE_THREAT: _("Threaten to win the game in two boards at once."),
        PuzzleTheme.NO_SAFE_CELL: _("Leave your opponent only cells that let you win."),
        PuzzleTheme.TAKE_BOARD: _("Win a board."),
        PuzzleTheme.FORK: _("One mark can make two in a row twice."),
        PuzzleTheme.SAFE_SEND: _("Avoid the many cells that give away a board or a free choice."),
        PuzzleTheme.BLOCK: _("Take a cell that your opponent needs for a line."),
        PuzzleTheme.FREE_CHOICE: _("Play for a free choice on your next move."),
        PuzzleTheme.SAME_BOARD: _("Keep your opponent in the board that you play in."),
        PuzzleTheme.THREAT: _("Make two in a row."),
        PuzzleTheme.QUIET: _("The right move wins no board, and makes no new threat."),
    }[theme]


def task(problem: Problem, moves_made: int = 0) -> str:
    mark = problem.position.turn.name
    if not isinstance(problem, Puzzle):
        return _("{mark} to find a better move", mark=mark)
    if problem.goal is Goal.WIN:
        left = problem.length - moves_made
        return ngettext(
            "{mark} to win in {count} move", "{mark} to win in {count} moves", left, mark=mark
        )
    if problem.goal is Goal.BEST:
        return _("{mark} to find the best move", mark=mark)
    return _("{mark} to hold the draw", mark=mark)
