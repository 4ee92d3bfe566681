"""One game, as people and other programs write it."""

import locale

import pytest
from samples import DATA, game_of

from uttt_qt import i18n
from uttt_qt.rules import (
    Ending,
    Game,
    Mark,
    Outcome,
    RecordError,
    Rules,
    format_position,
    format_record,
    parse_event,
    parse_record,
    read_record,
)
from uttt_qt.rules.notation.readings import AmbiguousError
from uttt_qt.rules.notation.record import assumptions_of, tree_of

BROUGHT = DATA / "brought"
GAME = game_of("5-5 5-1 1-9 9-5")
AFTER_5_3 = format_position(game_of("5-3").position)
FROM_5_3 = Game(game_of("5-3").position).play_all(map(parse_event, ["3-7", "7-3", "3-8"]))


def said(record):
    return " ".join(words() for words in assumptions_of(record))


@pytest.mark.parametrize(
    ("name", "assumed"),
    [
        ("annotated.utn", ""),
        ("indented.utn", ""),
        ("label-first-line.txt", "“Moves:”"),
        ("link-actions.txt", ""),
        ("link-moves.txt", ""),
        ("names-first-line.txt", "“Ann … Bo”"),
        ("row-column.txt", "row and column of the whole grid, counting from 0"),
        ("sides.txt", ""),
        ("signs-first-line.txt", ""),
        ("table.txt", ""),
        ("wide-digits.txt", ""),
    ],
)
def test_each_sample_gives_the_game(name, assumed):
    record = read_record(BROUGHT / name)
    assert record.game == GAME
    assert assumed in said(record) if assumed else not said(record)


def test_every_note_is_kept():
    assert format_record(read_record(BROUGHT / "annotated.utn")).split("\n\n")[1] == (
        "{A test} 1. 5-5 {my plan} 1... 5-1?! (1... 5-9! 2. 9-5) 2. 1-9?? 9-5 {the end} *\n"
    )


def test_a_link_may_hold_a_position():
    assert read_record(BROUGHT / "link-state.txt").game == Game(GAME.position)


def test_the_tags_of_pgn_set_the_start_and_the_players():
    record = read_record(BROUGHT / "fen-tag.pgn")
    assert (record.game, record.game.steps[0].mover) == (FROM_5_3, Mark.O)
    assert (record.tags["X"], record.tags["O"]) == ("A", "B")
    assert parse_record(format_record(record)) == record


@pytest.mark.parametrize(
    ("system", "name", "guess"),
    [("cp1251", "Анна", "cp1251"), ("UTF-8", "Àííà", "cp1252"), ("unknown", "Àííà", "cp1252")],
)
def test_what_is_not_unicode_is_in_the_code_page_of_the_system(monkeypatch, system, name, guess):
    monkeypatch.setattr(locale, "getencoding", lambda: system)
    record = read_record(BROUGHT / "cyrillic-1251.utn")
    assert (record.game, record.tags["X"]) == (GAME, name)
    assert f"read as {guess}. Names and comments may be garbled" in said(record)


def test_a_game_from_cutegames():
    record = parse_record(
        '[Event "*"]\n[Site "CuteGames"]\n[Date "??"]\n[Round "1"]\n[white "one"]\n[black "two"]\n'
        '[Result "0-1"]\n[FEN "startpos"]\n[Adjudicated "Out of time"]\n[Winner "two"]\n'
        '[Loser "one"]\n[PlyCount "4"]\n\n1. 5-5 5-1 2. 1-9 9-5 0-1\n\n\n'
    )
    assert (record.game, said(record)) == (GAME.resign(Mark.X), "")
    assert (record.tags["X"], record.tags["O"]) == ("one", "two")


@pytest.mark.parametrize(
    "text",
    [
        "5-5; 5-1; 1-9;9-5;",
        "ee;ea;ai;ie",
        "; a remark\n5-5 5-1 ; not {this [one\n1-9 9-5",
        "X: 5-5; O: 5-1; X: 1-9; O: 9-5",
        "Ann 5-5; Bo 5-1; Ann 1-9; Bo 9-5",
        "Ann (X): 5-5\nBo (O): 5-1\nAnn (X): 1-9\nBo (O): 9-5",
        "Player 1: 5-5\nPlayer 2: 5-1\nPlayer 1: 1-9\nPlayer 2: 9-5",
        "Ed 5-5 Di 5-1 Ed 1-9 Di 9-5",
        "5-5 Ann\n5-1 Bo\n1-9 Ann\n9-5 Bo",
        "X5-5 O5-1 x1-9 o9-5",
        "Move 1: 5-5\nMove 2: 5-1\nMove 3: 1-9\nMove 4: 9-5",
        "Here is my game\n5-5 5-1\n1-9 9-5\n\nSent from my phone",
        "Game 12: 5-5 5-1 1-9 9-5",
        "Game 15\n55 51 19 95",
        "Ann v Bo, 2026-12-25 14:30 (1-0)\n\n5-5 5-1 1-9 9-5",
        "25.12.2026\n55 51 19 95",
        "Lost by timeout\n1. 5-5 5-1 2. 1-9 9-5",
        "When he was 15\n5-5 5-1 1-9 9-5",
        "Moves: 55\n51\n19\n95",
        "Moves: ee\nea\nai\nie",
        "Ann 55\nBo 51\nAnn 19\nBo 95",
        "| # | X | O |\n|---|---|---|\n| 1 | 5-5 | 5-1 |\n| 2 | 1-9 | 9-5 |",
        '"No";"Side";"Move"\n1;"X";"5-5"\n1;"O";"5-1"\n2;"X";"1-9"\n2;"O";"9-5"',
        "1 5-5 0:03 5-1 0:10\n2 1-9 (1.5s) 9-5 +0.35",
        "1\nX\n5-5\n2\nO\n5-1\n3\nX\n1-9\n4\nO\n9-5",
        "1;X;Zoë;5-5\n2;O;Bo;5-1\n3;X;Zoë;1-9\n4;O;Bo;9-5",
        "Move,Side,No,Remarks\n5-5,X,1,checked\n5-1,O,2,\n1-9,X,3,\n9-5,O,4,checked",
        "row,col\n4.0,4.0\n3.0,3.0\n2.0,2.0\n7.0,7.0",
        "turn,player,row,col,ms\n1,X,4,4,75\n2,O,3,3,8\n\n3,X,2,2,11\n4,O,7,7,1204",
        'sep=;\nNo;Move;Comment\n1;5-5;"not 1-1"\n;;\n2;5-1;\n3;1-9;12\n4;9-5;',
        "Ann 5-5\nBo 5-1\nAnn 1-9\nBo 9-5\nAnn wins 1-0 on 2026-12-25",
        "1 55 51\n2 19 95",
        "* 5-5\n* 5-1\n- 1-9\n- 9-5",
        "> **5-5** → 5-1 -> 1-9 → 9-5",
        '```\n["5-5", "5-1", "1-9", "9-5"]\n```',
        "1. 5-5\n1. 5-1\n1. 1-9\n1. 9-5",
        "position startpos moves 5-5 5-1 1-9 9-5",
        "५-५ ५-१ ۱-۹ ๙-๕",
        "１．５－５　５－１，２．１－９　９－５",
        "Look: <https://example.org/a?game=7&amp;moves=5-5%205-1%201-9%209-5&review>.",
        "uttt.engine/init?actions=X40O36X8O76",
        "(4, 4) (3, 3) (2, 2) (7, 7)",
        "[[4,4],[3,3],[2,2],[7,7]]",
        "r5c5 r4c4 r3c3 r8c8",
        "1 X 4 4\n2 O 3 3\n3 X 2 2\n4 O 7 7",
        "Moves: 4 4\n3 3\n2 2\n7 7",
        "5,5 5,1 1,9 9,5",
        "5.5 5.1 1.9 9.5",
        "44 40 08 84",
        "40 36 8 76",
        '[Moves "5-5 5-1 1-9 9-5"]',
        '[Variant "Ultimate Tic-Tac-Toe"] [SetUp "0"] [Board "3"] 5-5 5-1 1-9 9-5',
        '5-5 5-1 [Site "here"] 1-9 9-5\n[Result "*"]',
        "5-5 5-1 1-9 9-5".encode("utf-32"),
    ],
)
def test_other_forms_give_the_same_game(text):
    assert parse_record(text).game == GAME


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Score: 2-5\n5-5 5-1", "Line 1, at “Score”.*goes in braces"),
        ("Score: 2-5\nOpening: 5-5", "Line 1, at “Score”"),
        ("I opened 4 4\n3 3\n0 0\n1 1", "Line 1, at “I opened”"),
        ("I opened 4 4\n5-1 1-9", "Line 1"),
        pytest.param("Ann v Bo " * 600 + "\n5-5 5-1", "Line 1", id="too long for a title"),
        pytest.param("{a}" * 333_333, "no game or position", id="a megabyte of comments"),
        pytest.param("5 5 5 " * 166_666, "Line 1.*40,000", id="a megabyte of digits"),
        ("1 X 18\n2 O 1\n3 X ???", "Line 3, at “[?]{3}”: .* is not a move"),
        ("Ann is: 15\n5-5", "Line 1"),
        ("Here is my game 5-5 5-1", "Line 1, at “Here is my game”"),
        ("X plays 5-5, O plays 5-1, X plays 1-9", "Line 1, at “plays”"),
        ("X move 55\nO move 51\nX 19", "Line 1, at “move”"),
        ("5-5 5-1\nthen I played 19", "Line 2"),
        ("5-5 5-1\nAnn had a time-out", "Line 2"),
        ("If he had time\nee ea", "Line 1"),
        ("No,Move,Reply\n1,5-5,then 5-1", "Line 2"),
        ("O: 5-5", "Line 1, at “O”: The side to move here is X"),
        ("X 5-5\nX 5-1", "Line 2, at “X”: The side to move here is O"),
        ("Ann 5-5 Bo 5-1\nBo 1-9", "Line 2, at “Bo”: The side to move here is X"),
        ('[X "Ann"] [O "Bo"] Bo 5-5 Ann 5-1', "at “Bo”: The side to move here is X"),
        ("uttt.engine/init?actions=x40x36", "The side to move here is O"),
        ("uttt.engine/init?actions=x40o81", "“o81” is not a move"),
        ("https://example.org/game/17", "no game"),
        ("Ann 5-5 Bo 5-1 Cy 1-9", "at “Cy”: This is not a move, a side or"),
        ("The 1-5 opening\n5-5 5-1", "Line 1, at “The”.*goes in braces"),
        ("The 1-5 opening 5-5 5-1", "Line 1, at “The”.*goes in braces"),
        ("Opening: 1-5\n\n1. 5-5 5-1", "Line 1, at “Opening”.*goes in braces"),
        ('The 1-5 opening\n[X "a"]\n\n1. 5-5 5-1', "Line 1.*goes in braces"),
        ('[White "A"]\n\n1. e4 e5 *', "Line 3, at “e5”"),
        ('[X "A"]\nNever mind', "Line 2"),
        ("1. e5 e1\n2. 1-9 9-5", "Line 1, at “e5"),
        ("1. C/C\n2. C/N5", "Line 2"),
        ("ee; e\nai ie", "Line 1"),
        ("5-5 5-1 1 1-9", "“1” is not a move"),
        ("X 5-5 O 5-1 X", "at “X”"),
        ("5-5 5-1 O", "at “O”"),
        ("5=5 5=1\n1-9", "“5=5” is not a move"),
        ("555 551\n1-9", "“555” is not a move"),
        ("X 5-5 O timeot X 5-1", "“timeot”: This is not a move"),
        ("X 5-5 O pass X 5-1", "“pass”: This is not a move"),
        ("ee ez ai", "“ez”: This is not a move"),
        ("5-5; 5=1; 1-9", "“5=1” is not a move"),
        ("5-5 5 1 1-9", "“5” is not a move"),
        ("5-5\nthen something else\n5-1", "Line 2"),
        ("1 5-5 5-1 2", "“2” is not a move"),
        ("4 4\n3\n2 2", "Line 2, at “3”: “3” is not a move"),
        ("1 9 2", "“2” is not a move"),
        ("4 4\n3 3\n2 2\n7 7\n0 0", "Line 5, at “0 0”: This move must be played in board 5"),
        ("55 51 19 95 11", "at “11”: This move must be played in board 5"),
        ('[Variant "Misère"] 5-5', "at “misère”: Expected one of these"),
        ("Rules: gravity\n5-5", "at “gravity”"),
        ('[SetUp "1"] 5-5', "none is given"),
        ('[FEN "9/9/9/9/9/9/9/9/9 X 0"] 5-5', "Line 1"),
        (f'[FEN "startpos"] [Position "{AFTER_5_3}"]', "twice"),
        (f'[FEN "{AFTER_5_3}"] [ToMove "X"]', "The side to move here is O"),
        ('[MostBoards "perhaps"]', "perhaps"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


@pytest.mark.parametrize(
    "start",
    [
        f'[SetUp "1"]\n[fen "{AFTER_5_3}"]\n',
        f'[StartPosition "{AFTER_5_3}"]\n',
        f'[Setup "{AFTER_5_3}"]\n',
        f"FEN: {AFTER_5_3}\n",
        f"We began at {AFTER_5_3}\n",
        f"position fen {AFTER_5_3} moves ",
        f"example.org/analysis?position={AFTER_5_3.replace(' ', '+').replace('/', '%2F')}\n",
    ],
)
def test_a_start_is_obeyed(start):
    assert parse_record(start + "3-7 7-3 3-8").game == FROM_5_3


@pytest.mark.parametrize(
    "rules",
    [
        '[Variant "most-boards"]',
        '[Variant "CodinGame"]',
        '[MostBoards "true"]',
        "Rules: most-boards",
    ],
)
def test_a_rule_is_obeyed(rules):
    record = parse_record(rules + "\n5-5")
    assert (record.game.rules, record.tags) == (Rules(most_boards=True), {})


def test_the_first_player_is_obeyed_if_it_is_a_side():
    assert parse_record('[FirstPlayer "O"] 5-5').game.steps[0].mover is Mark.O
    assert parse_record('[FirstPlayer "Ann"] 5-5').tags == {"FirstPlayer": "Ann"}
    assert parse_record("5-5\nResult: ½-½").game.outcome == Outcome(None, Ending.AGREEMENT)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "0 4",
            {
                "row and column of the whole grid, counting from 0": "2-2",
                "board and cell, counting from 0": "1-5",
            },
        ),
    ],
)
def test_several_legal_readings_are_offered(text, readings):
    with pytest.raises(AmbiguousError, match=r"\(2\) .*--reading N") as caught:
        parse_record(text)
    offered = {label(): record.game for label, record in caught.value.readings}
    assert offered == {label: game_of(moves) for label, moves in readings.items()}


def test_a_heading_may_put_columns_first():
    assert parse_record("row col\n0 4\n0 3\n1 0\n3 0").game == game_of("2-2 2-1 1-4 4-1")
    assert parse_record("col row\n0 4\n0 3\n1 0\n3 0").game == game_of("4-4 4-1 1-2 2-1")


def test_digit_pairs_stay_board_and_cell_wherever_that_is_legal():
    record = parse_record("X 44")
    assert record.game == game_of("4-4")
    assert "board 5, cell 3" in said(record)
    assert "board 5, cell 3" not in said(parse_record("44 33 22 77"))


def test_a_move_in_a_remark_or_a_wrong_count_is_pointed_out():
    record = parse_record('[PlyCount "2"]\n5-5 ; better is 1-1')
    assert tree_of(record).end.comment == "better is 1-1"
    assert said(record) == (
        "Line 2: what follows the semicolon was kept as a comment. "
        "The number of moves is 1, but the tag PlyCount says 2."
    )


def test_assumptions_follow_the_language():
    record = read_record(BROUGHT / "row-column.txt")
    i18n.set_language("de")
    assert "Zeile und Spalte" in said(record)
