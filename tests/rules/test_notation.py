import contextlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import DATA, EMPTY, EVERY_RULE_SET, game_of, position, random_game
from work import calls_made_by

from uttt_qt.rules import (
    TIMEOUT,
    Ending,
    Game,
    Mark,
    Move,
    NotationError,
    Outcome,
    Penalty,
    Record,
    RecordError,
    Rules,
    UtttError,
    format_position,
    format_record,
    parse_event,
    parse_position,
    parse_record,
    read_record,
)
from uttt_qt.rules.game import MAX_EVENTS
from uttt_qt.rules.notation.record import assumptions_of

CLEAN = (DATA / "format-1.utn").read_text(encoding="utf-8")
ANNOTATED = (DATA / "format-2.utn").read_text(encoding="utf-8")
AFTER_5_3 = "/".join([EMPTY] * 4 + ["..x......"] + [EMPTY] * 4)
UTTT_AI = "0" * 38 + "1" + "0" * 42 + "0" * 9 + "220"


def test_the_sample_of_format_1_opens_whole():
    record = read_record(DATA / "format-1.utn")
    rules = Rules(clear_board=True, most_boards=True, turn_seconds=15)
    assert record.game == game_of("5-5 5-1 timeout 9-5 5-3 3-7", rules).resign(Mark.X)
    assert record.tags["X"] == 'Zoë "Z" O’Neil'
    assert record.tags["Event"] == "Kitchen table"
    assert format_record(record) == CLEAN


UNTIDY = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "one line": CLEAN.replace("\n", " "),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "case": CLEAN.replace("timeout", "TimeOut").replace("[Rules", "[RULES").replace("skip", "SKIP"),
    "commas": CLEAN.replace("5-5 5-1 ", "5-5, 5-1,"),
    "tabs": CLEAN.replace("5-5 5-1 ", "5-5\t5-1\t").replace('[O "', '[O\t"'),
    "dashes": CLEAN.replace("-", "\u2013").replace("5\u20133", "5 \u2014 3"),
    "quotes": CLEAN.replace(' "', " “").replace('"]', "”]"),
    "non-breaking spaces": CLEAN.replace(' "', '\u00a0"').replace(". ", ".\u00a0"),
    "title": "Our game 12 of 25 [the final]\n" + CLEAN,
    "comments": CLEAN.replace("5-1", "5-1 {not 5-2,\nsays [she]}"),
    "tight move numbers": CLEAN.replace("2. ", "2.").replace("9-5", "2... 9-5"),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_untidy_files_read_like_the_clean_one(form):
    assert parse_record(UNTIDY[form]) == parse_record(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[X "a"]\n\n5-5 5-5', "Line 3, at “5-5”: That cell is already taken"),
        ("5-5 5-1\n1-0x", "Line 2, at “x”"),
        ("5-0 5-1\n5-5", "Line 1, at “5-0”"),
        ("5=5 5-1\n1-2", "Line 1, at “5=5”"),
        ("5-5 * 5-1", "Nothing may follow"),
        ('[Format "3"]\n[Moves <new syntax>]', "format 3"),
        ('[Rules "gravity"]', "gravity"),
        ('[Penalty "jail"]', "lose-board"),
        ('[TurnTimer "7"]', "Line 1"),
        ('[Result "1-0"]\n5-5 0-1', "result is 1-0"),
        ('[X "a"]\n[X "b"]', "twice"),
        ('[X "a]', "A tag looks like"),
        ("5-5 {oops", "never closed"),
        ("", "no game"),
        ("Dear diary", "no game"),
    ],
)
def test_an_error_names_the_line_the_token_and_the_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


def test_limits():
    with pytest.raises(RecordError, match="1 MiB"):
        parse_record(b" " * (2**20 + 1))
    with pytest.raises(RecordError, match="20,000"):
        parse_record("timeout " * (MAX_EVENTS + 1))


def test_loading_does_work_linear_in_the_length():
    def calls(events):
        assert len(parse_record("timeout " * events).game.steps) == events
        return calls_made_by(lambda: parse_record("timeout " * events))

    assert calls(MAX_EVENTS) < 10.5 * calls(MAX_EVENTS // 10)


def test_an_unreached_result_was_declared():
    assert parse_record("5-5 ½-½").game.outcome == Outcome(None, Ending.AGREEMENT)
    assert parse_record('[Result "1-0"] 5-5').game.outcome == Outcome(Mark.X, Ending.RESIGNATION)


@given(
    st.integers(0, 999),
    st.sampled_from(EVERY_RULE_SET),
    st.sampled_from(Penalty),
    st.text(max_size=20),
)
def test_what_is_written_reads_back(seed, rules, penalty, name):
    game = random_game(seed, replace(rules, turn_seconds=3, penalty=penalty), timeouts=0.08)
    middle = len(game.steps) // 2
    record = Record(
        Game(game.position_after(middle)).play_all(game.events[middle:]),
        {"X": " ".join(name.splitlines())},
    )
    assert parse_record(format_record(record).encode()) == record
    assert parse_position(format_position(game.position), game.rules) == game.position


@pytest.mark.parametrize("text", ["5-3", "53", "ec", "EC", "C/NE", " 5\u20113 "])
def test_move_notations(text):
    assert parse_event(text) == Move(4, 2)
    assert parse_event("TIMEOUT") is TIMEOUT


@pytest.mark.parametrize(
    "text", [f"{AFTER_5_3} o 3", UTTT_AI, f"O;..@......;{AFTER_5_3.upper()}", "ec", "C/NE", "53"]
)
def test_every_notation_is_detected(text):
    record = parse_record(text)
    assert record.game.position == game_of("5-3").position
    assert bool(assumptions_of(record)) == (text == "53")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{AFTER_5_3} o", "three parts"),
        (f"{AFTER_5_3} z 3", "side to move"),
        (f"{AFTER_5_3} o 0", "1 to 9"),
        (f"{AFTER_5_3}/{EMPTY} o 3", "nine boards"),
        (f"{AFTER_5_3[1:]} o 3", "Board 1"),
        (f"xxxooo...{AFTER_5_3[9:]} o 3", "after it was won"),
        (f"xxx...xxx{AFTER_5_3[9:]} o 3", "after it was won"),
        (f"x{AFTER_5_3[9:]} o 1", "is closed"),
        (f"x/x/x/o/o/o/{EMPTY}/{EMPTY}/{EMPTY} x -", "after the game was won"),
        (UTTT_AI[:-1], "93 digits"),
        (UTTT_AI[:81] + "1" + UTTT_AI[82:], "do not match"),
        (UTTT_AI[:90] + "120", "numbers of marks"),
        (f"O;@.@......;{AFTER_5_3}", "ultimattt"),
    ],
)
def test_an_impossible_position_is_named(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(text)


def test_the_side_to_move_is_never_inferred_from_the_marks():
    assert position({1: "xx.x....."}, turn="x").turn is Mark.X


def mutated(text):
    def apply(edits):
        result = text
        for place, length, insert in edits:
            result = result[:place] + insert + result[place + length :]
        return result

    inserts = st.text('()!?$[]"\\{}-/;@#.* \n019xo½٣²', max_size=3) | st.text(max_size=2)
    return st.lists(
        st.tuples(st.integers(0, len(text)), st.integers(0, 3), inserts), max_size=4
    ).map(apply)


@settings(max_examples=500)
@given(
    st.one_of(
        *map(mutated, [CLEAN, ANNOTATED, f"{AFTER_5_3} o 3", UTTT_AI, f"O;..@......;{AFTER_5_3}"])
    ),
    st.binary(),
)
def test_fuzzing_gives_only_our_own_errors(text, junk):
    for source in (text, junk):
        with contextlib.suppress(RecordError):
            record = parse_record(source)
            written = format_record(record)
            assert parse_record(written).game == record.game
            assert format_record(parse_record(written)) == written
    with contextlib.suppress(NotationError):
        read = parse_position(text)
        assert read.legal_moves or read.outcome


@pytest.mark.parametrize("declares", [False, True])
def test_a_finished_game_cut_short_never_passes_for_a_finished_one(declares):
    game = random_game(1)
    game = game.truncated(30).resign(Mark.X) if declares else game
    text = format_record(Record(game, {"X": "Ann", "O": "Bo"}))
    refused = 0
    for length in range(text.index("\n\n"), len(text)):
        try:
            assert parse_record(text[:length]).game == game
        except RecordError:
            refused += 1
    assert refused > 100
    with pytest.raises(RecordError, match="damaged"):
        parse_record(text[: text.index("9. ")])


def test_every_known_tag_may_be_in_any_case():
    record = parse_record('[player1 "o"] [SERIES "human/0"] [shotsfrom "1"] [x "Ann"] 5-5')
    assert record.tags == {"Player1": "o", "Series": "human/0", "ShotsFrom": "1", "X": "Ann"}


def test_moves_are_numbered_by_turn_and_not_by_pairs_of_events():
    drinking = game_of("timeout 5-5 timeout 5-1 1-9", Rules(penalty=Penalty.DRINK))
    assert format_record(Record(drinking)).endswith("1. timeout 2. 5-5 timeout 3... 5-1 4. 1-9 *\n")
    late_start = parse_record(f"{AFTER_5_3} o 3\n3-7 7-3 3-8")
    assert format_record(late_start).endswith("1... 3-7 2. 7-3 3-8 *\n")


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game().position_after(3),
        lambda: Game().position_after(-1),
        lambda: Game().position.mark_at(Move(9, 0)),
        lambda: Game().position.mark_at(Move(0, -1)),
        lambda: Game().position.board_winner(-1),
        lambda: Game().position.empty_cells(9),
        lambda: Game().position.winning_cells(9, Mark.X),
        lambda: Game().position.was_lost_on_time(9),
        lambda: Game().position.settle_lost_board(9),
        lambda: replace(Game().position, x_cells=(0,)),
        lambda: replace(Game().position, o_cells=(512,) * 9),
    ],
)
def test_what_is_out_of_range_is_our_own_error_and_an_index_error(call):
    with pytest.raises(UtttError) as caught:
        call()
    assert isinstance(caught.value, IndexError)
