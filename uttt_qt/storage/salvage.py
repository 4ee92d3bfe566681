"""Reads as much of a damaged JSON object as still makes sense."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec

JsonObject = dict[str, Any]
# A bracket, a name with its colon, or a value that is seen to have ended.
_TOKEN = r'([\[\]{}])|("(?:[^"\\\n]|\\.)*")\s*:|("(?:[^"\\\n]|\\.)*"|[-\w.+]+)(?=\s*[,\]}\n])'
_DEEPEST = 20


def valid_fields(stored: object, kinds: Mapping[str, Any]) -> JsonObject:
    """Those that are of their kind. In a list or an object, a bad entry costs only itself."""
    fields = {}
    for name, value in stored.items() if isinstance(stored, dict) else ():
        if (kind := kinds.get(name)) is None:
            continue
        if isinstance(value, list) and not _fits(value, kind):
            value = [entry for entry in value if _fits([entry], kind)]
        elif isinstance(value, dict) and not _fits(value, kind):
            value = {key: entry for key, entry in value.items() if _fits({key: entry}, kind)}
        if _fits(value, kind):
            fields[name] = msgspec.convert(value, kind)
    return fields


def _fits(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        return False
    return True


def read_object(data: bytes) -> tuple[JsonObject, bool]:
    """The object, and whether it had to be pieced together."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(whole := json.loads(data), dict):
            return whole, False
    root: JsonObject = {}
    within: list[Any] = [root]
    name, text = None, data.decode(errors="replace")
    for bracket, key, literal in re.findall(_TOKEN, text.partition("{")[2]):
        if bracket in ("]", "}"):
            within, name = within[:-1] or [root], None
            continue
        if key:
            name = next(iter(_parsed(key)), None)
            continue
        for value in [{} if bracket == "{" else []] if bracket else _parsed(literal):
            if isinstance(within[-1], list):
                within[-1].append(value)
            elif name is not None:
                within[-1][name] = value
            within += [value] * (bool(bracket) and len(within) < _DEEPEST)
        name = None
    return root, True


def _parsed(token: str) -> list[Any]:
    with contextlib.suppress(ValueError):
        return [] if "\ufffd" in token else [json.loads(token)]
    return []
