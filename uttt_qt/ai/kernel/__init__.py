"""The compiled search. Importing any module here but `cache` loads Numba."""
