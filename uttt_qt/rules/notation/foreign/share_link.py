"""The share links of Faim9/uttt and uttt.ai. They are parsed, never fetched."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from uttt_qt.rules.notation.form import LineForm, NewStart
from uttt_qt.rules.notation.moves import not_a_move
from uttt_qt.rules.notation.scanner import Piece, Tag, TextLine
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.tokens import Located, fault
from uttt_qt.rules.terms import Move

_FIELDS = {"state": "Position", "position": "Position", "fen": "Position"}
_FIELDS |= {"rules": "Rules", "variant": "Variant"}
_LINK = re.compile(r"(?<!\S)\S*?[?#&;](?:actions|moves|state|position|fen)=\S*", re.IGNORECASE)


def _unpack(found: re.Match[str], line: int) -> Iterator[Piece | NewStart]:
    link = found[0].rstrip(".,;)>\"'")
    query = re.split("[?#]", link.replace("&amp;", "&"), maxsplit=1)[-1]
    fields = [(name.lower(), plain(value)) for name, value in parse_qsl(re.sub("[?#]", "&", query))]
    yield NewStart()
    for name, value in fields:
        if name in _FIELDS:
            yield Tag(_FIELDS[name], Located(line, value))
    for name, value in fields:
        if name == "moves" and value:
            yield TextLine(line, f"1. {value}")
        elif name == "actions":
            yield _actions(Located(line, value.lower()))


def _actions(actions: Located) -> Piece:
    """uttt.ai writes each move as its side, then 9 * board + cell, both from 0."""
    moves = []
    for action in re.findall("[xo][^xo]*|[^xo]+", actions.text):
        if not re.fullmatch("[xo](?:[0-7]?[0-9]|80)", action):
            return fault(actions, not_a_move(action, "x40"))
        moves.append(f"{action[0].upper()} {Move(*divmod(int(action[1:]), 9))}")
    return TextLine(actions.line, " ".join(["1.", *moves]))


FORM = LineForm(_LINK, _unpack)
