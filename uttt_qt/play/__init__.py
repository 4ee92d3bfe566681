"""A game being played: its model, the turn loop, and those who listen to it."""
