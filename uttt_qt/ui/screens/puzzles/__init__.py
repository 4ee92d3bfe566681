"""The puzzles, and the card that leads to them from a player's commonest mistakes."""
