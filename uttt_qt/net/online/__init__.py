"""Online play: sealed letters, left for the friend at an ntfy server."""
