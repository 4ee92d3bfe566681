"""The files of other programs. Each form is also written afresh for random games."""

import json
import random

import pytest
from samples import DATA, game_of, random_game

from uttt_qt.rules import Game, Mark, RecordError, Rules, format_record, parse_record, read_record
from uttt_qt.rules.notation.reader import read_games
from uttt_qt.rules.notation.readings import AmbiguousError
from uttt_qt.rules.notation.record import tree_of

BROUGHT = DATA / "brought"
# Whole games, and games that break off at any length from eight moves on.
GAMES = [random_game(seed, longest=8 + seed * 3) for seed in range(30)]


def moves_in(record):
    return " ".join(map(str, record.game.events))


def signs_in(record):
    return [sign for node in tree_of(record).root.walk() for sign in node.signs]


def games_in(text):
    return [found.record.game for found in read_games(text)]


def test_the_signs_for_who_stands_better_are_kept_as_pgn_numbers_them():
    record = read_record(BROUGHT / "eval-signs.utn")
    assert moves_in(record) == "2-8 8-1 1-4 4-3 3-5 5-5 5-4 4-5 5-3 3-9 9-6 6-8 8-7 7-1 1-7 7-5"
    assert (signs_in(record), record.result) == ([14, 13, 15, 17, 19, 16, 18], "*")
    assert signs_in(parse_record(format_record(record))) == signs_in(record)


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("layout", ["5-5{0} 5-1!{0} 1-9{0}", "X 55{0}\nO 51!{0}\nX 19{0} 1-0"])
def test_a_sign_for_who_stands_better_is_no_move_and_no_result(gap, layout):
    numbers = {"+=": 14, "=+": 15, "±": 16, "∓": 17, "+-": 18, "-+": 19, "∞": 13, "+/−": 16}
    for sign, number in numbers.items():
        record = parse_record(layout.format(gap + sign))
        assert (moves_in(record), signs_in(record)) == ("5-5 5-1 1-9", [number, 1, number, number])
        assert record.result == ("1-0" if "1-0" in layout else "*")
