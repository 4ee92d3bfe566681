"""One seeded online game, during which everything that can go wrong does."""

import os
import random
import time
from collections import Counter
from dataclasses import asdict, replace

from network_rig import spin
from online_rig import Player
from samples import EVERY_RULE_SET

from uttt_qt.net.offers import Offer
from uttt_qt.net.online import encryption, pairing, store
from uttt_qt.net.online.invitation import parse_invitation
from uttt_qt.net.online.trouble import Trouble
from uttt_qt.play.referee import Act
from uttt_qt.players.lineup import Starter
from uttt_qt.rules import Penalty, read_record
from uttt_qt.storage import game_file

LONGEST_GAME = 90
# An undo takes back the asker's event, and the friend's answer: a shot and a move at most.
MOST_UNDONE = 3


class DyingDisk:
    """From some write on, nothing more reaches one home: a kill between two writes."""

    def __init__(self, monkeypatch):
        self.home, self.writes_left, self.has_died = None, 0, False
        for module in (store, game_file):
            monkeypatch.setattr(module, "write_atomically", self._guarded(module.write_atomically))
        monkeypatch.setattr(os, "fsync", lambda _file: None)

    def _guarded(self, write):
        def guarded(path, *rest):
            if self.home in path.parents:
                self.writes_left -= 1
                self.has_died = self.writes_left < 0
                if self.has_died:
                    raise OSError("killed")
            write(path, *rest)

        return guarded


class Ordeal:
    def __init__(self, seed, folder, relay, disk):
        rng = self.rng = random.Random(seed)
        self.relay, self.disk, self.seen = relay, disk, Counter()
        penalty = rng.choice([Penalty.SKIP, Penalty.LOSE_BOARD, Penalty.DRINK])
        rules = replace(EVERY_RULE_SET[seed % 8], turn_seconds=5 * (seed % 3 == 0), penalty=penalty)
        host = Player(folder / "host", starter=rng.choice(list(Starter)[:2]), **asdict(rules))
        self.players = [host, Player(folder / "guest")]
        self.invitation = parse_invitation(host.invite())
        self.topic = encryption.topic_of(self.invitation.secret)
        self.players[1].lobby.accept(str(self.invitation))
        # Every message that was ever written, and whether the relay is limiting requests.
        self.letters, self.is_limited = [], False
        # For each player: the game last shown from each file, and what undos may still take back.
        self.shown, self.undoable = ({}, {}), ([], [])

    def run(self):
        """Returns each side's stored games: a whole one, and the start of a rematch."""
        deadline = time.monotonic() + 300
        while not all(
            len(shown) == 2 and len([*shown.values()][1].steps) > 2 for shown in self.shown
        ):
            assert time.monotonic() < deadline
            self.step()
        self.disk.home = None
        if self.is_limited or not self.relay.is_running:
            self.relay.start()
        for player in self.players:
            if not player.table:
                player.resume()
            player.services.saves.retry()
        spin(self.is_settled)
        self.look()
        return [
            [read_record(path).game for path in player.home.glob("games/*.utn")]
            for player in self.players
        ]

    def close(self):
        for player in self.players:
            player.kill()

    def is_settled(self):
        host, guest = (player.standing.ticket for player in self.players)
        return (host.heard, guest.heard) == (guest.serial, host.serial)

    def step(self):
        rng, deeds = self.rng, {self.play: 120, self.ask: 6, self.cross: 2, self.meddle: 8}
        deeds |= {self.kill: 3, self.kill_in_a_write: 2, self.put_away: 1, self.carry_by_hand: 2}
        deeds |= {self.kill_relay: 0.5, self.wipe: 0.4, self.reorder: 0.4, self.limit: 0.4}
        side = rng.randrange(2)
        rng.choices(list(deeds), list(deeds.values()))[0](self.players[side])
        self.look()
        until = time.monotonic() + rng.choice([0, 0.002, 0.006])
        spin(lambda: time.monotonic() > until)
        self.look()
        if (self.is_limited or not self.relay.is_running) and rng.random() < 0.05:
            self.relay.start()
            self.is_limited = False

    def look(self):
        """Whatever a board has shown stays, unless both players agree to take it back."""
        for player, shown, undoable in zip(self.players, self.shown, self.undoable, strict=True):
            if self.disk.has_died and self.disk.home == player.home:
                player.kill()
                self.disk.home, self.disk.has_died = None, False
                self.seen["kill between writes"] += 1
            if player.desk:
                standing = player.standing
                trouble = player.desk.office.trouble_with(standing.path, standing.ticket)
                self.seen["HTTP 429"] += trouble in (Trouble.BUSY, Trouble.DAILY_LIMIT)
                if standing.ticket.sealed not in ("", *self.letters[-8:]):
                    self.letters.append(standing.ticket.sealed)
            if table := player.table:
                assert not table.referee._held.refusal
                before = shown.get(table.sheet.path, table.game.truncated(0)).events
                now = table.game.events
                if now[: len(before)] != before:
                    # An undo that was agreed to here covers one loss, down to its own line.
                    kept = [
                        line for line in undoable if before[: len(line)] == line == now[: len(line)]
                    ]
                    assert [line for line in kept if len(before) - len(line) <= MOST_UNDONE]
                    undoable.remove(kept[-1])
                    self.seen["undo"] += 1
                shown[table.sheet.path] = table.game

    # What the players do.

    def play(self, player):
        rng, table = self.rng, player.table
        if not table:
            if rng.random() < 0.2 and not (player.desk and player.lobby.invited):
                player.resume()
        elif table.referee.offers.theirs and rng.random() < 0.7:
            if is_yes := rng.random() < 0.7:
                self.note_consent(table, table.referee.offers.theirs)
            table.referee.answer(is_yes)
        elif table.game.outcome:
            table.request(Act.REMATCH.where(len(list(player.home.glob("games/*.utn"))) == 1))
        elif table.pause:
            table.loop.set_pauses(frozenset())
        elif len(table.game.steps) > LONGEST_GAME:
            table.request(
                Act.DRAW if Act.DRAW in table.allowed and rng.random() < 0.9 else Act.RESIGN
            )
        elif table.awaits_click:
            move = rng.choice(table.game.position.legal_moves)
            player.time.advance(5 if rng.random() < 0.1 else 1, table.clock)
            table.click(move)

    def ask(self, player):
        table = player.table
        if table and Act.UNDO in table.allowed:
            theirs = table.referee.offers.theirs
            self.note_consent(
                table,
                theirs
                if theirs and theirs.kind == "undo"
                else Offer("undo", table.referee._events_to_undo),
            )
            table.request(Act.UNDO)

    def note_consent(self, table, offer):
        if offer.kind == "undo":
            side = [player.table for player in self.players].index(table)
            self.undoable[side].append(table.game.events[: -offer.back])

    def cross(self, _player):
        if all(player.table and Act.UNDO in player.table.allowed for player in self.players):
            for player in self.players:
                self.ask(player)
            self.seen["crossing offers"] += 1

    def carry_by_hand(self, player):
        friend = self.players[player is self.players[0]]
        if player.table and friend.desk and (message := player.delivery.message):
            friend.desk.office.take_pasted(message)
            self.seen["pasted"] += 1

    def put_away(self, player):
        if player.desk:
            player.desk.close()

    # What happens to them.

    def kill(self, player):
        self.seen["app killed"] += player.desk is not None
        player.kill()

    def kill_in_a_write(self, player):
        if not self.disk.home:
            self.disk.home, self.disk.writes_left = player.home, self.rng.randrange(4)

    def kill_relay(self, _player):
        self.relay.kill()
        self.seen["relay killed"] += 1

    def wipe(self, _player):
        self.relay.wipe()
        self.seen["cache wiped"] += 1

    def reorder(self, _player):
        self.relay.wipe()
        self.relay.start()
        self.is_limited, latest = False, self.letters[-8:]
        for letter in self.rng.sample(latest, len(latest)):
            assert self.relay.post(self.topic, letter) == 200
        self.seen["reordered"] += 1

    def limit(self, _player):
        limits = ["--visitor-request-limit-burst", "--visitor-message-daily-limit"]
        self.relay.start(self.rng.choice(limits), "1")
        self.relay.post("other", "This uses up the limit.")
        self.is_limited = True

    def meddle(self, _player):
        if self.is_limited or not (self.relay.is_running and self.letters):
            return
        rng, secret, letter = self.rng, self.invitation.secret, self.letters[-1]
        place, envelope = rng.randrange(8, len(letter) - 3), encryption.unseal(letter, secret)
        inside = bytes(byte ^ (index == 50) for index, byte in enumerate(envelope.letter))
        other = "guest" if envelope.sender == "host" else "host"
        posts = {
            "doubled": letter,
            "replayed": rng.choice(self.letters),
            "altered": letter[:place] + "ab"[letter[place] == "a"] + letter[place + 1 :],
            "altered inside": encryption.seal(envelope._replace(letter=inside), secret),
            "mirrored": encryption.seal(envelope._replace(sender=other), secret),
            "oversized": letter[:-1] + "a" * rng.choice([5000, 50_000]) + "]",
            "junk": rng.choice(["{}", "[" * 3000, "5-5", "[uttt1 aaaa]", "[uttt9 a]", "💥\n\x01"]),
        }
        if all(self.shown):
            third = pairing.answered(pairing.guests_ticket(self.invitation, "Cy"), envelope)
            posts["third holder"] = third.sealed
        kind = rng.choice(list(posts))
        assert self.relay.post(self.topic, posts[kind]) == 200
        self.seen[kind] += 1
