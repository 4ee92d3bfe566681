"""Tells moves from the prose around them."""

import re
from enum import Enum, auto

from uttt_qt.rules.notation.positions import is_event
from uttt_qt.rules.notation.text import plain
from uttt_qt.rules.terms import Mark

SIDES = {"x": Mark.X, "o": Mark.O, "white": Mark.X, "black": Mark.O}

_GAME = "game|partie|partida|partita|partij|spiel|المباراة|مباراة"
_PART = "round|match|no|nr|runde|ronda|manche|ronde"
_MOVE_COUNT = r"(?:move|turn|ply|zug|jugada|turno|mossa|coup|zet) ?[0-9]+(?::|(?=\.? [0-9]-[0-9]))"
_COUNT = r"\.? ?#?[0-9]+(?: of [0-9]+)?(?:[:.](?![0-9])|$|(?=,? (?:[^0-9]|[0-9]-[0-9]|[0-9]{4})))"
GAME_HEADING = re.compile(rf"\W*+(?:{_GAME}){_COUNT}", re.IGNORECASE)
# The number in a heading such as `Game 12` is not a move.
HEADING = re.compile(
    rf"(?:\b(?:{_GAME}|{_PART})|#(?=[0-9])){_COUNT}|\b{_MOVE_COUNT}", re.IGNORECASE
)

_RESULT = re.compile(r"(?<![0-9-])(?:1 ?- ?0|0 ?- ?1|1/2 ?- ?1/2)(?![0-9-])")
_POINT = "(?:[ns][ew]?|[wce])"
# Slips such as `5=5` count, so that they are reported. Dates do not.
_CLEAR_MOVE = re.compile(
    r"(?<![0-9])(?<![0-9]-)[0-9](?: ?- ?[0-9]|[=_][0-9])+(?!-?[0-9])"
    rf"|^[0-9]{{1,2}}-[0-9]{{1,2}}(?![0-9-])|\b{_POINT}/{_POINT}\b|\br[0-9]c[0-9]\b",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(
    r"(?<![0-9])(?:[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
    r"|(?:19|20)[0-9]{2})(?![0-9])"
)
_ADDRESS = re.compile(r"https?://\S*")
_WORD = re.compile(r"[^\W\d_]+")
_LEADING_NUMBER = re.compile(
    r"[|>#* -]*+([0-9]{1,5})(?:(?P<dot>[.):])(?![0-9](?![0-9-]))|[ ,;|]++(?!-))"
)


class Moves(Enum):
    """What a line may hold. All but the first also turn up in prose."""

    CLEAR = auto()
    NUMBERS = auto()
    LETTERS = auto()
    TIMEOUT = auto()


def count_clear_moves(text: str) -> int:
    return len(_CLEAR_MOVE.findall(_RESULT.sub(" ", text)))


def moves_in(text: str) -> Moves | None:
    if count_clear_moves(text):
        return Moves.CLEAR
    for other in (_ADDRESS, _RESULT, HEADING, _DATE_OR_TIME):
        text = other.sub(" ", text)
    number = r"(?<![^\W_xoXO])[0-9]{1,2}(?!\w)" if is_worded(text) else "[0-9]"
    if re.search(number, re.sub(r"^[0-9]+[.)]+(?![0-9])", "", text)):
        return Moves.NUMBERS
    events = [word for word in _WORD.findall(text) if is_event(word)]
    if not events:
        return None
    return Moves.LETTERS if any(len(word) == 2 for word in events) else Moves.TIMEOUT


def is_worded(text: str) -> bool:
    """Whether there is a word here that is neither a move nor a side. `Ed` before a number is."""
    if re.search(r"\b[A-I][a-i]:? \(?[0-9]++(?![.)])", text):
        return True
    words = _WORD.findall(_CLEAR_MOVE.sub(" ", text))
    return any(not is_event(word) and word.lower() not in SIDES for word in words)


def is_sentence(text: str) -> bool:
    """Several words and nothing else, which no slip in a move looks like."""
    words = [word.strip(",.:;!?()-") for word in text.split()]
    is_plain = all(word.replace("'", "").replace("’", "").isalpha() for word in words if word)
    return is_plain and len(words) > 1 and _has_long_word(text)


def _has_long_word(text: str) -> bool:
    words = _WORD.findall(text)
    return any((len(word) > 2 or not word.isascii()) and not is_event(word) for word in words)


def is_surely_moves(text: str) -> bool:
    moves = moves_in(text)
    if moves in (None, Moves.CLEAR):
        return moves is not None
    rest = HEADING.sub(" ", text).strip()
    first = rest.split(" ")[0].rstrip(",;")
    if leading_number(text) is not None or (is_event(first) and first.islower()):
        return True
    return not (is_worded(rest) and _has_long_word(rest))


def leading_number(text: str) -> int | None:
    """The move number that a line starts with. In a table it has no dot."""
    found = _LEADING_NUMBER.match(text)
    if not found:
        return None
    rest = text[found.end() :]
    is_row = count_clear_moves(rest) or moves_in(rest) is Moves.LETTERS
    is_row = is_row or (len(found[1]) == 1 and rest[:2].lower().strip(" ,;|") in ("x", "o"))
    return int(found[1]) if found["dot"] or is_row else None


def start_of_aside(words: str) -> int | None:
    """Where a `;` starts a comment, as in PGN. Others stand between moves, or inside a title."""
    first, *parts = words.split(";")
    place, first = len(first), plain(first)
    has_names = is_worded(first)
    is_link = "?" in first and "=" in first and words[place - 1] != " "
    is_position = re.match(r";[xo#@.]{9};", words[place : place + 11], re.IGNORECASE)
    if is_link or is_position or (has_names and moves_in(first) is None):
        return None
    # In a row such as `1;Ann;5-5`, a word is a field like any other.
    with_moves = [index for index, part in enumerate(parts) if _is_only_moves(plain(part))]
    for index, part in enumerate(parts):
        is_field = with_moves and index < with_moves[-1] and words[place - 1 : place].strip()
        if not is_field and _is_remark(plain(part), has_names, first[-1:].isalpha()):
            return place
        place += len(part) + 1
    return None


def _is_only_moves(part: str) -> bool:
    return bool(moves_in(part)) and not is_worded(part)


def _is_remark(part: str, has_names: bool, follows_letters: bool) -> bool:
    if is_worded(part):
        is_slip = follows_letters and all(len(word) <= 2 for word in _WORD.findall(part))
        return not is_slip and not (has_names and moves_in(part))
    return bool(re.fullmatch(r"[+-][0-9.]+|[0-9:]+:[0-9]{2}", part))
