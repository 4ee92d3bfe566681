from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uttt_qt.players.tournament import Tournament, TournamentGame


def of(count, is_knockout=False):
    return Tournament("t", "", tuple(f"@{n}" for n in range(count)), is_knockout)


def play(tournament, points):
    return tournament.with_result(tournament.tag(*tournament.due[0]), points)


@pytest.mark.parametrize("count", range(3, 13))
def test_all_play_all_once_with_fair_turns_at_x(count):
    due = of(count).due
    assert sorted(tuple(sorted(pair)) for pair in due) == list(combinations(range(count), 2))
    at_x = Counter(x for x, _o in due)
    assert {at_x[n] for n in range(count)} <= {(count - 1) // 2, count // 2}
    for entrant in range(count):
        marks = "".join("xo"[pair.index(entrant)] for pair in due if entrant in pair)
        assert ("xxx" in marks, "ooo" in marks) == (False, False)
    for number in {each.round for each in of(count).pairings}:
        playing = [n for each in of(count).pairings if each.round == number for n in each[:2]]
        assert len(playing) == len(set(playing))


@given(st.integers(3, 12), st.booleans(), st.randoms(use_true_random=True))
def test_any_tournament_ends_with_a_winner_who_has_not_left(count, is_knockout, rng):
    tournament = of(count, is_knockout)
    while tournament.due:
        decided = {each for each in tournament.pairings if each.is_decided}
        assert not tournament.winners
        if rng.random() < 0.1:
            tournament = tournament.without(
                rng.choice([*filter(tournament.is_still_in, range(count))])
            )
        else:
            tournament = play(tournament, rng.choice([0, 0.5, 1]))
        assert decided <= set(tournament.pairings)
    winners = tournament.winners
    assert winners
    if is_knockout:
        losers = {
            game.o if game.points else game.x for game in tournament.games if game.points != 0.5
        }
        assert not losers & set(winners)
    else:
        staying = set(range(count)) - set(tournament.left)
        assert {tournament.points(n) for n in winners} == {max(map(tournament.points, staying))}
        assert set(winners) <= staying


def test_the_strongest_get_the_byes_and_x_goes_round():
    tournament = of(6, is_knockout=True)
    assert tournament.due == [(4, 3), (5, 2)]
    tournament = play(play(tournament, 1), 0)
    assert (tournament.due, tournament.to_play) == ([(0, 4), (2, 1)], 3)


def test_a_draw_in_a_knockout_is_played_again_and_after_three_o_goes_through():
    tournament, played = of(3, is_knockout=True), []
    for _draw in range(3):
        played.append(tournament.due[0])
        tournament = play(tournament, 0.5)
    assert (played, set(tournament.due[0])) == ([(2, 1), (1, 2), (2, 1)], {0, 1})


def test_equal_points_are_parted_by_the_game_between_them_or_else_shared():
    results = [(0, 1, 0), (0, 2, 1), (0, 3, 1), (1, 2, 1), (1, 3, 0), (2, 3, 1)]
    assert replace(of(4), games=tuple(TournamentGame(*each) for each in results)).winners == [1]
    assert play(play(play(of(3), 0.5), 0.5), 0.5).winners == [0, 1, 2]


def test_a_result_counts_once_and_only_in_its_own_tournament():
    tag = of(3).tag(*of(3).due[0])
    once = of(3).with_result(tag, 1)
    assert (len(once.games), once.with_result(tag, 0)) == (1, once)
    assert not replace(of(3), id="other").with_result(tag, 1).games
