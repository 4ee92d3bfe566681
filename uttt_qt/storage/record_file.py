"""A versioned JSON file of lists of records. A bad value costs only itself."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any, get_type_hints

from msgspec import to_builtins

from uttt_qt.i18n import _
from uttt_qt.storage.salvage import read_object, valid_fields
from uttt_qt.storage.shared_file import FileFormat

Records = dict[str, tuple[Any, ...]]
# Stands among the lists of a file that must be left as it is.
_LATER = "later version"


def _mended(stored: object, kind: type) -> Any:
    kinds = get_type_hints(kind, include_extras=True)
    fields = valid_fields(stored, kinds)
    for name, inner in kinds.items():
        if isinstance(inner, type) and is_dataclass(inner) and isinstance(stored, dict):
            fields |= {name: _mended(stored[name], inner)} if name in stored else {}
    try:
        return kind(**fields)
    except TypeError:  # it lacks a value that has no default
        return None


def _holds(mended: object, stored: object) -> bool:
    if isinstance(stored, dict) and isinstance(mended, dict):
        return all(_holds(mended.get(name), value) for name, value in stored.items())
    if isinstance(stored, list) and isinstance(mended, list | tuple):
        return len(stored) == len(mended) and all(map(_holds, mended, stored))
    return stored == mended


def record_format(version: int, kinds: Mapping[str, type]) -> FileFormat[Records]:
    """`kinds` has the dataclass of each list's records."""
    empty: Records = dict.fromkeys(kinds, ())

    def decode(data: bytes) -> tuple[Records, bool]:
        stored, is_broken = read_object(data)
        if valid_fields(stored, {"version": int}).get("version", 0) > version:
            return empty | {_LATER: ()}, False
        lists = empty | valid_fields(stored, dict.fromkeys(kinds, list))
        records = {
            name: tuple(filter(None, (_mended(row, kind) for row in lists[name])))
            for name, kind in kinds.items()
        }
        return records, is_broken or not _holds({"version": version} | to_builtins(records), stored)

    def encode(records: Records) -> bytes:
        if _LATER in records:
            raise OSError(_("The file belongs to a later version of the app."))
        return json.dumps({"version": version} | to_builtins(records), indent=1).encode()

    return FileFormat(empty, decode, encode)
