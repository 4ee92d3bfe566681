"""The screens that fill the window, one at a time."""
