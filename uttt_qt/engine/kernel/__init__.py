"""The source of the engine's machine code. The app itself imports only `state`."""
