"""A game as an immutable log of events."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from uttt_qt.errors import IllegalMoveError, OutOfRangeError
from uttt_qt.i18n import _
from uttt_qt.rules.grid import HAS_LINE
from uttt_qt.rules.house_rules import Penalty, Rules
from uttt_qt.rules.position import Position, Settled
from uttt_qt.rules.terms import Ending, Event, Mark, Move, Outcome

CLEARINGS_BEFORE_DRAW_OFFER = 3
# The longest game that a file may hold. Only clearing or endless skipping gets near it.
MAX_EVENTS = 20_000


class Step(NamedTuple):
    """One event and what it did. `penalty` is the one that took effect, for a time-out.

    `number` is the move number, which X's event shares with O's reply.
    """

    event: Event
    mover: Mark
    position: Position
    penalty: Penalty | None
    won_board: int | None
    cleared_boards: tuple[int, ...]
    before_clearing: Position | None
    idle_clearings: int
    number: int = 1

    @property
    def outcome(self) -> Outcome | None:
        if self.penalty is Penalty.LOSE_GAME:
            return Outcome(self.mover.other, Ending.TIME)
        return self.position.outcome


@dataclass(frozen=True, slots=True)
class Game:
    """A start, the steps played from it, and an ending that no step shows, if it had one."""

    start: Position = field(default_factory=Position)
    steps: tuple[Step, ...] = ()
    declared: Outcome | None = None

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def events(self) -> list[Event]:
        return [step.event for step in self.steps]

    @property
    def position(self) -> Position:
        return self.position_after(len(self.steps))

    def position_after(self, count: int) -> Position:
        try:
            return self.steps[count - 1].position if count else self.start
        except IndexError:
            raise OutOfRangeError(_("The game has no such move.")) from None

    @property
    def outcome(self) -> Outcome | None:
        return self.declared or (self.steps[-1].outcome if self.steps else self.start.outcome)

    @property
    def turn_is_timed(self) -> bool:
        """False without a timer, and for the rest of a turn that has already cost a shot."""
        drank = bool(self.steps) and self.steps[-1].penalty is Penalty.DRINK
        return self.rules.turn_seconds > 0 and not drank and self.outcome is None

    @property
    def offers_draw(self) -> bool:
        """Whether clearing has gone on long enough to offer ending the game as a draw."""
        idle = self.steps[-1].idle_clearings if self.steps else 0
        stuck = idle >= CLEARINGS_BEFORE_DRAW_OFFER or len(self.steps) >= MAX_EVENTS
        return stuck and self.outcome is None

    def shots(self, mark: Mark, since: int = 0) -> int:
        timeouts = [step for step in self.steps[since:] if step.penalty]
        return sum(step.penalty is Penalty.DRINK and step.mover is mark for step in timeouts)

    def play(self, event: Event) -> "Game":
        return self.play_all([event])

    def play_all(self, events: Iterable[Event]) -> "Game":
        """Append events, in time linear in their number. Each is checked as it is drawn."""
        steps, position = list(self.steps), self.position
        last = steps[-1] if steps else None
        for event in events:
            if self.declared:
                raise IllegalMoveError(_("The game is over."))
            steps.append(last := next_step(position, last, len(steps), event))
            position = last.position
        return Game(self.start, tuple(steps), self.declared)

    def truncated(self, count: int) -> "Game":
        """The game as it stood after its first `count` events."""
        return Game(self.start, self.steps[:count])

    def resign(self, mark: Mark) -> "Game":
        return self._declare(Outcome(mark.other, Ending.RESIGNATION))

    def lose_on_time(self) -> "Game":
        """The whole-game clock of the side to move has run out."""
        return self._declare(Outcome(self.position.turn.other, Ending.TIME))

    def agree_draw(self) -> "Game":
        return self._declare(Outcome(None, Ending.AGREEMENT))

    def _declare(self, outcome: Outcome) -> "Game":
        if self.outcome:
            raise IllegalMoveError(_("The game is over."))
        return replace(self, declared=outcome)


def may_end_as_draw(game: Game) -> bool:
    return game.offers_draw or (game.outcome is None and leaves_only_a_draw(game.position))


def leaves_only_a_draw(position: Position) -> bool:
    """Whether no moves could still win the game for either side."""
    rules = position.rules
    if rules.clear_all or any(map(position.can_make_line, Mark)):
        return False
    if not rules.most_boards:
        return True
    can_win_a_board = rules.clear_board or any(
        HAS_LINE[position.cells_of(mark)[board] | position.empty_cells(board)]
        for board in position.open_boards
        for mark in Mark
    )
    x_boards, o_boards = (position.boards_of(mark).bit_count() for mark in Mark)
    return x_boards == o_boards and not can_win_a_board


def next_number(last: Step | None, mover: Mark) -> int:
    """The number of the event after `last`. After a shot the same side acts twice."""
    return last.number + (last.mover is mover or mover is Mark.X) if last else 1


def next_step(position: Position, last: Step | None, count: int, event: Event) -> Step:
    """Check and play an event in the position that `count` events, ending in `last`, led to."""
    if last and last.penalty is Penalty.LOSE_GAME:
        raise IllegalMoveError(_("The game is over."))
    if count >= MAX_EVENTS and not position.outcome:
        raise IllegalMoveError(
            _("A game can hold no more turns than this: {limit}.", limit=MAX_EVENTS)
        )
    penalty = None
    if isinstance(event, Move):
        after, won, cleared, before_clearing = position.settle_move(event)
    elif position.outcome:
        raise IllegalMoveError(_("The game is over."))
    elif last and last.penalty is Penalty.DRINK:
        raise IllegalMoveError(_("After a shot, the rest of the turn is not timed."))
    else:
        penalty, (after, won, cleared, before_clearing) = _settle_timeout(position)

    idle = last.idle_clearings if last and won is None else 0
    if cleared:
        idle = CLEARINGS_BEFORE_DRAW_OFFER if len(cleared) > 1 else idle + 1
    mover, number = position.turn, next_number(last, position.turn)
    facts = (event, mover, after, penalty, won, cleared, before_clearing, idle, number)
    return tuple.__new__(Step, facts)


def _settle_timeout(position: Position) -> tuple[Penalty, Settled]:
    penalty = position.rules.penalty
    if penalty in (Penalty.DRINK, Penalty.LOSE_GAME):
        return penalty, Settled(position)
    boards = position.playable_boards
    if penalty is Penalty.LOSE_BOARD and len(boards) == 1:
        return penalty, position.settle_lost_board(boards[0])
    return Penalty.SKIP, Settled(position.skip_turn())
