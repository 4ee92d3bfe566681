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

from uttt_qt.ai.levels import Level
from uttt_qt.ai.limits import Limits
from uttt_qt.coach import hint
from uttt_qt.play.jobs import EngineService
from uttt_qt.play.local_session import LocalSession
from uttt_qt.play.services import Services
from uttt_qt.rules import Mark, Penalty, read_record
from uttt_qt.storage.games import GameStore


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
            self.time, store = FakeTime(), GameStore(Path(tempfile.mkdtemp(dir=tmp_path)))
            self.services = Services(
                store=store,
                engine=engine,
                time=self.time.source,
                rng=random.Random(0),
                reply_pause=0,
            )
            self.services.settings.use(turn_seconds=seconds, penalty=penalty, **switches)
            self.session = LocalSession.new(self.services, self.services.new_lineup(level, mark))

        def settle(self):
            session, deadline = self.session, time.monotonic() + 60
            while session.is_finding_hint or not (
                session.awaits_click or session.is_paused or session.game.outcome
            ):
                QApplication.processEvents()
                assert time.monotonic() < deadline, "nobody is to move"

        @rule(picks=st.lists(st.integers(0, 80), min_size=6, max_size=25))
        def move(self, picks):
            self.session.resume()
            for pick in picks:
                self.settle()
                if self.session.awaits_click:
                    self.time.advance(1)
                    count, moves = (
                        len(self.session.game.steps),
                        self.session.game.position.legal_moves,
                    )
                    self.session.click(moves[pick % len(moves)])
                    assert len(self.session.game.steps) == count + 1

        @rule()
        def run_out(self):
            self.time.advance(3, self.session.clock)

        @rule(
            action=st.sampled_from(
                [
                    "undo",
                    "redo",
                    "ask_for_hint",
                    "pause",
                    "resume",
                    "end_as_draw",
                    "rematch",
                    "swap_sides",
                ]
            )
        )
        def act(self, action):
            getattr(self.session, action)()

        @rule()
        def reload(self):
            before = self.session
            before.save()
            before.close()
            self.session = LocalSession.resumed(self.services, before.file.path)
            assert (self.session.game, self.session.lineup, self.session.tally) == (
                before.game,
                before.lineup,
                before.tally,
            )

        @invariant()
        def is_playable_and_saved(self):
            self.settle()
            session, game = self.session, self.session.game
            assert game.outcome or game.position.legal_moves
            assert session.clock.is_running == (game.turn_is_timed and session.awaits_click)
            assert not session.hint or session.hint.move in game.position.legal_moves
            assert not game.steps or read_record(session.file.path).game == game
            endings.add(game.outcome and game.outcome.ending)

        def teardown(self):
            if hasattr(self, "session"):
                self.session.close()

    run_state_machine_as_test(Walk, settings=settings(max_examples=40, stateful_step_count=30))
    engine.shut_down()
    assert len(endings) >= 3
