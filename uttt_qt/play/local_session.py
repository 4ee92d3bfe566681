"""A game on this machine: two people, or one against the computer."""

from dataclasses import replace
from pathlib import Path

from uttt_qt import wording
from uttt_qt.i18n import _
from uttt_qt.play.jobs import EngineState
from uttt_qt.play.players import ComputerPlayer, Player
from uttt_qt.play.services import Services
from uttt_qt.play.session import Session
from uttt_qt.rules import Game, Mark, Penalty, Position, Record, Step, read_record
from uttt_qt.storage.games import GameFile
from uttt_qt.storage.lineup import Lineup, human_seat
from uttt_qt.storage.scores import SERIES_TAG, SHOTS_FROM_TAG
from uttt_qt.storage.settings import Settings


class LocalSession(Session):
    """Only a timed game pauses: without a clock there is nothing to stop, or to hide."""

    def __init__(
        self, services: Services, record: Record, file: GameFile, paused: bool = False
    ) -> None:
        self._paused = paused
        self._holds: set[str] = set()
        super().__init__(services, record, Lineup.from_tags(record.tags), file)
        self.clock.slept.connect(self.pause)
        services.engine.state_changed.connect(self._follow_engine)
        services.settings.changed.connect(self._follow_names)
        self._begin_turn()

    @classmethod
    def new(
        cls, services: Services, lineup: Lineup, start: Position | None = None
    ) -> "LocalSession":
        return cls(services, services.new_record(lineup, start), services.store.new_file())

    @classmethod
    def resumed(cls, services: Services, path: Path) -> "LocalSession":
        """Go on with a stored game, or with a copy if another window has it."""
        file = GameFile(path)
        is_ours = file.lock()
        try:
            record = read_record(path)
        except BaseException:
            file.release()
            raise
        if is_ours:
            return cls(services, record, file, paused=True)
        session = cls(services, _unscored(record), services.store.new_file(), paused=True)
        session.tell(lambda: _("Another window has this game open, so this is a copy."))
        return session

    @classmethod
    def imported(cls, services: Services, record: Record) -> "LocalSession":
        """Go on with a game from outside, in a stored copy: the original is never written to."""
        copy = _unscored(record)
        session = cls(services, copy, services.store.file_for_import(copy), paused=True)
        session.save()
        if record.has_digit_pairs:
            session.tell(wording.digit_pairs_note)
        return session

    @property
    def can_pause(self) -> bool:
        return self.game.rules.turn_seconds > 0 and not self.game.outcome

    @property
    def is_paused(self) -> bool:
        return self.can_pause and (self._paused or bool(self._holds))

    @property
    def can_swap_sides(self) -> bool:
        is_fresh = self.model.undo_target is None and not self.game.outcome
        return self.lineup.second.level is not None and is_fresh

    def pause(self) -> None:
        self._set_pause(True, self._holds)

    def resume(self) -> None:
        self._set_pause(False, set())

    def hold(self, cause: str, held: bool) -> None:
        """Pause for as long as something, such as a dialog, is in front of the game."""
        self._set_pause(self._paused, self._holds | {cause} if held else self._holds - {cause})

    def undo(self) -> None:
        self.model.undo()

    def redo(self) -> None:
        self.model.redo()

    def resign(self) -> None:
        if not self.game.outcome:
            self.model.replace(self.game.resign(self.resigning_mark))

    def end_as_draw(self) -> None:
        if self.game.offers_draw:
            self.model.replace(self.game.agree_draw())

    def rematch(self) -> None:
        if outcome := self.game.outcome:
            lineup = self.lineup.for_rematch(outcome)
            self._paused = False
            self._switch_to(self.services.new_record(lineup), lineup)
            self._begin_turn()

    def swap_sides(self) -> None:
        if self.can_swap_sides:
            self.model.set_lineup(self.lineup.swapped())
            self._seat_players()
            self.model.replace(self.game.truncated(0))

    def close(self) -> None:
        self.services.engine.state_changed.disconnect(self._follow_engine)
        self.services.settings.changed.disconnect(self._follow_names)
        super().close()

    def _new_player(self, mark: Mark) -> Player:
        level, services = self.lineup.seat(mark).level, self.services
        if level is None:
            return Player(self)
        return ComputerPlayer(level, services.engine, services.reply_pause, services.rng, self)

    def _clock_may_run(self) -> bool:
        is_loading = self.services.engine.state in (EngineState.COMPILING, EngineState.LOADING)
        return not (self.lineup.second.level and is_loading)

    def _follow_engine(self) -> None:
        self.clock.run(self.awaits_click and self._clock_may_run())
        self.changed.emit()

    def _follow_names(self, before: Settings) -> None:
        now, lineup = self.services.settings.values, self.lineup
        if now.player1 != before.player1:
            lineup = replace(lineup, first=human_seat(now.player1, 1))
        if now.player2 != before.player2 and lineup.second.is_local_human:
            lineup = replace(lineup, second=human_seat(now.player2, 2))
        if lineup != self.lineup and not self.game.outcome:
            self.model.set_lineup(lineup)
            if self.game.steps:
                self.save()
            self.changed.emit()

    def _set_pause(self, paused: bool, holds: set[str]) -> None:
        was_paused = self.is_paused
        self._paused, self._holds = paused and self.can_pause, holds
        if self.is_paused != was_paused:
            self._hand_over_turn()

    def _after_change(self, step: Step | None) -> None:
        if step and _is_second_timeout_in_a_row(self.game):
            self._paused = True
        super()._after_change(step)


def _unscored(record: Record) -> Record:
    tags = {name: v for name, v in record.tags.items() if name not in (SERIES_TAG, SHOTS_FROM_TAG)}
    return Record(record.game, tags)


def _is_second_timeout_in_a_row(game: Game) -> bool:
    *earlier, last = game.steps[-6:]
    own = [step.penalty for step in earlier if step.mover is last.mover]
    # A shot is followed by the move that finishes its turn.
    previous_turn = own[-2:-1] if last.penalty is Penalty.DRINK else own[-1:]
    return last.penalty is not None and any(previous_turn)
