"""Play between two copies of the app. docs/network.md describes the protocol."""
