"""Play on the same network, over TCP: protocol 1."""
