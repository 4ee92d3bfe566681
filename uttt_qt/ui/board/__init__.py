"""The board: what it shows, how it is painted, and the view that is played on."""
