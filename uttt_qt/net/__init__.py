"""Games with a friend at another machine: on the same network in lan/, or anywhere in online/."""
