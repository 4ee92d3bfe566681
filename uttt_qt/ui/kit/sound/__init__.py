"""The game's sounds."""
