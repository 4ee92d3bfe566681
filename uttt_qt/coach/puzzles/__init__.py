"""The bundled puzzles, their themes, a player's record of them, and the choice of the next."""
