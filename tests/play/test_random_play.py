"""A random walk over everything a player can do, under every combination of options."""

import random
import tempfile
import time
from pathlib import Path

from driver import FakeTime
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtWidgets import QApplication

from uttt_qt.coach import hint
from uttt_qt.engine.levels import Level
from uttt_qt.engine.limits import Limits
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.play.referee import Act
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Penalty, read_record
from uttt_qt.session.workspace import Desk


def test_there_is_always_an_action_or_a_result(qapp, monkeypatch, tmp_path):
    monkeypatch.setattr(hint, "BUDGET", Limits(nodes=2000))
    engine, endings = EngineService(), set()

    class Walk(RuleBasedStateMachine):
        @initialize(
            switches=st.fixed_dictionaries(
                dict.fromkeys(("clear_board", "clear_all", "most_boards"), st.booleans())
            ),
            seconds=st.sampled_from([0, 3]),
            penalty=st.sampled_from(Penalty),
            level=st.sampled_from([None, Level.BEGINNER]),
            mark=st.sampled_from(Mark),
        )
        def start(self, switches, seconds, penalty, level, mark):
            self.time = FakeTime()
            self.services = Services(
                games_folder=Path(tempfile.mkdtemp(dir=tmp_path)) / "games",
                engine=engine,
                time=self.time.source,
                rng=random.Random(0),
                reply_pause=0,
            )
            self.services.settings.use(turn_seconds=seconds, penalty=penalty, **switches)
            self.desk = Desk(self.services, qapp)
            self.desk.new_game(level, mark)

        @property
        def table(self):
            return self.desk.table

        def settle(self):
            table, deadline = self.table, time.monotonic() + 60
            while table.hints.is_searching or not (
                table.awaits_click or table.pause or table.game.outcome
            ):
                QApplication.processEvents()
                assert time.monotonic() < deadline, "nobody is to move"

        @rule(picks=st.lists(st.integers(0, 80), min_size=6, max_size=25))
        def move(self, picks):
            if self.table.pause:
                self.table.request(Act.PAUSE)
            for pick in picks:
                self.settle()
                if self.table.awaits_click:
                    self.time.advance(1)
                    count, moves = (
                        len(self.table.game.steps),
                        self.table.game.position.legal_moves,
                    )
                    self.table.click(moves[pick % len(moves)])
                    assert len(self.table.game.steps) == count + 1

        @rule()
        def run_out(self):
            self.time.advance(3, self.table.clock)

        @rule(act=st.sampled_from(list(Act)))
        def act(self, act):
            self.table.request(act)

        @rule()
        def reload(self):
            before = self.table
            if before.model.is_reopened:
                return
            before.sheet.save()
            state = (before.game, before.lineup, before.score.tally, before.model.tree.size)
            self.desk.clear_table()
            self.desk.play_stored(before.sheet.path)
            table = self.table
            assert (table.game, table.lineup, table.score.tally, table.model.tree.size) == state

        @invariant()
        def is_playable_and_saved(self):
            self.settle()
            table, game = self.table, self.table.game
            assert game.outcome or game.position.legal_moves
            assert table.clock.is_running == bool(
                game.turn_is_timed and game.steps and table.awaits_click
            )
            assert not table.hints.hint or table.hints.hint.move in game.position.legal_moves
            if game.steps:
                stored = read_record(table.sheet.path).game
                is_taken_back = stored.outcome and stored.truncated(len(game.steps)) == game
                assert stored == game or is_taken_back
            endings.add(game.outcome and game.outcome.ending)

        def teardown(self):
            if hasattr(self, "desk"):
                self.desk.close()
                self.services.library.close()

    run_state_machine_as_test(Walk, settings=settings(max_examples=40, stateful_step_count=30))
    engine.shut_down()
    assert len(endings) >= 3
