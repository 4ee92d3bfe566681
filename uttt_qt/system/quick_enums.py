"""Makes PySide's enums quickly: their 3,000 members cost a tenth of the time to the first paint.

`enum` checks each name and value for every case that it supports. These are all plain numbers.
"""

import contextlib
import enum
import sys
from collections.abc import Iterator
from typing import Any

# This fills `enum`'s own tables, so it is for the installers' Python, on which a test compares it.
IS_AVAILABLE = sys.version_info[:2] == (3, 11)


def _are_plain(members: object) -> bool:
    """Pairs of a number and a name that cannot hide an attribute, as PySide lists them."""
    return isinstance(members, list) and all(
        type(pair) is tuple and pair[0][:1].isupper() and type(pair[1]) is int for pair in members
    )


def _add_members(kind: Any, members: list[tuple[str, int]]) -> None:
    by_name, by_value, names = kind._member_map_, kind._value2member_map_, kind._member_names_
    is_number = issubclass(kind, int)
    for name, value in members:
        if (member := by_value.get(value)) is None:
            member = int.__new__(kind, value) if is_number else object.__new__(kind)
            vars(member).update(_value_=value, _name_=name, __objclass__=kind)
            member._sort_order_ = len(names)
            by_value[value] = member
            names.append(name)
        type.__setattr__(kind, name, member)
        by_name[name] = member


@contextlib.contextmanager
def making_enums_quickly() -> Iterator[None]:
    maker: Any = enum.EnumType
    usual = maker._create_

    def create(base: Any, name: str, members: Any, **options: Any) -> Any:
        if base not in (enum.Enum, enum.IntEnum) or not _are_plain(members):
            return usual(base, name, members, **options)
        kind = usual(base, name, [], **options)
        _add_members(kind, members)
        return kind

    if IS_AVAILABLE:
        maker._create_ = create
    try:
        yield
    finally:
        maker._create_ = usual
