"""The coach: moments, review, retry and analysis, as panels beside one board."""
