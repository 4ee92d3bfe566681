"""The project's own errors. Each message is one line, ready to show as plain text."""


class UtttError(Exception):
    """Anything that went wrong for a reason the player can be told."""


class NotationError(UtttError, ValueError):
    """Text that is not a move or a position."""


class IllegalMoveError(UtttError, ValueError):
    """A well-formed event that the rules forbid here."""


class OutOfRangeError(UtttError, IndexError, ValueError):
    """A board, a cell or a count of events that does not exist."""


class RecordError(UtttError, ValueError):
    """A game file that cannot be read."""


class PlayerError(UtttError):
    """A name that nobody has, or that somebody else has."""


class EngineError(UtttError):
    """An engine that cannot be loaded or used."""


class UgiError(EngineError):
    """Another program that does not answer as an engine should. It is no fault of the app's."""


class NetworkError(UtttError):
    """An address that cannot be used, or a peer that breaks the protocol."""


def excerpt(text: str, limit: int = 40) -> str:
    """Someone else's text, made short and printable enough to quote in a one-line message."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text[:limit])
    return printable + "…" if len(text) > limit else printable
