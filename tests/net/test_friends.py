"""A friend is remembered: one score, a challenge at any time, and removal."""

import time
from dataclasses import replace

import pytest
from network_rig import spin
from online_rig import agree, exchange, hear, paired, play

from uttt_qt.net.protocol import encryption
from uttt_qt.net.protocol.sealing import sealed
from uttt_qt.options import Opponent
from uttt_qt.play.referee import PlayerAction
from uttt_qt.players.people import People
from uttt_qt.rules import Mark

DAY = 24 * 3600


def beat(app, friend):
    """By a new invitation. Returns the game's path."""
    app.navigator.show_lobby()
    app.workspace.lobby.invite(first_mark=Mark.X)
    friend.workspace.close()
    friend.accept(str(app.workspace.lobby.invited.state.invitation))
    app.wait(lambda: app.live_game and friend.live_game)
    friend.live_game.request(PlayerAction.RESIGN)
    app.wait(lambda: app.game.outcome and not friend.delivery.message)
    return app.live_game.document.path


def listed(app):
    app.navigator.show_lobby()
    app.catch_up()
    rows = app.screen.friends.list
    return [rows.item(row).text() for row in range(rows.count())]


@pytest.fixture
def met(make_app, player):
    app, bo = make_app(player1="Ann"), player(player1="Bo")
    beat(app, bo)
    return app, bo


def test_one_score_however_often_a_friend_is_invited_and_whatever_the_names(make_app, player):
    app, bo, namesake = make_app(), player(player1="Bo"), player(player1="Bo")
    beat(app, bo)
    for side, name in ((app, "Ann"), (bo, "Bob")):
        side.services.players.rename(side.services.player, name)
    beat(app, bo)
    assert app.scoreboard[:4] == ("Ann", 2, "Bob", 0)
    assert bo.live_game.score.tally.wins == (0, 2)
    beat(app, namesake)
    assert sorted(listed(app)) == ["Bo · Games: 1 to 0", "Bob · Games: 2 to 0"]
    roster = app.services.roster
    assert [each.name for each in roster.with_games()] == ["Ann", "Bo", "Bob"]
    assert [each.name for each in roster.on_show()] == ["Ann"]


def test_one_panel_tells_of_the_end(met):
    screen = met[0].screen
    cards = (screen.result, screen.delivery, screen.status, screen.message)
    assert [card for card in cards if card.isVisible()] == [screen.result]


def test_two_players_of_one_machine_each_have_their_own_friends(met):
    app, bo = met
    app.services.players.seat("player1", "Cy")
    assert listed(app) == []
    beat(app, bo)
    assert (listed(app), bo.live_game.score.tally.wins) == (["Bo · Games: 1 to 0"], (0, 1))


def test_a_challenge_arrives_weeks_later_and_shows_its_rules(met, make_app, monkeypatch):
    app, bo = met
    bo.quit()
    app.dispose()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 40 * DAY)
    bo.launch()
    app = make_app(player1="Ann")
    app.choose_rules(Opponent.NETWORK, most_boards=True, clock="300+0")
    app.workspace.look_for_online_games()
    assert listed(app) == ["Bo · Games: 1 to 0"]
    assert app.screen.friends.open_button.words == "Challenge"
    app.press(app.screen.friends.open_button)
    spin(lambda: bo.summary.is_pressing)
    bo.resume()
    assert bo.live_game.prompt.text.startswith("Ann challenges you.\nMost boards")
    bo.choose("Accept")
    app.wait(lambda: not app.game.outcome)
    assert (agree(app, bo).rules.most_boards, app.live_game.loop.is_timed) == (True, True)
    assert app.wins == (1, 0)


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_challenge_can_be_declined_or_withdrawn(met, is_withdrawn):
    app, bo = met
    listed(app)
    app.press(app.screen.friends.open_button)
    spin(lambda: bo.live_game.prompt)
    if is_withdrawn:
        app.press(app.screen.status.buttons[0])
    else:
        bo.choose("Decline")
    spin(lambda: not (bo.live_game.prompt or app.live_game.prompt))
    assert (app.message, bool(app.game.outcome)) == ("" if is_withdrawn else "Bo declined.", True)


def test_a_no_that_comes_while_the_player_is_elsewhere_is_shown_until_it_is_seen(met):
    app, bo = met
    listed(app)
    app.press(app.screen.friends.open_button)
    listed(app)
    bo.choose("Decline")
    app.wait(lambda: listed(app) == ["Bo declined. · Games: 1 to 0"])
    app.press(app.screen.friends.open_button)
    assert (app.message, listed(app)) == ("Bo declined.", ["Bo · Games: 1 to 0"])


def test_rematch_on_an_earlier_game_goes_to_the_friend_with_that_games_rules(make_app, player):
    app, bo = make_app(player1="Ann"), player(player1="Bo")
    app.choose_rules(Opponent.NETWORK, clock="300+0", even_it_out=True, head_start=2)
    first, start = beat(app, bo), app.game.start
    app.choose_rules(Opponent.NETWORK, clock="", even_it_out=False, most_boards=True)
    app.navigator.challenge(app.live_game.lineup.second.player)
    bo.choose("Accept")
    app.wait(lambda: not app.game.outcome)
    second = app.live_game.document.path
    app.workspace.play_stored(first)
    app.menu.rematch.trigger()
    assert (app.live_game.document.path, "already have this game" in app.message) == (second, True)
    bo.live_game.request(PlayerAction.RESIGN)
    app.wait(lambda: app.game.outcome)
    app.workspace.play_stored(first)
    app.menu.rematch.trigger()
    bo.choose("Accept")
    app.wait(lambda: not app.game.outcome)
    assert (agree(app, bo).start, app.live_game.loop.is_timed) == (start, True)
    assert not start.is_the_start


def test_removing_a_friend_resigns_keeps_the_games_and_ends_listening(met, monkeypatch):
    app, bo = met
    app.menu.rematch.trigger()
    bo.choose("Accept")
    app.wait(lambda: not app.game.outcome)
    listed(app)
    app.press(app.screen.friends.remove_button)
    assert "You resign any game" in app.answer("Remove")
    spin(lambda: bo.live_game.game.outcome and app.workspace.online_games[0].state.is_confirmed)
    assert (listed(app), bo.live_game.score.tally.wins) == ([], (1, 1))
    assert bo.live_game.prompt.text == "Ann has removed you from their friends."
    assert (bo.workspace.friends.rows, len(app.listed_games())) == ([], 2)
    app.workspace.play_stored(app.workspace.online_games[0].path)
    app.navigator.show_game()
    app.menu.rematch.trigger()
    assert "invite them anew" in app.screen.invite.status.text.text()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 31 * DAY)
    bo.quit()
    bo.launch()
    assert (app.workspace.online_games, bo.workspace.online_games) == ([], [])


def test_a_friend_outlasts_the_deletion_of_the_last_game(met):
    app, bo = met
    app.workspace.delete(app.live_game.document.path)
    assert (listed(app), app.listed_games()) == (["Bo · Games: 0 to 0"], [])
    bo.live_game.request(PlayerAction.REMATCH)
    app.wait(lambda: listed(app) == ["Bo is waiting for your answer"])
    app.press(app.screen.friends.open_button)
    app.press(app.screen.status.buttons[0])
    play(bo, bo, "5-5")
    app.wait(lambda: app.events == "5-5")
    assert len(app.listed_games()) == 1


@pytest.fixture
def met_nearby(make_player):
    ann, bo = make_player(), make_player()
    assert not bo.join(ann.host())
    agree(ann, bo)
    ann.live_game.request(PlayerAction.RESIGN)
    spin(lambda: ann.summary.state.is_confirmed)
    return ann, bo


def test_friends_on_the_same_network_meet_again_without_a_code(met_nearby):
    ann, bo = met_nearby
    for side in (ann, bo):
        side.quit()
        side.launch()
    for side in (ann, bo):
        side.workspace.challenge(side.summary.state.friend)
    bo.choose("Accept")
    spin(lambda: not ann.live_game.game.outcome)
    play(ann, bo, "5-5 5-1")


def test_a_rematch_arrives_although_the_line_was_lost_after_the_end(met_nearby):
    ann, bo = met_nearby
    bo.link.connection.fail(None)
    bo.live_game.request(PlayerAction.REMATCH)
    ann.choose("Accept")


def test_nobody_can_pass_for_another_friend(monkeypatch):
    identity = encryption.new_private_key()
    host, guest = paired()
    for statement in (f"{'0' * 32} guest", f"{host.state.topic} host"):
        with monkeypatch.context() as patch:
            proof = encryption.proof_of(identity, statement)
            patch.setattr(encryption, "proof_of", lambda *_own, proof=proof: proof)
            guest.state = sealed(replace(guest.state, identity="00" * 32))
        hear(host, guest.state.sealed)
        assert (host.state.heard, host.state.friends_identity) == (guest.state.serial, "")
    guest.state = sealed(replace(guest.state, identity=identity.hex()))
    exchange(host, guest)
    assert host.state.friends_identity == proof[:32].hex()


def test_a_friend_is_never_merged_with_a_player_here_of_the_same_name():
    other_home = People().befriend("network-00000001", "network-0000000f", "Ann")
    people = People().add("Ann").join(other_home)
    assert people.ids_of("ann") == ("ann",)
    assert people.ids_of("network-00000001") == ("network-0000000f", "network-00000001")
