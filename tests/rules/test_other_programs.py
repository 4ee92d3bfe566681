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


def row_and_column(move):
    return move.board // 3 * 3 + move.cell // 3, move.board % 3 * 3 + move.cell % 3


def as_upgn(game):
    words = []
    for number, move in enumerate(game.events):
        row, column = row_and_column(move)
        words += [f"{number // 2 + 1}."] * (number % 2 == 0) + [f"{'ABCDEFGHI'[column]}{9 - row}"]
    ending = f"{'#' * bool(game.outcome.winner)} {game.outcome.result}" if game.outcome else ""
    return f'[Event "E"]\n[X "Ann"]\n[O "Bo"]\n\n{" ".join(words)}{ending}\n'


def as_ugn(game):
    words = []
    for step in game.steps:
        board, outcome = step.event.board, step.outcome
        signs = "!" if step.won_board is not None else "/" * step.position.is_closed(board)
        signs += ("#" if outcome.winner else "%") if outcome else ""
        words.append(f"{'ABCDEFGHI'[board]}{step.event.cell + 1}{signs}")
    pairs = "\n".join(" ".join(words[first : first + 2]) for first in range(0, len(words), 2))
    result, closing = "In Progress", "*"
    if game.outcome:
        result = game.outcome.winner.name if game.outcome.winner else "Draw"
        closing = game.outcome.result
    return f'[PlayerX "Ann"]\n[PlayerO "Bo"]\n[Result "{result}"]\n\n{pairs}\n{closing}\n'


def test_upgn_counts_rows_from_the_bottom():
    record = read_record(BROUGHT / "upgn.upgn")
    assert moves_in(record) == (
        "8-1 1-7 7-4 4-7 7-3 3-7 7-1 1-9 9-5 5-8 8-6 6-8 8-3 3-8 8-2 2-9 9-6 6-7 7-2 2-8 9-4"
    )
    assert (record.result, record.tags["X"], record.game.declared) == ("1-0", "Ann", None)


def test_in_ugn_an_exclamation_mark_is_no_praise():
    record = read_record(BROUGHT / "ugn.ugn")
    assert moves_in(record) == (
        "6-1 1-1 1-6 6-6 6-2 2-8 8-1 1-4 4-1 1-3 3-5 5-6 6-3 3-1 1-9 9-8 8-5 5-2 2-5 5-7 7-6"
    )
    assert (record.result, record.tags["X"], record.tags["O"]) == ("1-0", "Lena", "Omar")
    assert signs_in(record) == []


@pytest.mark.parametrize("write", [as_upgn, as_ugn])
def test_letters_and_digits_are_read_by_their_tags_or_else_by_what_is_legal(write):
    short = [game.truncated(count) for game in GAMES[:9] for count in (1, 2)]
    assert games_in("\n".join(map(write, [*short, *GAMES]))) == [*short, *GAMES]
    assert [parse_record(write(game).split("\n\n")[1]).game for game in GAMES] == GAMES
    with pytest.raises(AmbiguousError, match=r"row from the bottom.*letter for the board"):
        parse_record("A1")
