"""The window around the screens: its menu, commands and navigation."""
