"""Online play: encrypted messages, left for the friend at an ntfy server."""
