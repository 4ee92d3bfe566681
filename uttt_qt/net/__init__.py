"""Games with a friend at another machine: one protocol, carried by a relay or over TCP."""
