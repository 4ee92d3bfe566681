"""Moves, positions and games as text: the game file, and its reader."""
