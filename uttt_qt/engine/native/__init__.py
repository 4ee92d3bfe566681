"""The kernel as machine code: making it, keeping it, loading it and calling it."""
