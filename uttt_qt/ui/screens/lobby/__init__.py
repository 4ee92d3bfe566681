"""The one screen for meeting a friend: online, or on the same network."""
