"""The referee of a game on this machine: two people, or one against the computer."""

from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import GameEvent, Played, Rewritten
from uttt_qt.play.referee import PlayerAction, Referee
from uttt_qt.play.turn_loop import Pause
from uttt_qt.players.handicaps import HEAD_START_TAG
from uttt_qt.players.lineup import Lineup
from uttt_qt.players.tournament import TOURNAMENT_TAG
from uttt_qt.rules import Game, Mark, Penalty
from uttt_qt.rules.game import may_end_as_draw
from uttt_qt.rules.terms import points_for

# A game goes on by itself when one of these has gone. After any other, the player resumes it.
_PASSING = (Pause.DIALOG, Pause.MANUAL)


class LocalReferee(Referee):
    """Only a timed game is seen to pause: without a clock there is nothing to stop, or to hide."""

    def _begin(self) -> None:
        for clock in self.loop.clocks:
            clock.slept.connect(self._wake_up)
        if TOURNAMENT_TAG in self.current.model.tags and not self.current.game.outcome:
            # The result goes to disk before the game does, as a rating's does.
            self.current.model.events.listen(self._report_result, is_first=True)

    def close(self) -> None:
        self.current.model.events.ignore(self._report_result)

    def _report_result(self, event: GameEvent) -> None:
        tag, outcome = self.current.model.tags.get(TOURNAMENT_TAG), self.current.game.outcome
        if tag and outcome and isinstance(event, Played | Rewritten):
            self.services.tournaments.enter_result(tag, points_for(Mark.X, outcome))

    @property
    def offered(self) -> PlayerAction:
        tags = self.current.model.tags
        has_fixed_sides = HEAD_START_TAG in tags or TOURNAMENT_TAG in tags
        return ~(
            PlayerAction.PAUSE.where(not self.loop.is_timed)
            | PlayerAction.SWAP_SIDES.where(
                has_fixed_sides or not self.current.lineup.second.opponent
            )
            | PlayerAction.REMATCH.where(TOURNAMENT_TAG in tags)
        )

    @property
    def allowed(self) -> PlayerAction:
        current, game = self.current, self.current.game
        can_undo = current.model.undo_target is not None
        can_agree = current.lineup.second.is_local_human and current.is_in_progress
        return self.offered & (
            PlayerAction.STUDY
            | PlayerAction.HINT.where(self.awaits_click)
            | PlayerAction.UNDO.where(can_undo)
            | PlayerAction.REDO.where(current.model.can_redo)
            | PlayerAction.PAUSE.where(not game.outcome)
            | PlayerAction.SWAP_SIDES.where(not (can_undo or game.outcome))
            | PlayerAction.RESIGN.where(current.is_in_progress)
            | PlayerAction.DRAW.where(may_end_as_draw(game) or can_agree)
            | PlayerAction.REMATCH.where(game.outcome)
        )

    def request(self, action: PlayerAction) -> None:
        current, model, game = self.current, self.current.model, self.current.game
        match action:
            case PlayerAction.UNDO:
                model.undo()
            case PlayerAction.REDO:
                model.redo()
            case PlayerAction.PAUSE:
                self.loop.set_pauses(frozenset([] if self.loop.pause else [Pause.ASKED]))
            case PlayerAction.SWAP_SIDES:
                model.swap_sides()
            case PlayerAction.RESIGN:
                model.replace(game.resign(current.resigning_mark))
            case PlayerAction.DRAW:
                model.replace(game.agree_draw())
            case PlayerAction.REMATCH if game.outcome:
                record = self.services.new_games.record(current.lineup.for_rematch(game.outcome))
                lineup = self.services.players.people.current(Lineup.from_tags(record.tags))
                self.loop.set_pauses(frozenset())
                current.go_on_with(GameDocument(self.services.library, record, lineup=lineup))

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        loop, can_pause = self.loop, PlayerAction.PAUSE in self.allowed
        # Even without a clock the computer waits, so that no game changes while it is studied.
        if is_on and (can_pause or cause is Pause.AWAY):
            loop.set_pauses(loop.pauses | {cause})
        elif not is_on and (cause in _PASSING or not can_pause):
            loop.set_pauses(loop.pauses - {cause})

    def _wake_up(self) -> None:
        self.interrupt(Pause.SLEPT)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played) and _is_second_timeout_in_a_row(self.current.game):
            self.interrupt(Pause.TIME_OUTS)


def _is_second_timeout_in_a_row(game: Game) -> bool:
    *earlier, last = game.steps[-6:]
    own = [step.penalty for step in earlier if step.mover is last.mover]
    # A shot is followed by the move that finishes its turn.
    previous_turn = own[-2:-1] if last.penalty is Penalty.DRINK else own[-1:]
    return last.penalty is not None and any(previous_turn)
