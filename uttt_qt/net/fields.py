"""Dataclasses to and from JSON that cannot be trusted."""

import json
from dataclasses import MISSING, fields
from typing import Any, Literal, TypeVar, get_args, get_origin

from uttt_qt.errors import NetworkError

_LONGEST_TEXT = 255
_LARGEST_NUMBER = 2**31

Kind = TypeVar("Kind")


def json_object(data: bytes) -> dict[str, Any]:
    try:
        body = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise NetworkError("not JSON") from error
    if not isinstance(body, dict):
        raise NetworkError("not a JSON object")
    return body


def to_fields(instance: Any) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    values = ((field, getattr(instance, field.name)) for field in fields(instance))
    return {field.name: value for field, value in values if value != field.default}


def from_fields(kind: type[Kind], body: dict[str, Any], longest: int = _LONGEST_TEXT) -> Kind:
    """Check each field against its annotation. Unknown fields are ignored.

    A field with a default may be missing, so that one can be added without refusing older data.
    """
    values = {}
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name in body or field.default is MISSING:
            value = body.get(field.name)
            if not _fits(value, field.type, longest):
                raise NetworkError(f"bad field: {field.name}")
            values[field.name] = (
                (get_origin(field.type) or list)(value) if isinstance(value, list) else value
            )
    return kind(**values)


def _fits(value: object, annotation: Any, longest: int) -> bool:
    if get_origin(annotation) is Literal:
        return isinstance(value, str) and value in get_args(annotation)
    if get_origin(annotation) in (list, tuple):
        return isinstance(value, list) and all(_fits(item, str, longest) for item in value)
    if type(value) is not annotation:
        return False
    if isinstance(value, str):
        return len(value) <= longest
    return isinstance(value, int) and 0 <= value < _LARGEST_NUMBER
