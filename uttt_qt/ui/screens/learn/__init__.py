"""Learn: the course and the puzzles in one place, and a lesson on the board."""
