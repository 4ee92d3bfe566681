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
from uttt_qt.play.referee import PlayerAction
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Penalty, read_record
from uttt_qt.session.workspace import Workspace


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
            self.workspace = Workspace(self.services, qapp)
            self.workspace.new_game(level, mark)

        @property
        def live_game(self):
            return self.workspace.live_game

        def settle(self):
            live, deadline = self.live_game, time.monotonic() + 60
            while live.hints.is_searching or not (
                live.awaits_click or live.pause or live.game.outcome
            ):
                QApplication.processEvents()
                assert time.monotonic() < deadline, "nobody is to move"

        @rule(picks=st.lists(st.integers(0, 80), min_size=6, max_size=25))
        def move(self, picks):
            if self.live_game.pause:
                self.live_game.request(PlayerAction.PAUSE)
            for pick in picks:
                self.settle()
                if self.live_game.awaits_click:
                    self.time.advance(1)
                    count, moves = (
                        len(self.live_game.game.steps),
                        self.live_game.game.position.legal_moves,
                    )
                    self.live_game.click(moves[pick % len(moves)])
                    assert len(self.live_game.game.steps) == count + 1

        @rule()
        def run_out(self):
            self.time.advance(3, self.live_game.clock)

        @rule(action=st.sampled_from(list(PlayerAction)))
        def action(self, action):
            self.live_game.request(action)

        @rule()
        def reload(self):
            before = self.live_game
            if before.model.is_reopened:
                return
            before.document.save()
            state = (before.game, before.lineup, before.score.tally, before.model.tree.size)
            self.workspace.close_game()
            self.workspace.play_stored(before.document.path)
            live = self.live_game
            assert (live.game, live.lineup, live.score.tally, live.model.tree.size) == state

        @invariant()
        def is_playable_and_saved(self):
            self.settle()
            live, game = self.live_game, self.live_game.game
            assert game.outcome or game.position.legal_moves
            assert live.clock.is_running == bool(
                game.turn_is_timed and game.steps and live.awaits_click
            )
            assert not live.hints.hint or live.hints.hint.move in game.position.legal_moves
            if game.steps:
                stored = read_record(live.document.path).game
                is_taken_back = stored.outcome and stored.truncated(len(game.steps)) == game
                assert stored == game or is_taken_back
            endings.add(game.outcome and game.outcome.ending)

        def teardown(self):
            if hasattr(self, "workspace"):
                self.workspace.close()
                self.services.library.close()

    run_state_machine_as_test(Walk, settings=settings(max_examples=40, stateful_step_count=30))
    engine.shut_down()
    assert len(endings) >= 3
