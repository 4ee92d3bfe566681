"""Lines above and below the moves. One is passed over only if it cannot hold a move."""

import re

# A longer line is no title, and is not searched as one: that is slow.
_LONGEST = 5000
_GAME = "game|partie|partida|partita|partij|spiel|المباراة|مباراة"
_PART = "round|match|no|nr|runde|ronda|manche|ronde"
_MOVE_COUNT = r"(?:move|turn|ply|zug|jugada|turno|mossa|coup|zet) ?[0-9]+(?::|(?=\.? [0-9]-[0-9]))"
_COUNT = r"\.? ?#?[0-9]+(?: of [0-9]+)?(?:[:.](?![0-9])|$|(?=,? (?:[^0-9]|[0-9]-[0-9]|[0-9]{4})))"
GAME_HEADING = re.compile(rf"\W*+(?:{_GAME}){_COUNT}", re.IGNORECASE)
# The number in a heading such as `Game 12` is not a move.
HEADING = rf"(?:\b(?:{_GAME}|{_PART})|#(?=[0-9])){_COUNT}|\b{_MOVE_COUNT}"
RESULT = r"(?<![0-9-])(?:1 ?- ?0|0 ?- ?1|1/2 ?- ?1/2)(?![0-9-])"
# Three letters, or any of another script. No move, and no slip in one, has so many.
WORD = re.compile(r"(?!timeout)\b(?:[^\W\d_]{3}|\w?[^\W\x00-\x7f])", re.IGNORECASE)
ANY_NUMBER = r"(?<![^\W_xo])[0-9]{1,2}(?!\w)"
CLEAR_MOVE = re.compile(r"\b[xo]?[0-9] ?- ?[0-9]\b|\b[nswec]{1,2}/[nswec]{1,2}\b", re.IGNORECASE)
_MAY_BE_A_MOVE = re.compile(
    r"\b[xor]?[0-9][^\w]{1,3}[0-9]\b|\br[0-9]c|: ?[1-9]{2}\b|^[0-9]+[.)]", re.IGNORECASE
)
_NO_MOVE = re.compile(
    rf"""https?://\S*|{HEADING}|(?<![0-9])(?:[0-9]{{1,4}}([-./])[0-9]{{1,2}}\1[0-9]{{2,4}}"""
    r"|[0-9]{4}[-./][0-9]{1,2}[-./][0-9]|[0-9]{1,2}(?::[0-9]{2})++|(?:19|20)[0-9]{2})(?![0-9])",
    re.IGNORECASE,
)


def without_dates(text: str) -> str:
    """Nor times, headings, addresses, or a result among words."""
    if len(text) > _LONGEST:
        return text
    rest = _NO_MOVE.sub(" ", text)
    return re.sub(RESULT, " ", rest) if WORD.search(rest) else rest


def is_title(text: str, doubtful: str) -> bool:
    if len(text) > _LONGEST:
        return False
    rest = without_dates(text)
    is_bare = not WORD.search(rest) and re.search(r"[0-9]|timeout|^[()!? ]+$", rest.strip(), re.I)
    in_doubt = re.search(doubtful, rest, re.IGNORECASE) or _MAY_BE_A_MOVE.search(rest)
    return not (is_bare or in_doubt or CLEAR_MOVE.search(rest))
