"""Replays in JSON: a game with its `moves`, a list of such games, or one to a line."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from uttt_qt.errors import UtttError
from uttt_qt.i18n import _
from uttt_qt.rules.game import Game
from uttt_qt.rules.notation.moves import not_a_move, parse_event
from uttt_qt.rules.notation.scanner import Scanner, Tag, TextLine
from uttt_qt.rules.notation.splitter import Draft
from uttt_qt.rules.notation.tokens import LineError, Located, fault
from uttt_qt.rules.terms import Move, move_at

_START = re.compile(r'\s*+\[?\s*+\{\s*+"\w++"\s*+:')
_BETWEEN_GAMES = re.compile(r"[\s,\[\]]*+")
_TAGS = {"player_x": "X", "player_o": "O", "game_id": "Round", "date": "Date", "event": "Event"}
_PAIRS = ((move_at, "row", "col"), (move_at, "row", "column"), (Move, "subboard", "subsquare"))


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def split_json(scanner: Scanner) -> Iterator[Draft]:
    """A game is decoded only when it is asked for. Nothing can be read beyond broken JSON."""
    text, decoder = scanner.text, json.JSONDecoder()
    while (gap := _BETWEEN_GAMES.match(text, scanner.offset)) and gap.end() < len(text):
        scanner.move_to(gap.end())
        line = scanner.line
        try:
            game, end = decoder.raw_decode(text, scanner.offset)
        except (ValueError, RecursionError) as error:
            scanner.move_to(getattr(error, "pos", scanner.offset))
            place = Located(scanner.line, text[scanner.offset :][:80].strip().split("\n")[0])
            yield Draft(errors=[fault(place, _("This JSON is damaged or cut short."))])
            return
        scanner.move_to(end)
        try:
            yield _draft(game, line)
        except LineError as error:
            yield Draft(errors=[error])


def _draft(game: Any, line: int) -> Draft:
    if not (isinstance(game, dict) and isinstance(game.get("moves"), list)):
        raise fault(Located(line, _as_text(game)), _("There is no game or position here."))
    tags = {
        tag: str(game[key]) for key, tag in _TAGS.items() if isinstance(game.get(key), str | int)
    }
    if all(isinstance(move, dict) for move in game["moves"]):
        words = [word for move in game["moves"] for word in _side_and_move(move, line)]
    else:
        words = [_as_text(game["moves"])]
    tags["Result"] = _result(game.get("result"), tags)
    if tags["Result"] in ("1-0", "0-1") and _is_drawn_by_the_standard_rules(words):
        tags["Rules"] = "most-boards"
    moves = [TextLine(line, " ".join(words))] * bool(words)
    return Draft([Tag(name, Located(line, value)) for name, value in tags.items()], [*moves])


def _as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _side_and_move(stated: dict[str, Any], line: int) -> list[str]:
    """All the ways in which a move is given must agree."""
    numbers = {name: value for name, value in stated.items() if type(value) is int}
    pairs = [(place, numbers[a], numbers[b]) for place, a, b in _PAIRS if {a, b} <= numbers.keys()]
    pairs += [(Move, *divmod(numbers["move_index"], 9))] if "move_index" in numbers else []
    moves = {place(a, b) if 0 <= a < 9 and 0 <= b < 9 else None for place, a, b in pairs}
    if len(moves) != 1 or None in moves:
        shown = _as_text(numbers or stated)
        raise fault(Located(line, shown), not_a_move(shown, '{"row": 4, "col": 4}'))
    side = str(stated.get("player")).upper()
    return [*[side] * (side in ("X", "O")), str(moves.pop())]


def _result(stated: object, tags: dict[str, str]) -> str:
    """Where it names nobody in particular, the moves decide."""
    said = re.sub(r"^winner: ?", "", str(stated).strip(), flags=re.IGNORECASE)
    sides = [side for side in "XO" if tags.get(side) == said] or [said.upper()]
    results = {"X": "1-0", "O": "0-1", "DRAW": "1/2-1/2"} | {
        r: r for r in ("1-0", "0-1", "1/2-1/2")
    }
    return results.get(sides[0], "*") if len(sides) == 1 else "*"


def _is_drawn_by_the_standard_rules(words: list[str]) -> bool:
    """Such a game has a winner on CodinGame, which counts the boards."""
    with contextlib.suppress(UtttError):
        moves = (parse_event(word) for word in words if word not in ("X", "O"))
        outcome = Game().play_all(moves).outcome
        return outcome is not None and outcome.winner is None
    return False
