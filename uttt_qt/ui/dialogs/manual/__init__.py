"""The manual, the changelog, and their viewer."""
