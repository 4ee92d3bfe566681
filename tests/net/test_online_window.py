"""Online play in the real window, by clicks and keys."""

import json
import subprocess
import sys

import pytest
from network_rig import spin
from online_rig import agree, let_in, play
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from uttt_qt.app import open_window
from uttt_qt.cli import parse_arguments
from uttt_qt.errors import UtttError
from uttt_qt.play.referee import PlayerAction
from uttt_qt.ui.screens.screen import Section


def invite(app):
    app.menu.home.trigger()
    app.press(app.screen.friend)
    app.press(app.screen.invite.create_button)
    app.press(app.screen.invite.copy_button)
    return QApplication.clipboard().text()


def meet(app, friend):
    friend.accept(invite(app))
    app.wait(lambda: app.live_game and friend.live_game)


def delivery(app):
    card = app.screen.delivery
    return f"{card.status.text.text()}. {card.why.text()}".strip()


def test_nothing_is_contacted_until_online_play_is_chosen(relay, app):
    app.press(app.screen.friend)
    assert f"pass through {relay.address}, which sees only" in app.screen.invite.note.text.text()
    app.workspace.look_for_online_games()
    QApplication.processEvents()
    assert not app.workspace.online.carriers.all
    app.press(app.screen.invite.create_button)
    assert [each.address for each in app.workspace.online.carriers.all] == [relay.address]


def test_joining_by_keyboard_from_a_pasted_invitation(app, player):
    host = player(player1="<b>Ann</b>", most_boards=True)
    app.paste(f"Fancy a game? {host.invite()}")
    assert not app.workspace.online_games
    app.key(Qt.Key.Key_Return)
    app.wait(app.screen.terms.isVisible)
    assert app.screen.terms.title.text() == "<b>Ann</b> invites you to a game."
    assert app.screen.terms.text.text() == "Most boards wins\n<b>Ann</b> moves first."
    assert app.workspace.lobby.invited.state.sealed == ""
    app.key(Qt.Key.Key_Return)
    app.wait(lambda: app.live_game and host.live_game)
    host.click("5-5")
    app.wait_for_turn()
    app.key("1")
    app.wait(
        lambda: delivery(app).startswith("Left for <b>Ann</b> until") and host.events == "5-5 5-1"
    )
    assert app.screen.cards[1].name.text() == "<b>Ann</b>"
    assert [card.status.text() for card in app.screen.cards] == ["You", "To move"]


def test_a_complaint_goes_once_the_text_is_changed(app):
    app.press(app.screen.friend)
    card = app.screen.accept
    QTest.keyClicks(card.field, "hello\r")
    assert "mistyped" in card.status.text.text()
    QTest.keyClicks(card.field, "A")
    assert not card.status.isVisible()


def test_a_move_goes_round_a_relay_that_is_down(app, player, relay):
    friend = player()
    meet(app, friend)
    relay.kill()
    app.click("5-5")
    expected = f"Not sent yet. The relay {relay.address} is not answering."
    app.wait(lambda: delivery(app) == expected)
    app.window.close()
    assert "has not been sent" in app.answer("Keep playing")
    app.press(app.screen.delivery.copy_button)
    friend.workspace.online.take_pasted(QApplication.clipboard().text())
    friend.click("5-1")
    app.paste(friend.delivery.message[:-40])
    assert "incomplete" in app.answer("Close")
    QApplication.clipboard().setText(friend.delivery.message)
    app.press(app.screen.delivery.paste_button)
    assert (app.events, app.live_game.awaits_click) == ("5-5 5-1", True)


def test_the_start_screen_shows_where_it_is_your_move(make_app, player):
    app, friends = make_app(), [player(player1=name) for name in ("Bo", "Cy")]
    for friend in friends:
        meet(app, friend)
        app.click("5-5")
        app.wait(lambda friend=friend: friend.events)
    app.dispose()
    friends[0].click("5-1")
    app = make_app()
    strip = app.screen.strip
    app.wait(lambda: strip.text.text() == "Your move against Bo")
    friends[1].click("5-2")
    app.wait(lambda: strip.text.text() == "Your move against Cy, Bo")
    app.press(strip.continue_button)
    assert app.events == "5-5 5-2"
    app.menu.home.trigger()
    assert app.workspace.allows_study
    app.press(app.screen.friend)
    app.key(Qt.Key.Key_Down)
    app.key(Qt.Key.Key_Return)
    assert app.events == "5-5 5-1"
    app.new_game()
    app.click("1-1")
    app.menu.home.trigger()
    play = app.window.rail.entries[Section.PLAY]
    assert (play.count, play.accessibleDescription()) == (2, "Waiting for you: 2")


def test_a_waiting_online_game_cannot_be_reviewed(app, player):
    meet(app, player())
    app.click("5-5")
    app.menu.home.trigger()
    app.listed_games()
    app.press(app.screen.review_button)
    assert "off until" in app.answer("Close")


def test_an_invitation_is_there_again_after_a_restart(relay, make_app):
    app = make_app()
    invitation = invite(app)
    app.dispose()
    app = make_app()
    app.wait(lambda: invitation[:4] in app.screen.strip.text.text())
    app.press(app.screen.continue_button)
    assert app.screen.invite.invitation_shown.text().replace("\n", "") == invitation
    app.press(app.screen.invite.withdraw_button)
    app.menu.home.trigger()
    assert not app.screen.continue_button.isVisible()


def test_resume_finds_a_finished_game_only_while_the_friend_may_lack_its_end(friends, relay):
    host, guest = friends()
    play(host, guest, "5-5")
    relay.kill()
    host.live_game.request(PlayerAction.RESIGN)
    host.kill()
    host.launch()
    window = open_window(parse_arguments(["play", "--resume"]), host.services)
    assert window.workspace.live_game.game.outcome
    window.workspace.shut_down()
    relay.start()
    host.resume()
    agree(host, guest)
    spin(lambda: host.summary.state.is_confirmed)
    host.workspace.close_game()
    with pytest.raises(UtttError, match="no unfinished game"):
        open_window(parse_arguments(["play", "--resume"]), host.services)


def test_the_relay_is_an_option(make_app, make_relay, home, monkeypatch):
    own, app = make_relay(), make_app()
    app.menu.options.trigger()
    options = app.window.options
    options.tabs.setCurrentIndex(1)
    for typed, said in (("no relay", "not a relay’s address"), (own.address, "UTTT_RELAY is set")):
        options.controls["relay"].field.setText(typed)
        QTest.keyClick(options.controls["relay"].field, Qt.Key.Key_Return)
        assert said in options.controls["relay"].status.text.text()
    options.accept()
    assert json.loads((home / "settings.json").read_text())["relay"] == own.address
    assert app.services.settings.values.relay == own.address
    monkeypatch.delenv("UTTT_RELAY")
    assert invite(app).endswith(f"@{own.address}")
    app.wait(lambda: "Waiting for them" in app.screen.invite.status.text.text())


def test_the_start_screen_loads_no_other_screen_and_nothing_of_online_play():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; from uttt_qt import app, cli;"
        "qt = QApplication([]); window = app.open_window(cli.parse_arguments([]), app.Services());"
        "qt.processEvents(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "uttt_qt.session.workspace" in loaded
    screens = {name.split(".")[3] for name in loaded if name.startswith("uttt_qt.ui.screens.")}
    assert screens == {"screen", "start"}
    assert not [
        name for name in loaded if name.startswith(("nacl", "uttt_qt.net", "PySide6.QtNet"))
    ]


def test_a_move_can_be_pasted_only_as_a_move_and_anywhere(app, player, relay):
    friend = player()
    meet(app, friend)
    relay.kill()
    app.click("5-5")
    app.press(app.screen.delivery.paste_button)
    assert "First copy the move" in app.answer("Close")
    friend.workspace.online.take_pasted(app.live_game.referee.delivery.message)
    friend.click("5-1")
    app.menu.home.trigger()
    assert app.screen.strip.text.text() == "Something has not been sent to your friend yet."
    app.navigator.show_lobby()
    lobby = app.screen
    lobby.accept.field.setText("ABCD")
    app.press(lobby.accept.join_button)
    assert lobby.friends.isVisible()
    lobby.accept.field.setText(friend.live_game.referee.delivery.message)
    app.press(lobby.accept.join_button)
    assert app.events == "5-5 5-1"


def test_a_running_clock_and_an_offer_show_on_other_screens(app, player):
    friend = player()
    app.services.settings.update(turn_seconds=60)
    meet(app, friend)
    sign = app.window.friend_banner
    assert not sign.isVisible()
    app.menu.library.trigger()
    assert sign.text.text() == "The clock is running in your game against Player 2."
    friend.live_game.request(PlayerAction.RESIGN)
    app.wait(lambda: not sign.isVisible())
    friend.live_game.request(PlayerAction.REMATCH)
    app.wait(lambda: sign.text.text() == "Player 2 asks for a rematch.")
    app.press(sign.buttons[0])
    assert (app.screen.live_game, sign.isVisible()) == (app.live_game, False)


def test_a_friend_whose_time_is_long_up_is_said_to_be_away(app, player, monkeypatch):
    monkeypatch.setattr("uttt_qt.net.referee.OVERDUE_MILLISECONDS", 0)
    friend = player()
    app.services.settings.update(turn_seconds=60)
    meet(app, friend)
    friend.kill()
    app.click("5-5")
    assert app.live_game.prompt is None
    app.run_out_of_time()
    app.wait(lambda: "Player 2 seems to be away" in app.screen.status.text.text())
    assert app.events == "5-5"


def test_friends_with_one_name_can_be_told_apart_from_the_player_and_each_other(make_app):
    app = make_app(player1="Ann")
    for _friend in range(2):
        let_in(app, "Ann")
    assert [card.name.text() for card in app.screen.cards] == ["Ann", "Ann (friend)"]
    app.menu.home.trigger()
    names = app.screen.strip.text.text().removeprefix("Your move against ").split(", ")
    assert sorted(names) == ["Ann (1)", "Ann (2)"]
