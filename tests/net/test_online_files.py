"""An online game's files after a restore, damage or a wrong clock."""

import shutil
import time
from dataclasses import replace

import pytest
from network_rig import spin
from online_rig import HASTY, Player, agree, exchange, hear, let_in, paired, play
from samples import game_of

from uttt_qt.net.protocol.peer import PeerProtocol
from uttt_qt.net.summary import Status
from uttt_qt.net.trouble import Trouble
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import UndoHistory
from uttt_qt.rules import Move, parse_event, read_record


@pytest.fixture
def _hasty(monkeypatch):
    """An older copy may learn what it is only from the friend's receipt."""
    monkeypatch.setattr("uttt_qt.net.games.USUAL_PACE", replace(HASTY, receipt=0.05))


@pytest.fixture
def friends(qapp, relay, tmp_path):
    ann, bo = (Player(tmp_path / name, player1=name) for name in ("Ann", "Bo"))
    bo.accept(ann.invite())
    play(ann, bo, "5-5 5-1")
    yield ann, bo
    for player in (ann, bo):
        player.kill()


def restored_after(player, deed):
    shutil.copytree(player.home / "games", older := player.home / "older")
    deed()
    player.kill()
    shutil.rmtree(player.home / "games")
    older.rename(player.home / "games")
    player.resume()


@pytest.mark.parametrize("is_played_on", [False, True])
def test_an_older_copy_that_lacks_its_own_moves_is_named_and_catches_up(friends, is_played_on):
    ann, bo = friends
    restored_after(ann, lambda: play(ann, bo, "1-9 9-5 5-3 3-7"))
    if is_played_on:
        ann.click("1-2")
    spin(lambda: ann.summary.status is Status.ASKED)
    assert "Bo has a later copy of this game, as after you restore" in ann.live_game.prompt.text
    assert (ann.live_game.awaits_click, bo.live_game.awaits_click) == (False, False)
    ann.choose("Take their copy")
    play(ann, bo, "7-7")
    assert ann.stored_games == [game_of("5-5 5-1 1-9 9-5 5-3 3-7 7-7")]


def test_a_copy_from_an_earlier_game_leaves_that_game_in_its_file(friends):
    ann, bo = friends

    def go_on():
        ann.live_game.request(PlayerAction.RESIGN)
        ann.live_game.request(PlayerAction.REMATCH)
        bo.choose("Accept")
        spin(lambda: not ann.events)
        play(ann, bo, "1-1")

    restored_after(ann, go_on)
    ann.choose("Take their copy")
    play(ann, bo, "1-2")
    assert set(ann.stored_games) == {game_of("5-5 5-1"), game_of("1-1 1-2")}


def test_the_clock_stands_while_the_copies_differ(player):
    ann, bo = player(), player()
    ann.choose_rules(clock="60+0")
    bo.accept(ann.invite())
    play(ann, bo, "5-5 5-1")
    restored_after(ann, lambda: play(ann, bo, "1-9"))
    spin(lambda: ann.live_game.prompt and bo.live_game.prompt)
    bo.time.advance(100, bo.live_game.loop.game_clock)
    ann.choose("Take their copy")
    play(ann, bo, "9-5")


def test_an_older_copy_that_lacks_only_the_friends_move_catches_up(friends):
    ann, bo = friends
    play(ann, bo, "1-9")
    restored_after(ann, lambda: play(ann, bo, "9-5"))
    play(ann, bo, "5-3")
    assert agree(ann, bo) == game_of("5-5 5-1 1-9 9-5 5-3")


def test_an_older_copy_that_catches_up_is_heard_again():
    host, guest = paired()
    host.play(Move(4, 4))
    exchange(host, guest)
    older = host.state
    for _offer in range(3):
        host._write()
        exchange(host, guest)
    guest.play(Move(4, 0))
    hear(host := PeerProtocol(older), guest.state.sealed)
    host.play(Move(0, 8))
    exchange(host, guest)
    assert guest.game == game_of("5-5 5-1 1-9")


@pytest.fixture
def stored_online(make_app):
    """The path of an online game with a note, in a home whose window has closed."""
    app = make_app()
    let_in(app, "Bo")
    app.click("5-5")
    TreeEditor(app.live_game.model, UndoHistory()).set_comment("my plan")
    path = app.live_game.document.path
    app.dispose()
    return path


def test_a_link_that_was_cut_short_is_kept_and_named(stored_online, make_app):
    link = stored_online.with_suffix(".link")
    link.write_bytes(cut := link.read_bytes()[:200])
    app = make_app()
    app.open(stored_online)
    (copy,) = link.parent.glob("*.damaged-*")
    assert (copy.read_bytes(), str(copy) in app.file_notice) == (cut, True)
    assert "link to your friend cannot be used" in app.message


def test_a_link_that_cannot_be_read_does_not_turn_its_game_local(stored_online, make_app, disk):
    disk.unreadable.add(stored_online.with_suffix(".link"))
    app = make_app()
    app.open(stored_online)
    assert ("Permission denied" in app.answer("Close"), app.live_game) == (True, None)


def test_a_damaged_game_is_kept_before_its_link_rebuilds_it(stored_online, make_app):
    stored_online.write_text(damaged := stored_online.read_text().replace("5-5", "5-"))
    app = make_app()
    app.navigator.show_online_game(stored_online)
    (copy,) = stored_online.parent.glob("*.damaged-*")
    assert (copy.read_text(), str(copy) in app.file_notice) == (damaged, True)
    assert read_record(stored_online).game.events == [parse_event("5-5")]


def test_a_link_that_was_changed_elsewhere_is_kept(app):
    let_in(app, "Bo")
    link = app.live_game.document.path.with_suffix(".link")
    link.write_bytes(theirs := link.read_bytes() + b" ")
    app.click("5-5")
    assert [copy.read_bytes() for copy in link.parent.glob("*.conflict-*")] == [theirs]


def test_an_invitation_outlives_a_clock_that_is_ahead(qapp, relay, tmp_path, monkeypatch):
    ann, bo = (Player(tmp_path / name) for name in ("Ann", "Bo"))
    invitation, now = ann.invite(), time.time
    spin(lambda: ann.lobby.is_posted)
    ann.kill()
    with monkeypatch.context() as ahead:
        ahead.setattr(time, "time", lambda: now() + 10 * 24 * 3600)
        ann.resume()
        spin(lambda: ann.lobby.trouble is Trouble.EXPIRED)
        ann.kill()
    ann.resume()
    bo.accept(invitation)
    play(ann, bo, "5-5")
    for player in (ann, bo):
        player.kill()
