"""What is kept on disk: games, their index, settings, players and scores."""
