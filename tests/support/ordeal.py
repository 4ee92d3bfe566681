"""Two seeded games between friends, during which everything that can go wrong does."""

import os
import random
import shutil
import time
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace

from network_rig import Proxy, spin
from online_rig import Player, agree
from samples import EVERY_RULE_SET

from uttt_qt.net.protocol import encryption, pairing
from uttt_qt.net.protocol.offers import Offer
from uttt_qt.net.trouble import Trouble
from uttt_qt.play.referee import PlayerAction
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import Penalty, read_record
from uttt_qt.storage import safe_file

LONGEST_GAME = 90
# An undo takes back the asker's event, and the friend's answer: a shot and a move at most.
MOST_UNDONE = 3
MOST_RESTORES = 3


class DyingDisk:
    """From some write on, nothing more reaches one home: a kill between two writes."""

    def __init__(self, monkeypatch):
        self.home, self.writes_left, self.has_died = None, 0, False
        write = self._guarded(safe_file.write_atomically)
        monkeypatch.setattr(safe_file, "write_atomically", write)
        monkeypatch.setattr(os, "fsync", lambda _file: None)

    def _guarded(self, write):
        def guarded(path, *rest, **options):
            if self.home in path.parents:
                self.writes_left -= 1
                self.has_died = self.writes_left < 0
                if self.has_died:
                    raise OSError("killed")
            write(path, *rest, **options)

        return guarded


class Ordeal:
    """A transport adds `meet`, `harms`, `post`, `mend` and `is_harmed`."""

    def __init__(self, seed, folder, disk):
        rng = self.rng = random.Random(seed)
        self.folder, self.disk, self.seen = folder, disk, Counter()
        penalty = rng.choice([Penalty.SKIP, Penalty.LOSE_BOARD, Penalty.DRINK])
        rules = replace(EVERY_RULE_SET[seed % 8], turn_seconds=5 * (seed % 3 == 0), penalty=penalty)
        host = Player(folder / "host", starter=rng.choice(list(Starter)[:2]), **asdict(rules))
        self.players = [host, Player(folder / "guest")]
        self.meet(*self.players)
        self.invitation = host.summary.state.invitation
        # Every message that was ever written, and each player's backups.
        self.letters, self.backups, self.is_restoring = [], ([], []), False
        # For each player: the game last shown from each file, and what undos may still take back.
        self.shown, self.undoable = ({}, {}), ([], [])

    def play_into_a_rematch(self):
        """Returns each side's stored games."""
        self.run(lambda: all(len(it) == 2 and [*it.values()][1].steps[2:] for it in self.shown))
        return [each.stored_games for each in self.players]

    def play_on_with_restored_homes(self):
        """Returns each side's last game, as it is stored."""
        self.is_restoring = True
        for player in self.players:
            self.back_up(player)
        self.restore(self.rng.choice(self.players))
        while not all(each.live_game and each.live_game.game.outcome for each in self.players):
            self.run(lambda: all(it.live_game and it.live_game.game.outcome for it in self.players))
        return [read_record(each.live_game.document.path).game for each in self.players]

    def run(self, is_done):
        deadline = time.monotonic() + 300
        while not is_done():
            assert time.monotonic() < deadline
            self.step()
        self.disk.home = None
        self.mend()
        for player in self.players:
            if not player.live_game:
                player.resume()
            player.services.saves.retry()
        spin(self.is_settled)
        self.state()

    def close(self):
        for player in self.players:
            player.kill()

    def is_settled(self):
        for player in self.players:
            self.catch_up(player)
        host, guest = (player.summary.state for player in self.players)
        is_heard = (host.heard, guest.heard) == (guest.serial, host.serial)
        return is_heard and not (host.has_diverged or guest.has_diverged)

    def step(self):
        rng, deeds = self.rng, {self.play: 120, self.ask: 6, self.cross: 2, self.meddle: 8}
        deeds |= {self.kill: 3, self.kill_in_a_write: 2, self.put_away: 1, self.carry_by_hand: 2}
        deeds |= {self.back_up: 1, **self.harms}
        if self.is_restoring and self.seen["home restored"] < MOST_RESTORES:
            deeds[self.restore] = 1
        side = rng.randrange(2)
        rng.choices(list(deeds), list(deeds.values()))[0](self.players[side])
        self.state()
        until = time.monotonic() + rng.choice([0, 0.002, 0.006])
        spin(lambda: time.monotonic() > until)
        self.state()
        if rng.random() < 0.05:
            self.mend()

    def state(self):
        """Whatever a board has shown stays, unless both players agree to take it back."""
        for player, shown, undoable in zip(self.players, self.shown, self.undoable, strict=True):
            if self.disk.has_died and self.disk.home == player.home:
                player.kill()
                self.disk.home, self.disk.has_died = None, False
                self.seen["kill between writes"] += 1
            if player.workspace:
                summary = player.summary
                trouble = player.workspace.online.trouble_with(summary.path, summary.state)
                self.seen["HTTP 429"] += trouble in (Trouble.BUSY, Trouble.DAILY_LIMIT)
                if summary.state.sealed not in ("", *self.letters[-8:]):
                    self.letters.append(summary.state.sealed)
            if (live := player.live_game) and not self.is_restoring:
                assert not player.summary.state.has_diverged
                before = shown.get(live.document.path, live.game.truncated(0)).events
                now = live.game.events
                if now[: len(before)] != before:
                    # An undo that was agreed to here covers one loss, down to its own line.
                    kept = [
                        line for line in undoable if before[: len(line)] == line == now[: len(line)]
                    ]
                    assert [line for line in kept if len(before) - len(line) <= MOST_UNDONE]
                    undoable.remove(kept[-1])
                    self.seen["undo"] += 1
                shown[live.document.path] = live.game

    # What the players do.

    def play(self, player):
        rng, live = self.rng, player.live_game
        if not live:
            if rng.random() < 0.2 and not (player.workspace and player.lobby.invited):
                player.resume()
        elif player.summary.state.has_diverged:
            self.catch_up(player)
        elif player.summary.state.their_offer and rng.random() < 0.7:
            if is_yes := rng.random() < 0.7:
                self.note_consent(live, player.summary.state.their_offer)
            live.referee.answer(is_yes)
        elif live.game.outcome:
            is_first = len(list(player.home.glob("games/*.utn"))) == 1
            live.request(PlayerAction.REMATCH.where(is_first and not self.is_restoring))
        elif live.pause:
            live.loop.set_pauses(frozenset())
        elif len(live.game.steps) > LONGEST_GAME:
            live.request(
                PlayerAction.DRAW
                if PlayerAction.DRAW in live.allowed and rng.random() < 0.9
                else PlayerAction.RESIGN
            )
        elif live.awaits_click:
            move = rng.choice(live.game.position.legal_moves)
            player.time.advance(5 if rng.random() < 0.1 else 1, live.clock)
            live.click(move)

    def catch_up(self, player):
        if player.summary.state.is_behind:
            player.choose("Take their copy")
            self.seen["copy taken"] += 1

    def ask(self, player):
        live = player.live_game
        if live and PlayerAction.UNDO in live.allowed:
            theirs = player.summary.state.their_offer
            self.note_consent(
                live,
                theirs
                if theirs and theirs.kind == "undo"
                else Offer("undo", live.referee._events_to_undo),
            )
            live.request(PlayerAction.UNDO)

    def note_consent(self, live, offer):
        if offer.kind == "undo":
            side = [player.live_game for player in self.players].index(live)
            self.undoable[side].append(live.game.events[: -offer.back])

    def cross(self, _player):
        if all(
            player.live_game and PlayerAction.UNDO in player.live_game.allowed
            for player in self.players
        ):
            for player in self.players:
                self.ask(player)
            self.seen["crossing offers"] += 1

    def carry_by_hand(self, player):
        friend = self.players[player is self.players[0]]
        if player.live_game and friend.workspace and (message := player.delivery.message):
            friend.workspace.online.take_pasted(message)
            self.seen["pasted"] += 1

    def put_away(self, player):
        if player.workspace:
            player.workspace.close()

    # What happens to them.

    def kill(self, player):
        self.seen["app killed"] += player.workspace is not None
        player.kill()

    def kill_in_a_write(self, player):
        if not self.disk.home:
            self.disk.home, self.disk.writes_left = player.home, self.rng.randrange(4)

    def back_up(self, player):
        backups = self.backups[self.players.index(player)]
        # Until it has answered, a guest rightly gives up an invitation that a third holder uses.
        if (
            player.workspace
            and player.summary.state.sealed
            and any(player.home.glob("games/*.link"))
        ):
            backups.append(self.folder / f"{player.home.name}-{len(backups)}")
            # The index's own temporary files may go while they are copied.
            with suppress(shutil.Error):
                shutil.copytree(player.home, backups[-1])

    def restore(self, player):
        if backups := self.backups[self.players.index(player)]:
            player.kill()
            shutil.rmtree(player.home)
            shutil.copytree(self.rng.choice(backups), player.home)
            self.seen["home restored"] += 1

    def reorder(self, _player):
        self.forget()
        latest = self.letters[-8:]
        for message in self.rng.sample(latest, len(latest)):
            self.post(message)
        self.seen["reordered"] += 1

    def meddle(self, _player):
        if self.is_harmed or not self.letters:
            return
        rng, secret, message = self.rng, self.invitation.secret, self.letters[-1]
        place, envelope = rng.randrange(8, len(message) - 3), encryption.unseal(message, secret)
        inside = bytes(byte ^ (index == 50) for index, byte in enumerate(envelope.message))
        other = "guest" if envelope.sender == "host" else "host"
        posts = {
            "doubled": message,
            "replayed": rng.choice(self.letters),
            "altered": message[:place] + "ab"[message[place] == "a"] + message[place + 1 :],
            "altered inside": encryption.seal(envelope._replace(message=inside), secret),
            "mirrored": encryption.seal(envelope._replace(sender=other), secret),
            "oversized": message[:-1] + "a" * rng.choice([5000, 50_000]) + "]",
            "junk": rng.choice(["{}", "[" * 3000, "5-5", "[uttt1 aaaa]", "[uttt9 a]", "💥\n\x01"]),
        }
        if all(self.shown):
            third = pairing.answered(pairing.guests_state(self.invitation, "Cy"), envelope)
            posts["third holder"] = third.sealed
        kind = rng.choice(list(posts))
        self.post(posts[kind])
        self.seen[kind] += 1


class RelayOrdeal(Ordeal):
    def __init__(self, seed, folder, disk, relay):
        relay.usual_options = ("--message-size-limit", "64k")
        relay.start()
        self.relay, self.is_limited = relay, False
        self.harms = {self.kill_relay: 0.5, self.wipe: 0.4, self.reorder: 0.4, self.limit: 0.4}
        super().__init__(seed, folder, disk)

    def meet(self, host, guest):
        guest.accept(host.invite())

    @property
    def is_harmed(self):
        return self.is_limited or not self.relay.is_running

    def mend(self):
        if self.is_harmed:
            self.relay.start()
            self.is_limited = False

    def post(self, message):
        assert self.relay.post(encryption.topic_of(self.invitation.secret), message) == 200

    def forget(self):
        self.relay.wipe()
        self.mend()

    def kill_relay(self, _player):
        self.relay.kill()
        self.seen["relay killed"] += 1

    def wipe(self, _player):
        self.relay.wipe()
        self.seen["cache wiped"] += 1

    def limit(self, _player):
        limits = ["--visitor-request-limit-burst", "--visitor-message-daily-limit"]
        self.relay.start(self.rng.choice(limits), "1")
        self.relay.post("other", "This uses up the limit.")
        self.is_limited = True


class LanOrdeal(Ordeal):
    """TCP keeps a connection's lines in order, so old messages go in before that."""

    def __init__(self, seed, folder, disk):
        self.harms = {self.cut: 2, self.hold_up: 0.5, self.reorder: 1}
        super().__init__(seed, folder, disk)

    def meet(self, host, guest):
        self.proxy = Proxy(host.host(), self.rng.random())
        assert not guest.join(self.proxy.port)
        agree(host, guest)
        self.proxy.cut_chance = 0.005

    @property
    def is_harmed(self):
        return self.proxy.is_silent

    @property
    def links(self):
        return [each.link for each in self.players if each.live_game]

    def mend(self):
        self.proxy.is_silent = False

    def is_settled(self):
        self.follow_the_port()
        return super().is_settled()

    def step(self):
        self.follow_the_port()
        super().step()

    def follow_the_port(self):
        """Another program may have taken it while it was closed."""
        if self.players[0].live_game and (listener := self.players[0].link.listener):
            self.proxy.target = listener.port

    def post(self, message):
        for link in self.links:
            if link.connection:
                link.connection.send(message.encode())

    def forget(self):
        pass

    def cut(self, _player):
        self.proxy.cut()
        self.seen["line cut"] += 1

    def hold_up(self, _player):
        self.proxy.is_silent = True
        self.seen["held up"] += 1

    def close(self):
        super().close()
        self.proxy.close()
