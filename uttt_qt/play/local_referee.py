"""The referee of a game on this machine: two people, or one against the computer."""

from typing import TYPE_CHECKING

from uttt_qt.play.document import GameDocument
from uttt_qt.play.events import GameEvent, Played
from uttt_qt.play.referee import Pause, PlayerAction, Referee
from uttt_qt.rules import Game, Penalty
from uttt_qt.rules.game import may_end_as_draw

if TYPE_CHECKING:
    from uttt_qt.play.live_game import LiveGame

# A game goes on by itself when one of these has gone. After any other, the player resumes it.
_PASSING = (Pause.DIALOG, Pause.MANUAL)


class LocalReferee(Referee):
    """Only a timed game is seen to pause: without a clock there is nothing to stop, or to hide."""

    def take_charge(self, live: "LiveGame") -> None:
        super().take_charge(live)
        live.events.listen(self._hear)
        live.clock.slept.connect(self._wake_up)

    @property
    def offered(self) -> PlayerAction:
        lacking = PlayerAction.PAUSE.where(not self.live_game.game.rules.turn_seconds)
        return ~(lacking | PlayerAction.SWAP_SIDES.where(not self.live_game.lineup.second.level))

    @property
    def allowed(self) -> PlayerAction:
        live, game = self.live_game, self.live_game.game
        can_undo = live.model.undo_target is not None
        return self.offered & (
            PlayerAction.STUDY
            | PlayerAction.HINT.where(live.awaits_click)
            | PlayerAction.UNDO.where(can_undo)
            | PlayerAction.REDO.where(live.model.can_redo)
            | PlayerAction.PAUSE.where(not game.outcome)
            | PlayerAction.SWAP_SIDES.where(not (can_undo or game.outcome))
            | PlayerAction.RESIGN.where(live.is_in_progress)
            | PlayerAction.DRAW.where(may_end_as_draw(game))
            | PlayerAction.REMATCH.where(game.outcome)
        )

    def request(self, action: PlayerAction) -> None:
        live, model, game = self.live_game, self.live_game.model, self.live_game.game
        match action:
            case PlayerAction.UNDO:
                model.undo()
            case PlayerAction.REDO:
                model.redo()
            case PlayerAction.PAUSE:
                live.loop.set_pauses(frozenset([] if live.pause else [Pause.ASKED]))
            case PlayerAction.SWAP_SIDES:
                model.swap_sides()
            case PlayerAction.RESIGN:
                model.replace(game.resign(live.resigning_mark))
            case PlayerAction.DRAW:
                model.replace(game.agree_draw())
            case PlayerAction.REMATCH if game.outcome:
                record = live.services.new_record(live.lineup.for_rematch(game.outcome))
                live.loop.set_pauses(frozenset())
                live.go_on_with(GameDocument(live.services.library, record))

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        loop, can_pause = self.live_game.loop, PlayerAction.PAUSE in self.allowed
        # Even without a clock the computer waits, so that no game changes while it is studied.
        if is_on and (can_pause or cause is Pause.AWAY):
            loop.set_pauses(loop.pauses | {cause})
        elif not is_on and (cause in _PASSING or not can_pause):
            loop.set_pauses(loop.pauses - {cause})

    def _wake_up(self) -> None:
        self.interrupt(Pause.SLEPT)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played) and _is_second_timeout_in_a_row(self.live_game.game):
            self.interrupt(Pause.TIME_OUTS)


def _is_second_timeout_in_a_row(game: Game) -> bool:
    *earlier, last = game.steps[-6:]
    own = [step.penalty for step in earlier if step.mover is last.mover]
    # A shot is followed by the move that finishes its turn.
    previous_turn = own[-2:-1] if last.penalty is Penalty.DRINK else own[-1:]
    return last.penalty is not None and any(previous_turn)
