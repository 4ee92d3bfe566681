"""Ultimate Tic-Tac-Toe for the desktop."""

__version__ = "1.1.0"
