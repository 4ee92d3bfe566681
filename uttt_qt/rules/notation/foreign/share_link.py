"""Starts, rules and moves that come inside a line of text, as in a share link. None is fetched."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from uttt_qt.errors import excerpt
from uttt_qt.i18n import _
from uttt_qt.rules.notation.positions import looks_like_position
from uttt_qt.rules.notation.scanner import Piece, Tag, TextLine
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.notation.tokens import Located, fault
from uttt_qt.rules.terms import Move

_FIELDS = {"state": "Position", "position": "Position", "fen": "Position"}
_FIELDS |= {"rules": "Rules", "variant": "Variant"}
_LINK = re.compile(r"(?<!\S)\S*?[?#&;](?:actions|moves|state|position|fen)=\S*", re.IGNORECASE)
_POSITION = re.compile(
    r"(?<![\w./])(?:(?:[xo.]{1,9}/){8}[xo.]{1,9} [xo] [1-9-](?![\w-])|[0-9]{93}(?![0-9])"
    r"|[xo];[xo#@.]{9};[xo./]+)",
    re.IGNORECASE,
)
_HEADER = re.compile(
    r"(rules|variant|fen|position(?=.*/)|result(?=: ?[01*][-/012]*$)) ?: ?(.+)", re.IGNORECASE
)


class NewStart(NamedTuple):
    """What follows is a game of its own, unless nothing has been read yet."""


def unpack(words: TextLine) -> Iterator[Piece | NewStart]:
    """The pieces that a run of words stands for."""
    line, text = words
    if header := _HEADER.fullmatch(text):
        yield Tag(header[1], Located(line, header[2]))
        return
    done = 0
    for link in _LINK.finditer(text):
        yield from _with_position(line, text[done : link.start()].strip())
        done = link.end()
        yield from _link(Located(line, link[0].rstrip(".,;)>\"'")))
    yield from _with_position(line, text[done:].strip())


def _with_position(line: int, text: str) -> Iterator[Piece | NewStart]:
    if found := _POSITION.search(text):
        before, position, after = text[: found.start()], found[0], text[found.end() :]
    elif looks_like_position(text):
        before, position, after = "", text, ""
    else:
        before, position, after = text, "", ""
    if before.strip():
        yield TextLine(line, before.strip())
    if position:
        yield NewStart()
        yield Tag("Position", Located(line, position))
    if after.strip():
        yield TextLine(line, after.strip())


def _link(link: Located) -> Iterator[Piece | NewStart]:
    query = re.split("[?#]", link.text.replace("&amp;", "&"), maxsplit=1)[-1]
    fields = [(name.lower(), plain(value)) for name, value in parse_qsl(re.sub("[?#]", "&", query))]
    yield NewStart()
    for name, value in fields:
        if name in _FIELDS:
            yield Tag(_FIELDS[name], Located(link.line, value))
    for name, value in fields:
        if name == "moves" and value:
            yield TextLine(link.line, f"1. {value}")
        elif name == "actions":
            yield _actions(Located(link.line, value.lower()))


def _actions(actions: Located) -> Piece:
    """uttt.ai writes each move as its side, then 9 * board + cell, both from 0."""
    moves = []
    for action in re.findall("[xo][^xo]*|[^xo]+", actions.text):
        if not re.fullmatch("[xo](?:[0-7]?[0-9]|80)", action):
            cause = _(
                "“{text}” is not a move. A move looks like {example}.",
                text=excerpt(action),
                example="x40",
            )
            return fault(actions, cause)
        moves.append(f"{action[0].upper()} {Move(*divmod(int(action[1:]), 9))}")
    return TextLine(actions.line, " ".join(["1.", *moves]))
