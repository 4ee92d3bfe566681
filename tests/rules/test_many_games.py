import re
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import DATA, EVERY_RULE_SET, game_of, random_game

from uttt_qt.rules import (
    Game,
    Mark,
    Record,
    RecordError,
    format_position,
    format_record,
    parse_record,
    read_record,
)
from uttt_qt.rules.notation import splitter
from uttt_qt.rules.notation.export import clipboard_text
from uttt_qt.rules.notation.reader import SeveralGamesError, read_game, read_games
from uttt_qt.rules.notation.record import MAX_BYTES, record_of, tree_of

BROUGHT = DATA / "brought"
FIRST, SECOND = "5-5 5-1 1-9 9-3", "3-3 3-5 5-2 2-2"


def moves(game):
    return " ".join(map(str, game.events))


def outline(source):
    return [
        moves(found.record.game) if isinstance(found.record, Record) else found.line
        for found in read_games(source)
    ]


def test_the_samples_hold_two_games():
    assert outline((BROUGHT / "two-games-bare.txt").read_bytes()) == [FIRST, SECOND]
    assert [each.record for each in read_games((BROUGHT / "two-games.utn").read_bytes())] == [
        Record(game_of("5-5 5-1").resign(Mark.O), {"X": "Ann", "O": "Bo"}),
        Record(game_of("1-1 1-5").resign(Mark.X), {"X": "Bo", "O": "Ann"}),
    ]
    for name in ("two-games-bare.txt", "two-games.utn"):
        with pytest.raises(SeveralGamesError, match="holds 2 games") as caught:
            read_record(BROUGHT / name)
        assert caught.value.count == 2


@pytest.mark.parametrize(
    "text",
    [
        "1. 5-5 5-1 2. 1-9 9-3 1. 3-3 3-5 2. 5-2 2-2",
        "1) 5-5 5-1 2) 1-9 9-3\n1) 3-3 3-5 2) 5-2 2-2",
        "1 5-5 5-1\n2 1-9 9-3\n1 3-3 3-5\n2 5-2 2-2",
        f"{FIRST} 1-0\n{SECOND} *",
        f"{FIRST} * 1. {SECOND}",
        f"Game 1\n{FIRST}\nGame 2\n{SECOND}",
        f"Game 1: {FIRST}\nGame 2: {SECOND}",
        f"Ann v Bo\n1. {FIRST}\n\nBo v Ann 1-0\n1. {SECOND}",
        f'[X "a"] {FIRST} [X "a"] {SECOND}',
        f'{FIRST}\n\n[X "a"]\n{SECOND}',
        f'\ufeff[X "a"]\n{FIRST} *\n\ufeff[O "b"]\n{SECOND} *',
        f"a.org/?moves={FIRST.replace(' ', '+')} a.org/?moves={SECOND.replace(' ', '+')}",
    ],
)
def test_where_the_next_game_begins(text):
    assert outline(text) == [FIRST, SECOND]


def test_bare_games_and_positions_may_come_one_to_a_line():
    games = [random_game(seed) for seed in range(3)]
    assert [found.record.game for found in read_games("\n".join(map(moves, games)))] == games
    starts = [game.position_after(9) for game in games]
    found = read_games("\n".join(map(format_position, starts)))
    assert [each.record.game for each in found] == list(map(Game, starts))


def test_comments_and_results_stay_with_their_own_game():
    first, second = read_games('1. 5-5 {a}\n[Result "1-0"]\n\n{b} 1. 1-1 * {c}')
    assert format_record(first.record).endswith("\n1. 5-5 {a} 1-0\n")
    assert format_record(second.record).endswith("\n{b} 1. 1-1 {c} *\n")


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        ('[X "b"]\n\n1. 5-5 5-5 *', 7, "already taken"),
        ('[X "b]\n\n1. 5-5 *', 5, "A tag looks like"),
        ('[X "b"]\n\n1. 5-5 {oops 5-1 *', 7, "never closed"),
        ('[X "b"]\n\n1. 5-5 (1-1 *', 7, "never closed"),
        ('[Format "3"]\n\n1. 5-5 <new> *', 5, "format 3"),
        ('[X "b"]\n\n1. 0 4 *', 5, "several ways"),
        ('[X "b"]\n\n' + "5-5 {long} " * 100_000, 7, "1 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_bad_game_does_not_stop_the_rest(bad, line, cause):
    text = f'[X "a"]\n\n{FIRST} *\n\n{bad}\n\n[X "c"]\n\n{SECOND} {{a note}} *\n'
    assert outline(text) == [FIRST, line, SECOND]
    _first, failure, _last = found = list(read_games(text))
    assert (failure.number, cause in str(failure.record)) == (2, True)
    assert 0 < found[0].progress <= failure.progress < found[2].progress == 1
    assert moves(read_game(text, 3).game) == SECOND


def test_endless_lines_are_given_up_before_any_is_interpreted(monkeypatch):
    monkeypatch.setattr(splitter, "MAX_NODES", 5)
    failure, last = read_games("4 4\n" * 9 + '[X "a"] 5-5')
    assert ("no more moves" in str(failure.record), moves(last.record.game)) == (True, "5-5")


def test_an_empty_file_is_not_counted_as_a_game():
    with pytest.raises(RecordError, match="no game"):
        read_game("\n", 2)


def test_limits(tmp_path):
    path = tmp_path / "large.utn"
    path.write_text(f'[X "a"] {FIRST} {{{"." * 500_000}}} *\n' * 3)
    assert outline(path.read_bytes()) == [FIRST] * 3
    with pytest.raises(SeveralGamesError, match="3 games"):
        read_record(path)
    (failure,) = read_games(bytes(MAX_BYTES + 1))
    assert "64 MiB" in str(failure.record)
    assert outline(("{" + "." * 1000 + "}\n") * 1100 + '\n[X "a"] 5-5') == [1, "5-5"]


def test_each_game_takes_the_same_work_however_many_follow():
    def calls_for_each(count):
        calls = [0]

        def note(*_frame):
            calls[-1] += 1

        games = read_games(f'[X "a"]\n\n1. {FIRST} *\n\n' * count)
        sys.setprofile(note)
        try:
            for _found in games:
                calls.append(0)
        finally:
            sys.setprofile(None)
        assert len(calls) == count + 1
        return calls

    calls_for_each(3)
    # A collection of other tests' garbage may add a few calls.
    assert max(calls_for_each(500)) < 1.2 * max(calls_for_each(5))


TEXTS = st.lists(
    st.sampled_from(['\n\n[X "a"]\n', "\n\n1. 5-5 ", "1-0", *'{}\\";()*é\n']), max_size=5
).map(lambda parts: "".join(parts).strip())


@given(st.lists(st.tuples(st.integers(0, 999), TEXTS, TEXTS), min_size=1, max_size=5))
def test_a_file_of_many_games_splits_as_it_was_written(specs):
    records = []
    for seed, name, comment in specs:
        game = random_game(seed, EVERY_RULE_SET[seed % 8], longest=seed % 7 * 3)
        tree = tree_of(Record(game.resign(Mark.X) if seed % 3 == 0 else game))
        tree.end.path[seed % (len(game.steps) + 1)].comment = comment
        if seed % 2:
            tree.add(tree.root, game.start.legal_moves[seed % 81])
        records.append(record_of(tree, {"X": " ".join(name.splitlines())} if seed % 5 else {}))
    read = [found.record for found in read_games("\n".join(map(format_record, records)))]
    assert read == records
    assert list(map(format_record, read)) == list(map(format_record, records))


def test_the_clipboard_holds_only_what_the_other_site_takes():
    tag = r'\[[A-Za-z0-9_]+ "[^"\n]*"\]\n'
    taken = rf"({tag})+\n(([0-9]+\.|[1-9]-[1-9])\s+)*(1-0|0-1|½-½)?\s*"
    annotated = parse_record("5-5! {a} (1-1) 5-1 1-9")
    game, tags = annotated.game, {"X": 'Zoë "Z" \\', "O": "Bo", "Année": "1"}
    from_o = Game(game.position_after(1)).play_all(game.events[1:])
    for each in (game, game.agree_draw(), game.resign(Mark.X), from_o, Game(), random_game(1)):
        text = clipboard_text(replace(annotated, game=each, tags=tags))
        assert re.fullmatch(taken, text)
        assert parse_record(text) == Record(each, {"X": "Zoë ”Z” \\", "O": "Bo"})
