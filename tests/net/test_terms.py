"""Clocks, head starts, and agreeing to them."""

from dataclasses import replace

import pytest
from network_rig import spin
from online_rig import agree, exchange, is_set_aside, paired, play
from samples import EVERY_RULE_SET

from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.protocol.terms import Terms
from uttt_qt.play.referee import PlayerAction
from uttt_qt.players.handicaps import handicaps
from uttt_qt.rules import Ending, Mark, Move, Outcome, Rules, read_record
from uttt_qt.rules.time_control import TimeControl


@pytest.fixture(params=["online", "on the same network"])
def meet(request, make_player):
    def connect(**options):
        host, guest = make_player(player1="Ann"), make_player(player1="Bo")
        host.choose_rules(**options)
        if request.param == "online":
            request.getfixturevalue("relay")
            guest.accept(host.invite())
        else:
            guest.join(host.host())
        agree(host, guest)
        return host, guest

    return connect


def times(player):
    return [player.live_game.loop.time_left(mark) for mark in Mark]


def test_each_side_keeps_its_own_clock_and_both_see_the_same(meet):
    host, guest = meet(clock="60+2", second_clock="30+0")
    play(host, guest, "5-5")
    guest.time.advance(10, guest.live_game.loop.game_clock)
    host.time.advance(40, host.live_game.loop.game_clock)
    assert host.live_game.game.outcome is None
    play(host, guest, "5-1")
    assert times(host) == times(guest) == [62, 20]
    host.time.advance(7, host.live_game.loop.game_clock)
    host.kill()
    host.resume()
    play(host, guest, "1-9")
    assert times(host) == times(guest) == [57, 20]
    guest.time.advance(20, guest.live_game.loop.game_clock)
    spin(lambda: host.live_game.game.outcome)
    assert agree(host, guest).outcome == Outcome(Mark.X, Ending.TIME)
    assert host.stored_games == guest.stored_games
    assert read_record(guest.live_game.document.path).tags["OTimeControl"] == "30+0"
    guest.live_game.request(PlayerAction.REMATCH)
    host.choose("Accept")
    spin(lambda: not guest.live_game.game.outcome)
    assert times(host) == times(guest) == [30, 60]


def test_a_head_start_goes_with_x_stays_in_a_rematch_and_counts_for_the_score(meet):
    host, guest = meet(even_it_out=True, head_start=-3, most_boards=True)
    start = handicaps()[2].start(Rules(most_boards=True))
    for _game in range(2):
        assert (agree(host, guest).start, guest.live_game.lineup.first_mark) == (start, Mark.X)
        play(host, guest, str(start.legal_moves[0]))
        host.live_game.request(PlayerAction.RESIGN)
        agree(host, guest)
        guest.live_game.request(PlayerAction.REMATCH)
        host.choose("Accept")
        spin(lambda: not guest.live_game.game.outcome)
    assert guest.live_game.score.tally.wins == (2, 0)


def test_an_offer_can_be_withdrawn(meet):
    host, guest = meet()
    play(host, guest, "5-5")
    host.live_game.request(PlayerAction.UNDO)
    spin(lambda: guest.live_game.prompt)
    host.choose("Withdraw")
    spin(lambda: not guest.live_game.prompt)
    assert (host.live_game.prompt, guest.events) == (None, "5-5")


def test_a_guest_who_declines_sends_nothing_and_leaves_the_invitation_for_another(player, relay):
    host, first, second = player(), player(player1="Bo"), player(player1="Cy")
    first.lobby.accept(invitation := host.invite())
    spin(lambda: first.lobby.is_asking)
    first.kill()
    first.resume()
    assert first.lobby.is_asking
    first.lobby.cancel()
    second.accept(invitation)
    agree(host, second)
    assert (host.live_game.lineup.second.name, list(first.home.glob("games/*"))) == ("Cy", [])


def test_a_yes_that_crosses_a_withdrawal_leaves_nobody_waiting():
    host, guest = paired()
    host.play(Move(4, 4))
    exchange(host, guest)
    guest.play(Move(4, 0))
    exchange(host, guest)
    host.offer(Offer("undo", 2))
    exchange(host, guest)
    host.withdraw_offer()
    guest.answer(accept=True)
    exchange(host, guest)
    assert [(s.state.own_offer, s.state.their_offer, len(s.game.steps)) for s in (host, guest)] == [
        (None, None, 2)
    ] * 2


def test_two_challenges_that_cross_and_are_both_accepted_start_one_game():
    host, guest = paired()
    host.resign()
    exchange(host, guest)
    for side, rules in zip((host, guest), EVERY_RULE_SET[1:], strict=False):
        side.offer(Offer("rematch", terms=Terms(Mark.X, rules).words))
    exchange(host, guest)
    for side in (host, guest):
        side.answer(accept=True)
    exchange(host, guest)
    assert (host.game, host.game.rules) == (guest.game, EVERY_RULE_SET[2])


def test_all_terms_are_read_as_they_were_written():
    slow = TimeControl(999_999, 9999)
    for rules in EVERY_RULE_SET:
        for handicap in handicaps():
            terms = Terms(Mark.O, rules, slow, slow, handicap.start(rules), 1234)
            assert Terms.read(terms.words) == terms
            assert len(" ".join(["rematch 1/2-1/2", *terms.words])) < 255


@pytest.mark.parametrize("entry", ["5-5", "5-5 nan", "5-5 -1.0", "5-5 1.0 2.0"])
def test_a_move_without_a_proper_clock_is_not_played(entry):
    host, guest = paired(host_clock=TimeControl(60))
    assert is_set_aside(guest, replace(host.state, tail=(entry,)))
    assert not guest.game.steps
