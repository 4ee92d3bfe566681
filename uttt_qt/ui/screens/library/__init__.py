"""Games: the list, what narrows it, and what can be done with the games in it."""
