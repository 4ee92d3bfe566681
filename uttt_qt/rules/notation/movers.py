"""Sides and names beside moves. Words that are neither are refused, naming their line."""

from collections.abc import Sequence

from uttt_qt.i18n import _
from uttt_qt.rules.notation.tokens import LineError, Located, Mover, fault, is_markup
from uttt_qt.rules.terms import Mark

SIDES = {"x": Mark.X, "o": Mark.O, "white": Mark.X, "black": Mark.O}


class Name(Located):
    """A word that may be part of a player's name."""


def stray(place: Located) -> LineError:
    cause = _(
        "This is not a move, a side or a player’s name. "
        "Beside moves, a title or a remark goes in braces: {example}",
        example="{…}",
    )
    return fault(place, cause)


def with_movers(tokens: Sequence[Located], passed_over: list[str]) -> list[Located]:
    """With a Mover before each move that has a side or a name before it, or else after it."""
    beside: list[list[Located]] = [[]]
    moves: dict[int, Located] = {}
    for place, token in enumerate(tokens):
        if isinstance(token, Mover | Name):
            beside[-1].append(token)
        elif type(token) is Located and not is_markup(token.text):
            moves[place] = token
            beside.append([])
    if beside[-1] and (beside[0] or not beside[1]):
        raise stray(beside[-1][0])
    movers: dict[int, list[Mover]] = {}
    names: dict[int, Mover] = {}
    for place, words in zip(moves, beside[1:] if beside[-1] else beside, strict=False):
        movers[place] = [word for word in words if isinstance(word, Mover)]
        if parts := [word for word in words if isinstance(word, Name)]:
            names[place] = Mover(parts[0].line, " ".join(part.text for part in parts))
            movers[place].append(names[place])
            passed_over.append(names[place].text)
    if names:
        _check_names([*names.values()], [*names] == [*moves][: len(names)], len(moves))
    return [
        each
        for place, token in enumerate(tokens)
        if not isinstance(token, Mover | Name)
        for each in (*movers.get(place, ()), token)
    ]


def _check_names(names: list[Mover], are_of_first_moves: bool, moves: int) -> None:
    """Two players are named at every move, or side by side at the first two."""
    players = list({name.text.lower(): name for name in reversed(names)}.values())
    first, *others = sorted(players, key=names.index)
    if others[1:]:
        raise stray(others[1])
    is_pair = len(names) == 2 and first.line == names[1].line
    is_pair &= not any(name.text.islower() or " " in name.text for name in names)
    if not (others and are_of_first_moves and (is_pair or 2 < len(names) == moves)):
        raise stray(first)
