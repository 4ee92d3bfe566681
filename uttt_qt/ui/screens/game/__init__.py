"""The screen on which a game is played, and the parts beside its board."""
