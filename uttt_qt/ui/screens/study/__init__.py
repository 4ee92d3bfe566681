"""The coach: review, retry and analysis, as three panels beside one board."""
