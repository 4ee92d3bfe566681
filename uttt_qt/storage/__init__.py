"""What is kept on disk: games, their index, settings, results and puzzle records."""
