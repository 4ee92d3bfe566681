"""The referee of a game on this machine: two people, or one against the computer."""

from typing import TYPE_CHECKING

from uttt_qt.play.document import Sheet
from uttt_qt.play.events import GameEvent, Played
from uttt_qt.play.referee import Act, Pause, Referee
from uttt_qt.rules import Game, Penalty
from uttt_qt.rules.game import may_end_as_draw

if TYPE_CHECKING:
    from uttt_qt.play.live_game import Table

# A game goes on by itself when one of these has gone. After any other, the player resumes it.
_PASSING = (Pause.DIALOG, Pause.MANUAL)


class LocalReferee(Referee):
    """Only a timed game is seen to pause: without a clock there is nothing to stop, or to hide."""

    def take_charge(self, table: "Table") -> None:
        super().take_charge(table)
        table.events.listen(self._hear)
        table.clock.slept.connect(self._wake_up)

    @property
    def offered(self) -> Act:
        lacking = Act.PAUSE.where(not self.table.game.rules.turn_seconds)
        return ~(lacking | Act.SWAP_SIDES.where(not self.table.lineup.second.level))

    @property
    def allowed(self) -> Act:
        table, game = self.table, self.table.game
        can_undo = table.model.undo_target is not None
        return self.offered & (
            Act.STUDY
            | Act.HINT.where(table.awaits_click)
            | Act.UNDO.where(can_undo)
            | Act.REDO.where(table.model.can_redo)
            | Act.PAUSE.where(not game.outcome)
            | Act.SWAP_SIDES.where(not (can_undo or game.outcome))
            | Act.RESIGN.where(table.is_in_progress)
            | Act.DRAW.where(may_end_as_draw(game))
            | Act.REMATCH.where(game.outcome)
        )

    def request(self, act: Act) -> None:
        table, model, game = self.table, self.table.model, self.table.game
        match act:
            case Act.UNDO:
                model.undo()
            case Act.REDO:
                model.redo()
            case Act.PAUSE:
                table.loop.set_pauses(frozenset([] if table.pause else [Pause.ASKED]))
            case Act.SWAP_SIDES:
                model.swap_sides()
            case Act.RESIGN:
                model.replace(game.resign(table.resigning_mark))
            case Act.DRAW:
                model.replace(game.agree_draw())
            case Act.REMATCH if game.outcome:
                record = table.services.new_record(table.lineup.for_rematch(game.outcome))
                table.loop.set_pauses(frozenset())
                table.go_on_with(Sheet(table.services.library, record))

    def interrupt(self, cause: Pause, is_on: bool = True) -> None:
        loop, can_pause = self.table.loop, Act.PAUSE in self.allowed
        # Even without a clock the computer waits, so that no game changes while it is studied.
        if is_on and (can_pause or cause is Pause.AWAY):
            loop.set_pauses(loop.pauses | {cause})
        elif not is_on and (cause in _PASSING or not can_pause):
            loop.set_pauses(loop.pauses - {cause})

    def _wake_up(self) -> None:
        self.interrupt(Pause.SLEPT)

    def _hear(self, event: GameEvent) -> None:
        if isinstance(event, Played) and _is_second_timeout_in_a_row(self.table.game):
            self.interrupt(Pause.TIME_OUTS)


def _is_second_timeout_in_a_row(game: Game) -> bool:
    *earlier, last = game.steps[-6:]
    own = [step.penalty for step in earlier if step.mover is last.mover]
    # A shot is followed by the move that finishes its turn.
    previous_turn = own[-2:-1] if last.penalty is Penalty.DRINK else own[-1:]
    return last.penalty is not None and any(previous_turn)
