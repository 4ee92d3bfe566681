"""Holds the one thing that a game's players should be told at the moment."""

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.play.current_game import CurrentGame
from uttt_qt.play.events import Began, GameEvent, Played, Refused, Rewritten, Updated
from uttt_qt.rules import Mark, Step
from uttt_qt.rules.game import may_end_as_draw


class Notices:
    def __init__(self, current: CurrentGame) -> None:
        self._current = current
        self._words: Words | None = None
        self._first_mark: Mark | None = None
        # Whether a draw has come on offer, and the players have not yet chosen to play on.
        self.suggests_draw = self._offered_draw = False
        current.events.listen(self._hear)

    @property
    def text(self) -> str:
        return self._words() if self._words else ""

    def tell(self, words: Words | None) -> None:
        self._words = words
        self._current.events.emit(Updated())

    def play_on(self) -> None:
        self.suggests_draw = False
        self.tell(None)

    def _hear(self, event: GameEvent) -> None:
        match event:
            case Refused(why):
                self._words = why
            case Played(step):
                self._words = self._describe_recent()
                self._follow_draw(is_news=bool(step.cleared_boards), is_answered=self._is_own(step))
            case Began() | Rewritten():
                self._words = self._describe_sides()
                self._follow_draw(is_news=True, is_answered=False)

    def _is_own(self, step: Step) -> bool:
        return self._current.lineup.seat(step.mover).is_local_human

    def _follow_draw(self, is_news: bool, is_answered: bool) -> None:
        """Making a move is choosing to play on."""
        was_offered, self._offered_draw = self._offered_draw, may_end_as_draw(self._current.game)
        stands = is_news or not was_offered or (self.suggests_draw and not is_answered)
        self.suggests_draw = self._offered_draw and stands

    def _describe_sides(self) -> Words | None:
        lineup = self._current.lineup
        before, self._first_mark = self._first_mark, lineup.first_mark
        if before in (None, lineup.first_mark):
            return None
        return lambda: _(
            "You have swapped marks: {first} is now X and starts, and {second} is O.",
            first=lineup.shown_names[Mark.X],
            second=lineup.shown_names[Mark.O],
        )

    def _describe_recent(self) -> Words:
        steps, lineup = self._current.game.steps, self._current.lineup
        # The computer replies too fast for a notice about the turn before to have been read.
        recent = steps[-2:] if lineup.seat(steps[-1].mover).opponent else steps[-1:]

        def words() -> str:
            notices = (wording.step_notice(s, lineup.shown_names[s.mover]) for s in recent)
            return " ".join(filter(None, notices))

        return words
