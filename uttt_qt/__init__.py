"""Ultimate Tic-Tac-Toe for the desktop."""

__version__ = "1.2.0"
