"""Two windows on one home, among all else that touches it. What they show as kept stays."""

import random
import shutil
import time
from contextlib import suppress
from itertools import pairwise

from uttt_qt.engine.levels import Level
from uttt_qt.errors import UtttError
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.tree_editor import TreeEditor
from uttt_qt.play.tree_edits import UndoHistory
from uttt_qt.players.glicko import after_game
from uttt_qt.players.level_ratings import level_rating
from uttt_qt.rules import Mark, format_record, read_record
from uttt_qt.rules.notation.record import record_of, tree_of
from uttt_qt.session.backup import back_up
from uttt_qt.session.restore import restore
from uttt_qt.session.transfers import TransferReport

STEPS = 40
SHARED = ("settings.json", "results.jsonl", "practice.json")


def facts_in(record):
    """Each line of a game, and each word of its notes."""
    nodes = list(tree_of(record).root.walk())
    lines = {(record.tags["GameId"], *node.game.events) for node in nodes if node.step}
    return lines | {word for node in nodes for word in node.comment.split()}


class Household:
    def __init__(self, make_app, home, disk, monkeypatch, seed):
        self.make_app, self.home, self.disk = make_app, home, disk
        self.rng, self.offset, now = random.Random(seed), 0, time.time
        monkeypatch.setattr(time, "time", lambda: now() + self.offset)
        self.apps = [self.launch(), self.launch()]
        # What has been shown as kept, and what each window has done since it last showed that.
        self.kept, self.pending = set(), [set(), set()]
        self.backups, self.count = [], 0

    def launch(self):
        app = self.make_app(confirm_close=False)
        app.workspace.background_reviews.hold(True)
        return app

    def word(self):
        self.count += 1
        return f"w{self.count}"

    def games(self):
        return sorted(self.home.glob("games/*.utn"))

    def run(self):
        deeds = [self.move] * 5 + [self.note, self.open_game, self.sync] * 2
        deeds += [self.lose, self.solve, self.name, self.delete, self.copy_beside, self.kill]
        deeds += [self.back_up, self.restore, self.fill_disk, self.hide_file, self.jump_clock]
        deeds += [self.mend] * 3
        for _step in range(STEPS):
            self.number = self.rng.randrange(2)
            self.rng.choice(deeds)(self.apps[self.number])
            self.take_note()
        self.mend(None)
        for app in sorted(self.apps, key=lambda each: bool(each.services.saves.error)):
            app.services.saves.retry()
            self.take_note()
            assert not app.services.saves.error
            app.dispose()
        self.check()

    def take_note(self):
        """A window without its sign shows everything as kept."""
        for app, pending in zip(self.apps, self.pending, strict=True):
            if not app.services.saves.error:
                self.kept |= pending
                pending.clear()

    def did(self, *facts):
        self.pending[self.number].update(facts)

    # In a window.

    def move(self, app):
        if not app.live_game or not app.live_game.awaits_click:
            app.new_game(None)
        app.navigator.show_game()
        app.click(self.rng.choice(app.game.position.legal_moves))
        self.did(*facts_in(app.live_game.model.record))

    def note(self, app):
        if app.live_game and app.game.steps:
            model = app.live_game.model
            TreeEditor(model, UndoHistory()).set_comment(
                f"{model.cursor.node.comment} {self.word()}"
            )
            self.did(*facts_in(model.record))

    def open_game(self, app):
        if games := self.games():
            app.navigator.show_start()
            with suppress(UtttError):
                app.workspace.play_stored(self.rng.choice(games))

    def lose(self, app):
        app.new_game(Level.EASY, Mark.X)
        app.click("5-5")
        app.live_game.request(PlayerAction.RESIGN)
        self.did(("result", app.live_game.lineup.first.name, app.live_game.model.tags["RatingId"]))

    def solve(self, app):
        key = self.word()
        app.services.practice.change("Ann", lambda record: record.note_solved(key))
        self.did(("solved", key))

    def name(self, app):
        app.services.players.seat("player2", name := self.word())
        self.did(("name", name))

    def delete(self, app):
        app.navigator.show_start()
        with suppress(UtttError, OSError, IndexError):
            app.workspace.delete(self.rng.choice(self.games()))

    def back_up(self, app):
        target = self.home.with_name(f"{self.word()}.zip")
        with suppress(UtttError, OSError):
            list(back_up(app.services, target, TransferReport()))
            self.backups.append(target)

    def restore(self, app):
        with suppress(OSError, IndexError):
            source = self.rng.choice(self.backups)
            list(restore(app.services, source, TransferReport()))

    def kill(self, app):
        """Nothing more is written, and what was not shown as kept is gone."""
        fault, self.disk.fault = self.disk.fault, "fsync"
        app.dispose()
        self.disk.fault = fault
        self.pending[self.number].clear()
        self.apps[self.number] = self.launch()

    # Outside.

    def sync(self, _app):
        """Another machine has played on, and written a note."""
        with suppress(UtttError, IndexError):
            record = read_record(path := self.rng.choice(self.games()))
            tree = tree_of(record)
            if not record.game.outcome:
                tree.end_at(tree.add(tree.end, self.rng.choice(tree.end.position.legal_moves)))
            tree.end.add_comment(self.word())
            path.write_text(format_record(newer := record_of(tree, record.tags)))
            self.kept |= facts_in(newer)

    def copy_beside(self, _app):
        with suppress(IndexError):
            path = self.rng.choice(self.games())
            shutil.copy(path, path.with_stem(f"{path.stem[:30]} ({self.word()})"))

    def fill_disk(self, _app):
        self.disk.fault = self.rng.choice(["fsync", "replace"])

    def hide_file(self, _app):
        files = [*self.games(), *(self.home / name for name in SHARED)]
        self.disk.unreadable.update(path for path in [self.rng.choice(files)] if path.exists())

    def jump_clock(self, _app):
        self.offset = self.rng.choice([-400, -1, 0, 10, 400]) * 24 * 3600

    def mend(self, _app):
        self.disk.mend()
        for app in self.apps:
            app.services.saves.retry()

    def check(self):
        app, records = self.launch(), {p: read_record(p) for p in self.home.glob("games/**/*.utn")}
        found = {fact for record in records.values() for fact in facts_in(record)}
        found |= {("solved", key) for key in app.services.practice.record_of("Ann").solved}
        found |= {("name", each.name) for each in app.services.roster.everyone()}
        results = app.services.history.results("Player 1")
        found |= {("result", "Player 1", result.game) for result in results}
        assert self.kept <= found, self.kept - found
        assert len({result.game for result in results}) == len(results)
        # Each rating follows from the one before it, whoever could or could not read that.
        for before, result in pairwise(results):
            days = (result.day - before.day).days
            expected = after_game(before.rating, level_rating(Level.EASY), 0, days)
            assert result.rating.run == expected.run
        lost = {
            record.tags["RatingId"]
            for path, record in records.items()
            if path.parent.name == "games" and record.game.outcome and "RatingId" in record.tags
        }
        assert app.services.library.series_tally("easy/0", None).wins[1] == len(lost)
        app.dispose()
