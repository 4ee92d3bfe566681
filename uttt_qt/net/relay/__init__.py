"""Servers that keep a sealed message for a friend."""
