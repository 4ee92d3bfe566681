"""Carries the sealed protocol over TCP, between two machines on the same network."""
