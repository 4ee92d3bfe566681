"""The widgets. They show the model and pass on what the player does."""
