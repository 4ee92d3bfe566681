import json
import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest
from samples import EVERY_RULE_SET, game_of, random_game

from uttt_qt.cli import main
from uttt_qt.rules import TIMEOUT, Game, Mark, Move, Penalty, Position, Record, Rules, format_record
from uttt_qt.rules.symmetry import SYMMETRIES
from uttt_qt.storage.explorer import Results, Sides
from uttt_qt.storage.library import Library
from uttt_qt.storage.query import Query
from uttt_qt.storage.save_queue import SaveQueue

NAMES = ("Ann", "Bo", "Cy")


@pytest.fixture
def library(qapp, home):
    (home / "games").mkdir(parents=True)
    opened = Library(home / "games", SaveQueue())
    yield opened
    opened.close()


def store(library, name, game, **tags):
    (library.folder / f"{name}.utn").write_text(format_record(Record(game, tags)))
    return library.folder / f"{name}.utn"


def explore(library, moves="", rules=None, sides=None):
    library.indexer.catch_up()
    position = game_of(moves, rules or Rules()).position
    found = library.index.explorer.explore(position, sides or Sides())
    return found.games, {str(move): tuple(results) for move, results in found.moves.items()}


def related_games(rng, count):
    """They begin in a few cells, so that they meet and transpose. Each lies its own way."""
    timed = Rules(turn_seconds=5, penalty=Penalty.LOSE_BOARD)
    for number in range(count):
        rules = rng.choice([Rules(), Rules(), timed, Rules(most_boards=True), EVERY_RULE_SET[-1]])
        start = game_of("5-5 5-1", rules).position if number % 9 == 0 else Position(rules=rules)
        game, length = Game(start), rng.choice([0, 3, 6, 9, 200, 200])
        while not game.outcome and len(game.steps) < length:
            moves = game.position.legal_moves
            narrow = [m for m in moves if {*m} <= {0, 4, 8}] if len(game.steps) < 8 else []
            runs_out = game.turn_is_timed and rng.random() < 0.1
            game = game.play(TIMEOUT if runs_out else rng.choice(narrow or moves))
        if not game.outcome and rng.random() < 0.7:
            game = rng.choice([game.agree_draw(), *map(game.resign, Mark)])
        tags = dict(zip("XO", rng.sample(NAMES, 2), strict=True), Round=str(number))
        yield Record(rng.choice(SYMMETRIES).game(game), tags)


def bare(position):
    return replace(position, rules=Rules.named(position.rules.draw_rules))


def by_brute_force(records, position):
    images = {symmetry: symmetry.position(bare(position)) for symmetry in SYMMETRIES}
    games, moves = 0, defaultdict(Counter)
    for record, positions in records:
        met = [positions[image] for image in images.values() if image in positions]
        games += bool(met)
        if met and isinstance(move := [*record.game.events, None][min(met)], Move):
            there = bare(record.game.position_after(min(met)))
            here = min(each.inverse.move(move) for each, image in images.items() if image == there)
            moves[here][record.result] += 1
    results = ("1-0", "1/2-1/2", "0-1")
    return games, {m: Results(n.total(), *(n[r] for r in results)) for m, n in moves.items()}


def test_its_counts_equal_brute_force_however_games_are_turned_and_mirrored(library):
    rng, records = random.Random(3), []
    for number, record in enumerate(related_games(rng, 150)):
        store(library, number, record.game, **record.tags)
        counts = reversed(range(len(record.game.steps) + 1))
        records.append((record, {bare(record.game.position_after(n)): n for n in counts}))
    library.indexer.catch_up()
    shared = 0
    for record, _positions in records:
        length = len(record.game.steps)
        for count in {min(length, rng.randrange(7)), rng.randint(0, length)}:
            position = rng.choice(SYMMETRIES).position(record.game.position_after(count))
            name, marks = (
                rng.choice([None, *NAMES]),
                rng.choice([(Mark.X,), (Mark.O,), tuple(Mark)]),
            )
            own = [it for it in records if not name or name in (it[0].tags[m.name] for m in marks)]
            sides = Sides((name.casefold(),) if name else (), marks)
            found = library.index.explorer.explore(position, sides)
            assert tuple(found) == by_brute_force(own, position)
            assert library.index.count(Query(reached=(position, sides))) == found.games
            shared += count > 2 and found.games > 1
    assert shared > 20


def test_transpositions_are_one_position_and_moves_are_for_the_board_as_it_lies(library):
    store(library, "one", game_of("1-1 1-2 2-1 1-3 3-1 1-6").resign(Mark.O))
    store(library, "other order", game_of("1-1 1-3 3-1 1-2 2-1 1-6").agree_draw())
    store(library, "mirrored", game_of("3-3 3-2 2-3 3-1 1-3 3-5").resign(Mark.X))
    assert explore(library, "1-1 1-2 2-1 1-3 3-1") == (
        3,
        {"1-6": (2, 1, 1, 0), "1-5": (1, 0, 0, 1)},
    )
    assert explore(library, "9-9 9-8 8-9 9-7 7-9") == (
        3,
        {"9-4": (2, 1, 1, 0), "9-5": (1, 0, 0, 1)},
    )
    assert explore(library, rules=Rules(most_boards=True)) == (0, {})


def test_a_game_counts_once_for_as_long_as_any_file_holds_it(library):
    game, scored = game_of("5-5 5-1").resign(Mark.O), {"Series": "human/0"}
    first = store(library, "first", game, GameId="a", **scored)
    copies = [
        store(library, "conflict", game, GameId="a", **scored),
        store(library, "pasted", game),
    ]
    store(library, "earlier state", game.truncated(1), GameId="a", **scored)
    store(library, "analysis", game_of("1-1"), Kind="analysis")
    assert explore(library) == (1, {"5-5": (1, 1, 0, 0)})
    again = store(library, "played the same way again", game, GameId="b", **scored)
    assert explore(library)[0] == 2
    moved = [library.delete(path) for path in (again, first, *copies)]
    assert explore(library) == (1, {"5-5": (1, 0, 0, 0)})
    library.restore(moved[0])
    assert explore(library) == (2, {"5-5": (2, 1, 0, 0)})


def test_a_game_that_goes_on_leaves_nothing_of_its_earlier_states(library):
    file, game = library.new_file(), random_game(1)
    for count in range(len(game.steps) + 1):
        library.save(file, Record(game.truncated(count), {"X": "Ann", "O": "Bo"}))
    file.release()
    assert explore(library)[0] == 1
    assert library.index.explorer.names(9) == {"ann": "Ann", "bo": "Bo"}
    library.delete(file.path)
    assert (explore(library), library.index.explorer.names(9)) == ((0, {}), {})


def test_the_command(library, capsys):
    store(library, "a", game_of("5-5 5-1 1-9").resign(Mark.O), X="Ann", O="Bo")
    store(library, "b", game_of("5-5 5-9 9-9").agree_draw(), X="Bo", O="Ann")
    store(library, "c", game_of("5-5 5-2"), X="Bo", O="Cy")
    store(library, "d", game_of("5-5", Rules(most_boards=True)))

    def answer(*words):
        assert main(["explore", *words, "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert all(list(row) == ["move", "games", "x", "draws", "o"] for row in found["moves"])
        return found["games"], [tuple(row.values()) for row in found["moves"]]

    assert answer("5-5") == (3, [("5-1", 2, 1, 1, 0), ("5-2", 1, 0, 0, 0)])
    assert answer("5-5", "C/NE") == (2, [("3-3", 1, 0, 1, 0), ("3-7", 1, 1, 0, 0)])
    assert answer("--player", "ann", "--side", "O") == (1, [("5-5", 1, 0, 1, 0)])
    assert answer("--rules", "most-boards")[0] == 1
    assert answer("1-1") == (0, [])
    main(["explore", "5-5 5-1"])
    assert capsys.readouterr().out.splitlines()[-1].split() == ["1-9", "1", "1", "0", "0"]
    for words, cause in (
        (["5-5", "1-1"], "1-1: This move must be played in board 5."),
        (["--player", "Di"], "Nobody called Di"),
        (["--side", "x"], "needs --player"),
    ):
        assert main(["explore", *words]) == 1
        assert cause in capsys.readouterr().err


def test_removing_a_game_or_its_copy_takes_no_more_work_in_a_larger_library(library):
    work = []
    for count in (5, 60):
        for number in range(count):
            game = random_game(number, longest=30)
            store(library, number, game)
        for name in ("one", "other"):
            store(library, name, game_of("5-5 5-1").resign(Mark.X), Series="a|b/0", GameId=name)
        library.indexer.catch_up()
        steps, connection = [], library.index._database._connection
        connection.set_progress_handler(lambda counted=steps: counted.append(1), 1)
        library.index.remove(["one.utn", "other.utn"])
        connection.set_progress_handler(None, 1)
        work.append(len(steps))
    assert work[0] * 1.2 > work[1] > 100
