"""The files of other programs. Each form is also written afresh for random games."""

import json
import random

import pytest
from samples import DATA, game_of, random_game

from uttt_qt.rules import Mark, RecordError, Rules, format_record, parse_record, read_record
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


def as_actions(game):
    for number, step in enumerate(game.steps):
        board, cell = step.event
        if game.position_after(number).required is None:
            yield f"Choose local board {board}"
        yield f"Local board {board}: {step.mover.value}({cell // 3},{cell % 3})"


def as_history(game):
    for number, move in enumerate(game.events):
        yield from move[game.position_after(number).required is not None :]


def test_the_samples_from_openspiel():
    assert moves_in(read_record(BROUGHT / "openspiel-actions.txt")) == (
        "7-4 4-2 2-6 6-3 3-2 2-9 9-1 1-1 1-7 7-9 9-6 6-6 6-1 1-4 4-6 6-9 9-7 7-7 7-1 1-3 3-6 5-5 "
        "5-9 9-3"
    )
    assert moves_in(read_record(BROUGHT / "openspiel-history.txt")) == (
        "9-8 8-4 4-1 1-2 2-8 8-3 3-6 6-9 9-3 3-9 9-9 9-7 7-2 2-4 4-7 7-4 4-4 6-7 7-5 5-6 6-4 8-5 "
        "5-7 7-7 7-3"
    )


def test_what_openspiel_itself_writes_is_read():
    pyspiel, rng = pytest.importorskip("pyspiel"), random.Random(1)
    for _game in range(20):
        state, actions = pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state(), []
        while not state.is_terminal():
            actions.append(state.action_to_string(action := rng.choice(state.legal_actions())))
            state.apply_action(action)
        game = parse_record(str(actions)).game
        assert game.outcome.result == {1: "1-0", 0: "1/2-1/2", -1: "0-1"}[state.returns()[0]]
        for text in (state.history_str(), str(state.history()), state.serialize()):
            assert parse_record(text).game == game


@pytest.mark.parametrize(
    "write", ["\n".join, str, json.dumps, lambda words: json.dumps(words, indent=1)]
)
def test_openspiels_actions_in_any_layout(write):
    texts = [write(list(as_actions(game))) for game in GAMES]
    assert [parse_record(text).game for text in texts] == GAMES
    assert games_in("\n".join(texts[-5:])) == GAMES[-5:]
    with pytest.raises(RecordError, match="The side to move here is X"):
        parse_record(write(["Choose local board 4", "Local board 4: o(1,1)"]))


@pytest.mark.parametrize("layout", ["[{}]", "{}", "A title\n\n{}\n"])
@pytest.mark.parametrize("separator", [", ", ",", " ", "\n"])
def test_openspiels_history_in_any_layout(layout, separator):
    texts = [layout.format(separator.join(map(str, as_history(game)))) for game in GAMES[3:]]
    assert [parse_record(text).game for text in texts] == GAMES[3:]


def test_histories_one_to_a_line_are_many_games():
    assert games_in("\n".join(str(list(as_history(game))) for game in GAMES)) == GAMES


def test_pairs_are_not_taken_for_a_history():
    assert parse_record("4 4 3 3 2 2 7 7").game == game_of("5-5 5-1 1-9 9-5")
    with pytest.raises(RecordError, match="at “0 0”"):
        parse_record("4 4 3 3 2 2 7 7 0 0")
    with pytest.raises(AmbiguousError, match="OpenSpiel"):
        parse_record("[4, 4, 3, 3, 2, 2, 7, 7]")
    with pytest.raises(RecordError, match="already taken"):
        parse_record("4, 4, 0, 4, 0, 1, 1")


def as_replay(game, fields=("row", "col", "subboard", "subsquare", "move_index")):
    def move(step):
        (row, col), (board, cell) = row_and_column(step.event), step.event
        known = {"row": row, "col": col, "subboard": board, "subsquare": cell}
        known["move_index"] = 9 * board + cell
        return {"player": step.mover.name, "duration_ms": 2.5, **{n: known[n] for n in fields}}

    winner = game.outcome and {Mark.X: "Winner: Ann", Mark.O: "Winner: Bo"}.get(game.outcome.winner)
    result = winner or ("Draw" if game.outcome else None)
    return {
        "player_x": "Ann",
        "player_o": "Bo",
        "result": result,
        "moves": [*map(move, game.steps)],
    }


def test_the_sample_replay():
    record = read_record(BROUGHT / "json-moves.json")
    assert moves_in(record) == (
        "8-6 6-7 7-6 6-2 2-6 6-9 9-4 4-9 9-5 5-9 9-6 6-8 8-4 4-3 3-6 4-6 7-4 5-1 1-5 5-5"
    )
    assert (record.tags["X"], record.tags["O"], record.result) == ("MapleBot", "CedarBot", "0-1")


@pytest.mark.parametrize("fields", [("row", "col"), ("subsquare", "subboard"), ("move_index",)])
def test_replays_alone_in_a_list_or_one_to_a_line(fields):
    replays = [as_replay(game, fields) for game in GAMES]
    assert parse_record(json.dumps(replays[0]).encode("utf-16")).game == GAMES[0]
    assert games_in(json.dumps(replays, indent=2)) == GAMES
    assert games_in("\n".join(map(json.dumps, replays))) == GAMES


def test_a_replay_that_was_won_by_most_boards_has_that_rule():
    games = (random_game(seed, Rules(most_boards=True)) for seed in range(99))
    game = next(game for game in games if game.outcome.ending.value == "most-boards")
    assert parse_record(json.dumps(as_replay(game))).game == game


def test_a_bad_replay_is_named_and_costs_only_itself():
    good, odd = as_replay(GAMES[0]), as_replay(GAMES[1])
    odd["moves"][3]["row"] = (odd["moves"][3]["row"] + 1) % 9
    text = "\n".join(map(json.dumps, [good, odd, {"moves": 3}, {"moves": ["5-5"]}, good]))[:-9]
    first, second, third, fourth, last = (found.record for found in read_games(text))
    assert (first.game, fourth.game) == (GAMES[0], game_of("5-5"))
    assert "Line 2" in str(second)
    assert "is not a move" in str(second)
    assert "Line 3" in str(third)
    assert "Line 5" in str(last)
    assert "cut short" in str(last)


def as_rows(game, columns, first, name=0):
    for number, step in enumerate(game.steps):
        (row, col), (board, cell) = row_and_column(step.event), step.event
        places = {"row": row, "col": col, "column": col, "board": board, "cell": cell}
        known = {key: place + first for key, place in places.items()} | {"game": name}
        known |= {"turn": number + 1, "ply": number, "player": step.mover.name, "move": step.event}
        yield [str(known.get(name.lower(), 7)) for name in columns]


def test_the_sample_table():
    assert moves_in(read_record(BROUGHT / "csv-table.csv")) == (
        "1-6 6-9 9-8 8-3 3-1 1-8 8-1 1-4 4-4 4-5 5-6 6-7 7-4 4-2"
    )


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ("ms col player turn row", 0),
        ("Ply Row Visits Column", 1),
        ("cell rollouts board", 0),
        ("player board cell row col", 1),
        ("turn move ms", 0),
    ],
)
def test_a_header_names_the_columns_in_any_order(columns, first, separator):
    def table(header, rows):
        return "\n".join(map(separator.join, [header, *rows]))

    header, games = columns.split(), GAMES[6::4]
    for game in games:
        assert parse_record(table(header, as_rows(game, header, first))).game == game
    header = ["game", *header]
    rows = [row for n, game in enumerate(games) for row in as_rows(game, header, first, n)]
    assert games_in(table(header, rows)) == games


def test_a_header_says_whether_two_digits_are_a_row_or_a_board():
    assert parse_record("row,col\n0,4").game == game_of("2-2")
    assert parse_record("board,cell\n0,4").game == game_of("1-5")


@pytest.mark.parametrize("name", ["score-line.txt", "opened-line.txt"])
def test_a_first_line_that_may_hold_a_move_is_refused(name):
    with pytest.raises(RecordError, match="Line 1"):
        read_record(BROUGHT / name)
