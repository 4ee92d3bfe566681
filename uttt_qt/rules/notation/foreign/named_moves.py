"""Sides, names and labels beside moves. A word that is none of these is refused."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from uttt_qt.i18n import _
from uttt_qt.rules.notation.foreign.titles import SIDES, count_clear_moves
from uttt_qt.rules.notation.positions import is_event
from uttt_qt.rules.notation.tokens import LineError, Located, Mover, fault, is_markup

# Passing over one of these would drop a turn.
_TURN_WORDS = {"pass", "passes", "skip", "skips", "null", "time"}


class _Run(NamedTuple):
    """The words beside one move, and that move's place among the tokens."""

    place: int
    words: list[Located]


def stray(place: Located) -> LineError:
    cause = _(
        "This is not a move, a side or a player’s name. "
        "Beside moves, a title or a remark goes in braces: {example}",
        example="{…}",
    )
    return fault(place, cause)


def with_movers(tokens: Sequence[Located], passed_over: list[str]) -> list[Located]:
    """The tokens without their words, and with a Mover before each move that names one."""
    texts = (token.text for token in tokens if type(token) is Located)
    moves_are_letters = not any(t[0].isdigit() or "/" in t for t in texts if not is_markup(t))
    kept: list[Located] = []
    runs: list[_Run] = []
    words: list[Located] = []
    for token in tokens:
        if type(token) is not Located or is_markup(token.text):
            kept.append(token)
        elif _is_word(token.text, moves_are_letters):
            words.append(token)
        else:
            runs.append(_Run(len(kept), words))
            kept.append(token)
            words = []
    if words and (not runs or runs[0].words or (runs[1:] and not runs[1].words)):
        raise stray(words[0])
    if words:
        following = [*(run.words for run in runs[1:]), words]
        runs = [_Run(run.place, after) for run, after in zip(runs, following, strict=True)]
    movers = _movers(runs, kept, passed_over)
    return [each for place, token in enumerate(kept) for each in (*movers.get(place, ()), token)]


def _is_word(text: str, moves_are_letters: bool) -> bool:
    word = text.rstrip(":")
    if word.lower() in SIDES or not word:
        return True
    has_colon, letters = word != text, sum(map(str.isalpha, word))
    if is_event(word):
        # Ed and Di are moves too, in another notation.
        is_name = has_colon or (word.istitle() and not moves_are_letters)
        return is_name and letters == len(word) == 2
    if not letters or "/" in word or count_clear_moves(word) or _means_a_turn(word.lower()):
        return False
    could_be_a_slip = any(map(str.isdigit, word)) or (
        moves_are_letters and word.islower() and any(letter in "abcdefghi" for letter in word)
    )
    return letters > 2 or has_colon or not could_be_a_slip


def _means_a_turn(word: str) -> bool:
    is_near = 5 < len(word) < 10 and difflib.SequenceMatcher(None, word, "timeout").ratio() > 0.75
    return is_near or word in _TURN_WORDS


def _movers(
    runs: Sequence[_Run], kept: Sequence[Located], passed_over: list[str]
) -> dict[int, list[Mover]]:
    movers: dict[int, list[Mover]] = {}
    names: dict[int, Located] = {}
    for place, words in runs:
        sides = [word for word in words if word.text.rstrip(":").lower() in SIDES]
        movers[place] = [Mover(side.line, side.text.rstrip(":")) for side in sides]
        phrase = " ".join(word.text for word in words if word.text.rstrip(":").lower() not in SIDES)
        if phrase.strip(": "):
            passed_over.append(phrase)
            if not sides and words[0].line != kept[place].line:
                raise stray(words[0])
            if not sides:
                names[place] = Located(words[0].line, phrase.rpartition(": ")[2])
    if names and not _are_two_players(runs, names):
        _check_label(runs, kept, names)
        return movers
    for place, name in names.items():
        movers[place] = [Mover(name.line, name.text.rstrip(":"))]
    return movers


def _are_two_players(runs: Sequence[_Run], names: dict[int, Located]) -> bool:
    """The first moves name them both, in one style, and no other name follows."""
    first = [names[run.place].text for run in runs[:2] if run.place in names]
    players = {name.text.lower() for name in names.values()}
    styles = {(name[-1] == ":", name.isalpha() and name.islower()) for name in first}
    return len(first) == len(players) == 2 and len(styles) == 1


def _check_label(runs: Sequence[_Run], kept: Sequence[Located], names: dict[int, Located]) -> None:
    """Words before the first move are a label if they end in a colon or lead a line of moves."""
    leads_a_line = len(runs) > 1 and kept[runs[0].place].line == kept[runs[1].place].line
    opening = {names[run.place].text.lower() for run in runs[:2] if run.place in names}
    others = [name for name in names.values() if name.text.lower() not in opening]
    if len(opening) == 2 and others:
        raise stray(others[0])
    for place, name in names.items():
        if place != runs[0].place or not (leads_a_line or name.text.endswith(":")):
            raise stray(name)
