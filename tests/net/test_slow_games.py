"""Friends who are seldom there together: the mailboxes, and what the status says."""

import json
import random
import time
from dataclasses import replace

import pytest
from network_rig import spin
from online_rig import HASTY, agree, play
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from uttt_qt.errors import NetworkError
from uttt_qt.i18n import format_moment
from uttt_qt.net.relay.address import (
    PUBLIC_MAILBOXES,
    PUBLIC_RELAY,
    chosen_mailboxes,
    parse_mailboxes,
)
from uttt_qt.net.summary import Status
from uttt_qt.options import Settings
from uttt_qt.play.referee import DeliveryStage
from uttt_qt.storage.settings import FORM

HOUR, DAY = 3600, 24 * 3600


def use_pace(monkeypatch, **changes):
    monkeypatch.setattr("uttt_qt.net.games.USUAL_PACE", replace(HASTY, **changes))


def hours_left(player):
    return round((player.summary.state.left_until - time.time()) / HOUR)


def test_two_who_are_never_there_together_finish_although_the_relay_forgets_all(
    player, relay, mailbox
):
    sides, rng = (player(player1="Ann"), player(player1="Bo")), random.Random(3)

    def leave(side):
        side.quit()
        relay.wipe()
        relay.start()

    invitation = sides[0].invite()
    leave(sides[0])
    sides[1].accept(invitation)
    spin(lambda: sides[1].summary.state.sealed)
    leave(sides[1])
    for number in range(82):
        side = sides[number % 2]
        side.launch()
        spin(lambda side=side: side.summary.status in (Status.YOUR_MOVE, Status.OVER))
        side.resume()
        was_over = side.live_game.game.outcome
        if not was_over:
            side.live_game.click(rng.choice(side.live_game.game.position.legal_moves))
        leave(side)
        if was_over:
            break
    assert sides[0].stored_games == sides[1].stored_games
    assert len(sides[0].stored_games[0].steps) == number > 30
    last_mover = sides[(number + 1) % 2]
    last_mover.launch()
    spin(lambda: last_mover.summary.state.is_confirmed)
    events = mailbox.events()
    assert len(events) == len({event["pubkey"] for event in events}) == 2
    assert {int(dict(event["tags"])["expiration"]) - event["created_at"] for event in events} == {
        30 * DAY
    }


def test_a_live_game_is_not_copied_and_a_long_thought_gets_a_receipt(friends, mailbox, monkeypatch):
    use_pace(monkeypatch, receipt=0.05)
    host, guest = friends()
    play(host, guest, "5-5 5-1 1-9")
    spin(lambda: host.delivery.title == "Received")
    assert guest.delivery.title == "Connected to the relay"
    for each in (guest, host):
        each.quit()
    assert mailbox.events() == []


def test_a_move_that_stays_unconfirmed_is_left_in_the_mailbox_too(friends, mailbox, monkeypatch):
    use_pace(monkeypatch, slow=2)
    host, guest = friends()
    play(host, guest, "5-5 5-1")
    guest.kill()
    host.click("1-9")
    seen = set()
    spin(lambda: seen.add(hours_left(host)) or 30 * 24 in seen)
    assert 12 in seen
    until = format_moment(host.summary.state.left_until)
    assert host.delivery.title == f"Left for Bodhisattva until {until}"
    assert host.summary.state.sealed in [event["content"] for event in mailbox.events()]


def test_messages_in_quick_succession_each_replace_the_last(friends, mailbox, relay, monkeypatch):
    use_pace(monkeypatch, slow=0)
    host, guest = friends()
    relay.kill()
    play(host, guest, "5-5 5-1 1-9 9-5 5-3 3-7")
    assert len(mailbox.events()) == 2


def test_a_mailbox_that_refuses_is_not_said_to_keep_the_move(friends, mailbox, relay, monkeypatch):
    use_pace(monkeypatch, slow=0)
    host, guest = friends()
    spin(lambda: host.summary.state.is_confirmed)
    guest.kill()
    relay.kill()
    mailbox.start(difficulty=60)
    host.click("5-5")
    box = host.workspace.online.carriers.all[1]
    spin(lambda: box.hindrance and not box.trouble and host.delivery.title == "Not sent yet")
    assert host.workspace.has_unsent_news
    mailbox.start()
    spin(lambda: host.delivery.progress is DeliveryStage.LEFT)


@pytest.mark.parametrize("is_online", [True, False])
def test_a_move_that_may_have_expired_is_said_to_and_is_sent_again(
    friends, relay, monkeypatch, is_online
):
    host, guest = friends()
    guest.kill()
    host.click("5-5")
    spin(lambda: hours_left(host) == 12)
    host.quit()
    relay.wipe()
    if is_online:
        relay.start()
    else:
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + 13 * HOUR)
    host.resume()
    spin(lambda: "may have expired before Bodhisattva saw it" in host.delivery.why)
    assert host.delivery.message == host.summary.state.sealed
    if not is_online:
        assert host.delivery.title == "May have expired"
        relay.start()
    guest.resume()
    assert len(agree(host, guest).steps) == 1
    guest.click("5-1")
    spin(lambda: not host.delivery.why)


def test_a_move_that_is_still_there_is_not_said_to_have_expired(friends, relay, mailbox):
    host, guest = friends()
    guest.kill()
    host.click("5-5")
    host.quit()
    relay.wipe()
    relay.start()
    host.resume()
    spin(
        lambda: all(
            each.has_read(host.summary.state.topic) and not each.unsent
            for each in host.workspace.online.carriers.all
        )
    )
    assert (host.delivery.why, hours_left(host)) == ("", 30 * 24)


def test_a_relay_without_a_cache_is_not_said_to_keep_the_move(friends, relay):
    host, guest = friends()
    guest.kill()
    relay.start("--cache-duration", "0")
    host.click("5-5")
    spin(lambda: "keeps nothing" in host.delivery.why)
    assert host.delivery.progress is DeliveryStage.WAITING


def test_closing_the_window_leaves_the_move(app, player, mailbox):
    friend = player()
    app.navigator.show_lobby()
    app.workspace.lobby.invite()
    friend.accept(str(app.workspace.lobby.invited.state.invitation))
    app.wait(lambda: app.live_game and friend.live_game)
    friend.kill()
    app.click("5-5")
    message = app.live_game.referee.delivery.message
    app.dispose()
    assert [event["content"] for event in mailbox.events()] == [message]


def test_only_a_game_on_the_public_relay_has_mailboxes_that_nobody_named(monkeypatch):
    private, named = "https://a.example", Settings(mailboxes="b.example/box")
    assert chosen_mailboxes(Settings(), PUBLIC_RELAY) == ()
    monkeypatch.setenv("UTTT_MAILBOXES", " ws://127.0.0.1:7/, WSS://C.example:443")
    assert chosen_mailboxes(named, private) == ("ws://127.0.0.1:7", "wss://c.example")
    monkeypatch.delenv("UTTT_MAILBOXES")
    assert chosen_mailboxes(Settings(), PUBLIC_RELAY) == PUBLIC_MAILBOXES
    assert chosen_mailboxes(named, private) == ("wss://b.example/box",)
    for settings, relay in (
        (Settings(), private),
        (Settings(mailboxes=""), PUBLIC_RELAY),
        (Settings(relay="?"), PUBLIC_RELAY),
    ):
        assert chosen_mailboxes(settings, relay) == ()
    assert FORM.decode(b'{"mailboxes": 5}')[0] == {"mailboxes": ""}
    with pytest.raises(NetworkError, match=r"“https://a\.example” is not a mailbox"):
        parse_mailboxes(f"b.example, {private}")


def test_the_servers_are_named_and_the_mailboxes_can_be_emptied(app, home, monkeypatch):
    # Nothing is invited to, so nothing is contacted.
    for name in ("UTTT_RELAY", "UTTT_MAILBOXES"):
        monkeypatch.delenv(name)
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    app.press(app.screen.friend)
    note = app.screen.invite.note
    assert "nos.lol, nostr.mom" in note.text.text()
    app.press(note.terms_button)
    assert [url.toString() for url in opened] == ["https://docs.ntfy.sh/terms/"]
    option = app.window.options.controls["mailboxes"]
    assert option.field.text().startswith("wss://nos.lol, ")
    option.field.clear()
    QTest.keyClick(option.field, Qt.Key.Key_Return)
    assert json.loads((home / "settings.json").read_text())["mailboxes"] == ""
    assert ("nos.lol" in note.text.text(), app.workspace.online.carriers.all) == (False, [])
