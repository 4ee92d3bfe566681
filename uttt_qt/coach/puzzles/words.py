"""The words for the puzzles' themes."""

from uttt_qt.coach.puzzles.themes import Theme
from uttt_qt.i18n import _


def theme_name(theme: Theme) -> str:
    return {
        Theme.FINISH: _("Win at once"),
        Theme.POISONED_BOARD: _("Poisoned board"),
        Theme.SACRIFICE: _("Sacrifice"),
        Theme.DOUBLE_THREAT: _("Two ways to win"),
        Theme.NO_SAFE_CELL: _("No safe cell"),
        Theme.TAKE_BOARD: _("Take a board"),
        Theme.BLOCK: _("Block a line"),
        Theme.FREE_CHOICE: _("Earn a free choice"),
        Theme.SAME_BOARD: _("Stay in one board"),
        Theme.THREAT: _("Make a threat"),
        Theme.SAFE_SEND: _("Send safely"),
        Theme.QUIET: _("Quiet move"),
    }[theme]


def idea(theme: Theme) -> str:
    """A first hint. It says what the right move does, and not where it is."""
    return {
        Theme.FINISH: _("Look for the board that wins you the game."),
        Theme.POISONED_BOARD: _("You could win a board now. Leave it."),
        Theme.SACRIFICE: _("Let your opponent win a board, and see where that sends you."),
        Theme.DOUBLE_THREAT: _("Threaten to win the game in two boards at once."),
        Theme.NO_SAFE_CELL: _("Leave your opponent only cells that let you win."),
        Theme.TAKE_BOARD: _("Win a board."),
        Theme.BLOCK: _("Take a cell that your opponent needs for a line."),
        Theme.FREE_CHOICE: _("Play for a free choice on your next move."),
        Theme.SAME_BOARD: _("Keep your opponent in the board that you play in."),
        Theme.THREAT: _("Make two in a row."),
        Theme.SAFE_SEND: _("Send your opponent to a board that they cannot win at once."),
        Theme.QUIET: _("The right move wins no board, and makes no new threat."),
    }[theme]
