"""Who plays, and their ratings and scores. It needs no Qt, and stores nothing."""
