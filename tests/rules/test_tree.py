import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import DATA, EVERY_RULE_SET, game_of

from uttt_qt.rules import (
    TIMEOUT,
    IllegalMoveError,
    Mark,
    Position,
    RecordError,
    format_record,
    parse_event,
    parse_record,
    read_record,
)
from uttt_qt.rules import tree as trees
from uttt_qt.rules.notation.record import record_of, tree_of
from uttt_qt.rules.tree import MAX_NESTING, Tree


def at(tree, moves):
    node = tree.root
    for move in moves.split():
        node = node.child(parse_event(move))
    return node


def shape(tree):
    nodes = [
        (node.depth, node.step and node.step.event, node.comment, node.intro, node.signs)
        for node in tree.root.walk()
    ]
    return nodes, tree.game


def rewritten(text):
    return format_record(parse_record(text))


def test_the_sample_of_format_2_opens_whole():
    record = read_record(DATA / "format-2.utn")
    tree = tree_of(record)
    assert record.game == game_of("5-5 5-1 1-9 9-5")
    assert (tree.size, tree.root.comment) == (12, "An opening.")
    assert at(tree, "5-5").comment == "My plan: } and \\ are kept,\nand so are lines."
    assert (at(tree, "5-5 5-1").signs, at(tree, "5-5 5-9 9-1").signs) == ((6, 14), (4,))
    assert at(tree, "5-5 5-9").intro == "Calmer is"
    assert [str(node.step.event) for node in tree.end.children] == ["5-3", "5-7"]
    assert format_record(record) == (DATA / "format-2.utn").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "version", "moves"),
    [
        ("1) 5-5 5-1 2) 1-9", 1, "1. 5-5 5-1 2. 1-9 *"),
        ("My game (the final!)\n5-5", 1, "1. 5-5 *"),
        (r"5-5 {C:\} 5-1 * {over}", 1, r"1. 5-5 {C:\} 1... 5-1 {over} *"),
        ("5-5 {1-0} {53}", 1, "1. 5-5 {1-0 53} *"),
        ("1. 5-5! 5-1 ?\n2. 1-9$3", 2, "1. 5-5! 5-1? 2. 1-9!! *"),
        ("55(11 15)51", 2, "1. 5-5 (1. 1-1 1-5) 1... 5-1 *"),
        ("5-5 (1-1) (2-2 {b}) {a} ()", 2, "1. 5-5 {a} (1. 1-1) (1. 2-2 {b}) *"),
        ("(1-1 1-5) 5-5", 2, "1. 5-5 (1. 1-1 1-5) *"),
        ("5-5 (5-5 5-9) 5-1 1-0", 2, "1. 5-5 5-1 (1... 5-9) 1-0"),
    ],
)
def test_notes_are_kept_in_the_lowest_format_that_holds_them(text, version, moves):
    written = rewritten(text)
    assert written.startswith(f'[Format "{version}"]')
    assert written.split("\n\n")[1] == moves + "\n"
    assert rewritten(written) == written


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5-5\n(1-1 1-5", "Line 2, at “\\(”: This side line is never closed"),
        ("5-5 5-1)", "No side line is open"),
        ("5-5 5-1 (1-1)", "at “1-1”: This move must be played in board 5"),
        ("5-5 (1-1 1-0) 5-1", "Nothing may follow"),
        ('[X "a"] ?! 5-5', "must follow a move"),
        ("5-5 (! 1-1)", "must follow a move"),
        ("5-5 ((1-1))", "must follow a move"),
        ("5-5 $", "signs"),
        ("5-5???", "“\\?\\?\\?” is not a move"),
        ("5-5 " + "(5-5 " * 5000, "no deeper than this: 50"),
        ("{only a comment}", "no game"),
    ],
)
def test_a_bad_side_line_or_sign_is_named(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


def test_a_tree_is_limited_in_nesting_and_size(monkeypatch):
    tree = Tree(Position())
    node = tree.root
    for _level in range(MAX_NESTING):
        tree.add(node, node.position.legal_moves[0])
        node = tree.add(node, TIMEOUT)
    assert shape(tree_of(parse_record(format_record(record_of(tree, {}))))) == shape(tree)
    tree.add(node, node.position.legal_moves[0])
    with pytest.raises(IllegalMoveError, match="no deeper"):
        tree.add(node, TIMEOUT)
    monkeypatch.setattr(trees, "MAX_NODES", 3)
    with pytest.raises(RecordError, match=r"at “2-2”.*no more moves than this: 3"):
        parse_record("5-5 (1-1 1-5) (2-2)")


def test_no_amount_of_undoing_nests_a_game_too_deep_to_read():
    tree = tree_of(parse_record("timeout " * 200))
    for node in reversed(tree.end.path[:-1]):
        tree.end_at(tree.add(node, node.position.legal_moves[0]))
    read = tree_of(parse_record(format_record(record_of(tree, {}))))
    assert (read.size, shape(read)) == (400, shape(tree))


def test_notes_stay_with_their_moves_when_a_record_is_changed():
    record = parse_record("5-5 {a} 5-1")
    resigned = replace(record, game=record.game.resign(Mark.X), tags={"X": "Ann"})
    assert format_record(resigned).endswith("1. 5-5 {a} 1... 5-1 0-1\n")
    assert format_record(replace(record, game=game_of("1-1"))).endswith("\n1. 1-1 *\n")


NOTES = st.text('ab {}()\\\n"[]*;!$5-é', max_size=8).map(str.strip)


@given(st.integers(0, 9999), st.sampled_from(EVERY_RULE_SET), st.lists(NOTES, min_size=1))
def test_random_trees_survive_writing_and_reading(seed, rules, notes):
    rng, tree = random.Random(seed), Tree(Position(rules=rules))
    nodes = [tree.root]
    for _turn in range(rng.randrange(60)):
        parent = rng.choice(nodes[-rng.choice([1, 3, 60]) :])
        if not parent.outcome:
            node = tree.add(parent, rng.choice([TIMEOUT, *parent.position.legal_moves[:4]]))
            node.signs = tuple(rng.sample(range(9), rng.choice([0, 0, 0, 1, 2])))
            node.intro = rng.choice(notes) if node is not parent.children[0] else ""
            nodes.append(node)
        if rng.random() < 0.2:
            tree.end_at(rng.choice(nodes))
        rng.choice(nodes).comment = rng.choice(notes)
    if seed % 2 and not tree.end.outcome:
        tree.declared = tree.game.resign(Mark.X).declared
    assert shape(tree_of(parse_record(format_record(record_of(tree, {}))))) == shape(tree)
