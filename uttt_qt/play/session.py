"""A game being played: its model, players, clock, file and score, tied together by signals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal

from uttt_qt import wording
from uttt_qt.coach.hint import Hint, find_hint
from uttt_qt.errors import IllegalMoveError
from uttt_qt.i18n import Words, _
from uttt_qt.play.clock import TurnClock
from uttt_qt.play.game_model import GameModel
from uttt_qt.play.jobs import JobSlot
from uttt_qt.play.owned import AppOwned
from uttt_qt.play.players import Player
from uttt_qt.play.services import Services
from uttt_qt.rules import TIMEOUT, Event, Game, Mark, Move, Penalty, Position, Record, Step
from uttt_qt.storage.games import GameFile
from uttt_qt.storage.lineup import Lineup
from uttt_qt.storage.scores import SERIES_TAG, SHOTS_FROM_TAG, Tally, game_tally, series_tally

# A click this soon after a penalty was meant for the turn that ran out.
PENALTY_GRACE_SECONDS = 0.8


class Prompt(NamedTuple):
    """Something that the session is waiting for, with the answers that the player can give."""

    text: str
    choices: Sequence[tuple[str, Callable[[], object]]] = ()


class Session(AppOwned):
    """What local and network games have in common. The window talks only to this interface."""

    changed = Signal()
    stepped = Signal(object)  # Step
    save_failed = Signal(object)  # OSError
    engine_failed = Signal(object)  # Exception

    # Whether another machine takes part.
    is_shared = False

    def __init__(self, services: Services, record: Record, lineup: Lineup, file: GameFile) -> None:
        super().__init__()
        self.services = services
        self.clock = TurnClock(services.time, self)
        self.clock.expired.connect(self._time_out)
        self.notice: Words | None = None
        self.hint: Hint | None = None
        self.save_error: OSError | None = None
        self._has_failed = False
        self._hint_search = JobSlot(services.engine, self._report_engine_failure)
        self._deaf_until = 0.0
        self._is_closed = False
        self._players: dict[Mark, Player] = {}
        self._take_up(record, lineup, file)

    # What a kind of game decides for itself.

    @property
    def series(self) -> str:
        """The name of the scoreboard for these players."""
        pairing = self._pairing
        return f"{pairing}/{self.services.settings.values.score_resets.get(pairing, 0)}"

    @property
    def _pairing(self) -> str:
        return self.lineup.pairing

    @property
    def is_paused(self) -> bool:
        raise NotImplementedError

    @property
    def prompt(self) -> Prompt | None:
        if self._has_failed and not self.awaits_click:
            return Prompt(
                _("The computer could not finish thinking."),
                [(_("Try again"), self._hand_over_turn)],
            )
        return None

    @property
    def can_undo(self) -> bool:
        return self.model.undo_target is not None

    @property
    def allows_help(self) -> bool:
        """Whether the hint, the review and analysis may be used now."""
        return True

    def undo(self) -> None:
        raise NotImplementedError

    def resign(self) -> None:
        raise NotImplementedError

    def end_as_draw(self) -> None:
        raise NotImplementedError

    def rematch(self) -> None:
        raise NotImplementedError

    def _new_player(self, mark: Mark) -> Player:
        return Player(self)

    def _clock_may_run(self) -> bool:
        return True

    # The state, as the window reads it.

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def lineup(self) -> Lineup:
        return self.model.lineup

    @property
    def is_in_progress(self) -> bool:
        return bool(self.game.steps) and not self.game.outcome

    @property
    def awaits_click(self) -> bool:
        turn = self.game.position.turn
        return self.lineup.seat(turn).is_local_human and self._players[turn].is_to_move

    @property
    def is_finding_hint(self) -> bool:
        return self._hint_search.is_busy

    @property
    def resigning_mark(self) -> Mark:
        return (
            self.game.position.turn if self.lineup.second.is_local_human else self.lineup.first_mark
        )

    @property
    def tally(self) -> Tally:
        record = self.model.record
        counts = record.tags.get(SERIES_TAG) == self.series
        return self._earlier + (game_tally(record) if counts else Tally())

    # What the player can do.

    def click(self, move: Move) -> None:
        generation = self.model.generation
        self.clock.check()
        if generation != self.model.generation or self.services.time.steady() < self._deaf_until:
            return
        position = self.game.position
        if not self.awaits_click:
            if not self.is_paused:
                self.tell(self._why_not_now)
        elif move in position.legal_moves:
            self._players[position.turn].choose(move)
        else:
            self.tell(lambda: wording.why_illegal(position, move))

    def ask_for_hint(self) -> None:
        if not (self.awaits_click and self.allows_help):
            return
        position = self.game.position
        self.notice = None
        self._hint_search.start(
            lambda engine, stop, _report: find_hint(engine, position, stop), self._show_hint
        )
        self.changed.emit()

    def reset_score(self) -> None:
        resets = self.services.settings.values.score_resets
        count = resets.get(self._pairing, 0) + 1
        self.services.settings.update(score_resets=resets | {self._pairing: count})
        self._join_series()
        if self.game.steps:
            self.save()
        self.changed.emit()

    def tell(self, notice: Words | None) -> None:
        self.notice = notice
        self.changed.emit()

    def save(self) -> None:
        try:
            self.file.save(self.model.record)
        except OSError as error:
            self.save_error = error
            self.save_failed.emit(error)
        else:
            self.save_error = None

    def close(self) -> None:
        self._is_closed = True
        self._hand_over_turn()
        self.file.release()
        self.deleteLater()

    # The path of an event: proposed, checked and appended, saved, then shown.

    def _take_up(self, record: Record, lineup: Lineup, file: GameFile) -> None:
        self.file = file
        self.model = GameModel(record, lineup, self)
        self.model.changed.connect(self._after_change)
        self._join_series()
        self._seat_players()

    def _switch_to(self, record: Record, lineup: Lineup) -> None:
        """Go on with another game between the same players."""
        self.file.release()
        self.model.deleteLater()
        self._take_up(record, lineup, self.services.store.new_file())

    def _join_series(self) -> None:
        """An unfinished game counts from now on. One set up from a position never counts."""
        game = self.game
        is_whole = game.start == Position(rules=game.rules)
        if is_whole and not game.outcome and self.model.record.tags.get(SERIES_TAG) != self.series:
            self.model.set_tags({SERIES_TAG: self.series})
            if any(game.shots(mark) for mark in Mark):
                self.model.set_tags({SHOTS_FROM_TAG: str(len(game.steps))})
        self._earlier = series_tally(self.services.store, self.series, leaving_out=self.file.path)

    def _seat_players(self) -> None:
        for player in self._players.values():
            player.cancel_turn()
            player.deleteLater()
        self._players = {mark: self._new_player(mark) for mark in Mark}
        for player in self._players.values():
            player.proposed.connect(self._propose)
            player.failed.connect(self._report_engine_failure)

    def _propose(self, event: Event, mover: Mark, generation: int) -> None:
        try:
            self.model.propose(event, mover, generation)
        except IllegalMoveError as error:
            cause = str(error)
            self.tell(lambda: cause)

    def _time_out(self) -> None:
        self._propose(TIMEOUT, self.game.position.turn, self.model.generation)

    def _after_change(self, step: Step | None) -> None:
        self.save()
        if step and step.penalty and step.penalty is not Penalty.DRINK:
            self._deaf_until = self.services.time.steady() + PENALTY_GRACE_SECONDS
        self._begin_turn(step)
        if step:
            self.stepped.emit(step)

    def _begin_turn(self, step: Step | None = None) -> None:
        game = self.game
        self.hint = None
        self.notice = self._describe_recent(step) if step else None
        is_timed = game.turn_is_timed and self.lineup.seat(game.position.turn).level is None
        self.clock.reset(game.rules.turn_seconds if is_timed else 0)
        self._hand_over_turn()

    def _describe_recent(self, step: Step) -> Words:
        # The computer replies too fast for a notice about the turn before to have been read.
        steps = self.game.steps[-2:] if self.lineup.seat(step.mover).level else (step,)

        def words() -> str:
            notices = (wording.step_notice(s, self.lineup.seat(s.mover).shown_name) for s in steps)
            return " ".join(filter(None, notices))

        return words

    def _hand_over_turn(self) -> None:
        """Ask the side to move for a move, or nobody while the game is paused or over."""
        self._has_failed = False
        self._hint_search.cancel()
        for player in self._players.values():
            player.cancel_turn()
        is_live = not (self._is_closed or self.is_paused or self.game.outcome)
        if is_live:
            position = self.game.position
            self._players[position.turn].begin_turn(position, self.model.generation)
        self.clock.run(is_live and self._clock_may_run())
        self.changed.emit()

    def _why_not_now(self) -> str:
        if self.game.outcome:
            return _("The game is over.")
        return _(
            "Wait for {name} to move.", name=self.lineup.seat(self.game.position.turn).shown_name
        )

    def _show_hint(self, hint: Hint) -> None:
        self.hint = hint
        self.tell(None)

    def _report_engine_failure(self, error: Exception) -> None:
        self._has_failed = True
        self.changed.emit()
        self.engine_failed.emit(error)
