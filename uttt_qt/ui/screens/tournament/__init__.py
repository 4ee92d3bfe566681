"""A tournament: setting one up, its next game, and its table."""
