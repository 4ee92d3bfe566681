"""The course: its lessons, and what each of their steps asks for."""
