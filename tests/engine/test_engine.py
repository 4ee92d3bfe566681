import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from samples import (
    ALMOST_DRAWN,
    EVERY_RULE_SET,
    endgames,
    is_lost_within,
    last_board,
    open_positions,
    random_game,
    winner_after,
)

from uttt_qt.engine import network, patterns
from uttt_qt.engine.kernel.state import AGES
from uttt_qt.engine.levels import Level, choose_move
from uttt_qt.engine.limits import Limits, StopFlag
from uttt_qt.engine.native import calls
from uttt_qt.engine.scores import WIN
from uttt_qt.engine.searcher import encode
from uttt_qt.errors import EngineError
from uttt_qt.rules import Move, Penalty, Position, Rules
from uttt_qt.rules.grid import LINE_MASKS


def timed(rules):
    return replace(rules, turn_seconds=5, penalty=Penalty.LOSE_BOARD)


def test_perft(engine):
    counts = [engine.perft(Position(), depth) for depth in range(1, 7)]
    assert counts == [81, 720, 6336, 55080, 473256, 4020960]


def plain_perft(start, depth):
    moves = start.legal_moves
    return len(moves) if depth == 1 else sum(plain_perft(start.play(m), depth - 1) for m in moves)


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_the_kernel_agrees_with_the_plain_rules(engine, rules):
    for seed in range(40):
        game = random_game(seed, timed(rules), timeouts=0.02)
        for start, step in zip(open_positions(game), game.steps, strict=True):
            if not isinstance(step.event, Move):
                continue
            assert engine.perft(start, 1) == len(start.legal_moves)
            after, code = step.position, encode(step.event)
            estimate = calls.estimate(engine.state, engine.net, 0, code)
            if after.outcome:
                assert (
                    estimate
                    == {start.turn: WIN - 1, after.turn: 1 - WIN, None: 0}[after.outcome.winner]
                )
            else:
                assert abs(estimate) != WIN - 1
        late = game.position_after(len(game.steps) - 3)
        assert engine.perft(late, 4) == plain_perft(late, 4)


def test_the_kernel_evaluates_exactly_as_numpy_does(engine):
    weights = network.load_weights()
    for seed, rules in enumerate(EVERY_RULE_SET):
        for each in open_positions(random_game(seed, timed(rules), timeouts=0.03)):
            assert engine.evaluate(each) == network.evaluate(weights, each)


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_incremental_updates_match_a_fresh_start(engine, rules):
    state, fields = (
        engine.state,
        (
            "patterns",
            "keys",
            "won",
            "threats",
            "winnable",
            "open",
            "required",
            "empty_cells",
        ),
    )
    game = random_game(3, rules)
    for start, step in zip(open_positions(game), game.steps, strict=True):
        if step.outcome or len(step.cleared_boards) == 9:
            continue
        engine.set_position(start)
        estimate = calls.estimate(state, engine.net, 0, encode(step.event))
        calls.play(state, engine.net, 0, encode(step.event))
        updated = [state[name][1].copy() for name in fields]
        fresh = engine.evaluate(step.position)
        assert all(
            np.array_equal(state[name][0], value)
            for name, value in zip(fields, updated, strict=True)
        )
        assert estimate == -fresh or estimate < -29_000


def test_sums_catch_up_over_several_plies(engine):
    for seed in range(8):
        game = random_game(seed)
        engine.set_position(game.start)
        for ply, step in enumerate(game.steps[:20]):
            if ply % (seed + 1) == 0:
                estimate = calls.estimate(engine.state, engine.net, ply, encode(step.event))
                assert estimate == -network.evaluate(network.load_weights(), step.position)
            calls.play(engine.state, engine.net, ply, encode(step.event))


def test_a_cells_ways_are_the_shortest_sets_of_marks_that_win_through_it():
    ways, seen = patterns.cell_ways(), set()
    for position in open_positions(random_game(1, Rules())):
        boards = (position.cells_of(position.turn), position.cells_of(position.turn.other))
        for own, other, pattern in zip(
            *boards, patterns.patterns_of(position, position.turn), strict=True
        ):
            needs = {line & ~own for line in LINE_MASKS if not line & other}
            needs = {n for n in needs if not any(m != n and m & n == m for m in needs)}
            if pattern >= patterns.FIRST_OPEN:
                counted = [
                    [
                        sum(n >> cell & 1 and n.bit_count() == marks for n in needs)
                        for marks in (1, 2, 3)
                    ]
                    for cell in range(9)
                ]
                assert ways[pattern].tolist() == counted
                seen.update(map(tuple, counted))
    assert {(1, 0, 0), (0, 2, 0), (0, 1, 1), (0, 0, 4)} <= seen


def test_the_heaviest_weights_overflow_nothing():
    from uttt_qt.engine.engine import Engine, prepare_network

    real = network.dequantise(network.load_weights())
    real.inputs[:] = 0.5
    real.hidden[:] = 1.9 * np.resize([1, -1], network.HIDDEN)
    real.hidden_bias[:], real.output[:] = 0, 0.01
    network.limit_runs(real.hidden)
    weights = network.quantise(real)
    expected = network.evaluate(weights, Position())
    assert Engine(1, prepare_network(weights)).evaluate(Position()) == expected > 100


def test_a_damaged_or_foreign_network_is_refused(tmp_path):
    data, path = network.SHIPPED.read_bytes(), tmp_path / "network.bin"
    assert len(data) <= 4_000_000
    for damaged, cause in (
        (data[:-1], "damaged"),
        (data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
        (b"", "damaged"),
        (data[:8] + b"\x01" + data[9:], "another version"),
    ):
        path.write_bytes(damaged)
        with pytest.raises(EngineError, match=cause):
            network.load_weights(path)


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_a_short_proof_holds_under_plain_minimax(engine, rules):
    checked = 0
    for seed in range(6):
        for start in open_positions(random_game(seed, rules))[-6:]:
            report = engine.search(start, Limits(nodes=20_000), rank_all=True)
            assert sorted(line.move for line in report.lines) == start.legal_moves
            best = report.best
            if best.score.wins_in in (1, 2):
                assert is_lost_within(start.play(best.move), best.score.wins_in - 1)
                checked += 1
            for move in (best.move, *best.continuation):
                start = start.play(move)
    assert checked


def test_a_long_win_comes_within_its_stated_length(engine):
    lengths, budget = [], Limits(nodes=100_000)
    for start, _value, _right in list(endgames())[:30]:
        promised = engine.search(start, budget).best.score.wins_in
        if promised:
            now = start
            for _ply in range(2 * promised - 1):
                now = now if now.outcome else now.play(engine.search(now, budget).best.move)
            assert now.outcome.winner is start.turn
            lengths.append(promised)
    assert max(lengths) >= 8


def test_search_ends_although_clearing_does_not(engine):
    start = last_board(".........", Rules(clear_board=True, clear_all=True, most_boards=True))
    assert engine.search(start, Limits(depth=30)).best.move in start.legal_moves


def test_the_rules_change_the_verdict(engine):
    def score(*names):
        return engine.search(
            last_board(ALMOST_DRAWN, Rules.named(names), x_leads=True), Limits(depth=4)
        ).best.score

    assert score().is_proven_draw
    assert score("most-boards").wins_in == 1
    assert not score("clear-all").proven


def loses_at_once(start, move):
    after = start.play(move)
    return winner_after(start, move) is after.turn or any(
        winner_after(after, m) is after.turn for m in after.legal_moves
    )


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.MASTER])
def test_from_medium_up_no_win_in_one_is_missed_or_allowed(engine, level):
    rng, wins, saves = random.Random(0), 0, 0
    limits = Limits(nodes=20_000) if level is Level.MASTER else None
    for seed in range(64):
        for start in open_positions(random_game(seed, EVERY_RULE_SET[seed % 8]))[-8:]:
            move = choose_move(engine, start, level, rng, limits=limits).best.move
            moves = start.legal_moves
            if any(winner_after(start, m) is start.turn for m in moves):
                wins += 1
                assert winner_after(start, move) is start.turn
            elif len({loses_at_once(start, m) for m in moves}) == 2:
                saves += 1
                assert not loses_at_once(start, move)
    assert min(wins, saves) > 30


@pytest.mark.parametrize("level", list(Level)[:-1])
def test_a_counted_level_depends_on_its_seed_alone(engine, level):
    def replies(seed):
        rng = random.Random(seed)
        return [
            choose_move(engine, p, level, rng).best.move
            for p in open_positions(random_game(1))[:12]
        ]

    first = replies(1)
    engine.search(Position(), Limits(nodes=200_000))
    assert replies(1) == first
    assert replies(2) != first


@pytest.mark.parametrize(
    ("level", "depth"), [(Level.BEGINNER, 1), (Level.EASY, 1), (Level.MEDIUM, 3)]
)
def test_a_low_level_looks_no_further_than_its_depth(engine, level, depth):
    generous = Limits(depth=12)
    assert choose_move(engine, Position(), level, random.Random(0), limits=generous).depth == depth


def test_master_varies_its_opening(engine):
    def opening(seed):
        rng, start = random.Random(seed), Position()
        for _ply in range(6):
            start = start.play(
                choose_move(engine, start, Level.MASTER, rng, limits=Limits(nodes=5000)).best.move
            )
        return start

    assert len({opening(seed) for seed in range(10)}) >= 8


def test_a_stopped_search_still_gives_a_legal_move(engine):
    stop = StopFlag()
    threading.Timer(0.02, stop.set).start()
    assert engine.search(Position(), Limits(), stop=stop).best.move in Position().legal_moves
    assert engine.search(Position(), Limits(), stop=stop).nodes < 200


@pytest.mark.parametrize("age", [0, AGES - 2])
def test_after_forgetting_a_search_is_a_new_engines(age):
    from uttt_qt.engine.engine import Engine

    def found(engine, start):
        report = engine.search(start, Limits(nodes=150_000))
        return report.lines, report.depth, report.nodes

    used, starts = Engine(1), open_positions(random_game(4))[20:40:4]
    used.state["age"] = age
    for start in starts:
        found(used, start)
    for start in starts:
        used.forget()
        assert found(used, start) == found(Engine(1), start)
