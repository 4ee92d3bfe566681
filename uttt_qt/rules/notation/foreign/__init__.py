"""Other people's ways to write a game."""
