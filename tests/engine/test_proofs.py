import pytest
from samples import endgames, open_positions, random_game

from uttt_qt.engine import proofs
from uttt_qt.engine.limits import Limits
from uttt_qt.engine.native import calls
from uttt_qt.rules import Rules


def claim(score):
    return "win" if score.wins_in else "draw" if score.is_proven_draw else "loss"


@pytest.fixture
def eager_solver(monkeypatch):
    monkeypatch.setattr(proofs, "is_within_reach", lambda state, *_nodes: proofs.can_solve(state))


@pytest.mark.parametrize("threads", [1, 2])
def test_solved_endgames_get_no_false_proof(engine, threads):
    proven = 0
    for start, value, right in endgames():
        engine.forget()
        best = engine.search(start, Limits(nodes=150_000 * threads), threads=threads).best
        if best.score.proven:
            proven += 1
            assert (claim(best.score), best.move in right) == (value, True)
    assert proven > 70


def test_the_solver_alone_finds_each_value(engine):
    state, checked = engine.state, set()
    for start, value, _right in endgames():
        engine.forget()
        engine.set_position(start)
        state["nodes"], state["node_limit"], state["stopped"] = 0, 50_000, False
        engine._stop.rearm()
        wins, loses = (calls.solve(state, engine.net, 0, attacks) for attacks in (1, 0))
        if not state["stopped"]:
            assert (wins > 0, loses > 0) == (value == "win", value == "loss")
            checked.add(value)
    assert checked >= {"win", "draw"}


@pytest.mark.usefixtures("eager_solver")
def test_ranking_proves_each_move(engine):
    proven = 0
    for start, value, right in list(endgames())[::3]:
        engine.forget()
        for line in engine.search(start, Limits(nodes=100_000), rank_all=True).lines:
            if line.score.proven:
                proven += 1
                assert (claim(line.score) == value) == (line.move in right)
    assert proven > 100


@pytest.mark.usefixtures("eager_solver")
@pytest.mark.parametrize("rules", [Rules(), Rules(most_boards=True)])
def test_a_search_cut_short_anywhere_claims_nothing_false(engine, rules):
    """The move in front can prove lost just before the search stops, while another one holds."""
    from uttt_qt.engine.engine import Engine

    small, proven = Engine(1), 0
    for seed in range(30):
        start = open_positions(random_game(seed, rules))[-11]
        truth = engine.search(start, Limits(nodes=300_000)).best.score
        for nodes in range(20, 1500, 37) if truth.proven else ():
            small.forget()
            score = small.search(start, Limits(nodes=nodes)).best.score
            proven += score.proven
            assert not score.proven or claim(score) == claim(truth), (seed, nodes)
    assert proven > 100


def test_a_solved_win_is_remembered_at_the_next_move(engine):
    remembered = 0
    for start in [start for start, value, _right in endgames() if value == "win"][:20]:
        engine.forget()
        engine.set_position(start)
        engine.state["node_limit"], engine.state["stopped"] = 1 << 40, False
        engine._stop.rearm()
        plies = calls.solve(engine.state, engine.net, 0, 1)
        if plies > 5:
            remembered += 1
            assert engine.search(start, Limits(depth=1)).best.score.wins_in <= (plies + 1) // 2
    assert remembered > 10
