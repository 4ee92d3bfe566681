"""JSON that cannot be trusted: it is checked against the types of its fields."""

from typing import Annotated, Any

import msgspec

from uttt_qt.errors import NetworkError

Text = Annotated[str, msgspec.Meta(max_length=255)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
# In seconds since 1970. Every system can show a date before this one.
LATEST_TIME = 2**34
Time = Annotated[int, msgspec.Meta(ge=0, lt=LATEST_TIME)]


def from_json(data: bytes, kind: Any = dict) -> Any:
    """Unknown fields are ignored, so that a later release can add some."""
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise NetworkError(str(error)) from error
