"""The tutorial: a few short tasks on the real board."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from uttt_qt import wording
from uttt_qt.i18n import Words, _
from uttt_qt.rules import Game, Mark, Move, Position, parse_position


@dataclass(frozen=True)
class Lesson:
    """`start` is None to go on from the last lesson. `is_met` sees the position after the move."""

    title: Words
    task: Words
    success: Words
    start: str | None
    is_met: Callable[[Position], bool]
    has_reply: bool = False


def _leaves_only_free_choices(position: Position) -> bool:
    return all(position.play(move).required is None for move in position.legal_moves)


LESSONS = (
    Lesson(
        lambda: _("Send your opponent"),
        lambda: _("You are X. Play any cell, and watch which board gets outlined."),
        lambda: _(
            "The cell you picked sent O to the board in the same place. O’s cell now sends you."
        ),
        "........./........./........./........./........./........./"
        "........./........./......... x -",
        lambda _position: True,
        has_reply=True,
    ),
    Lesson(
        lambda: _("Be sent"),
        lambda: _("You must play in the outlined board. Pick any empty cell there."),
        lambda: _("That is the main rule: each move decides where the next one is played."),
        None,
        lambda _position: True,
    ),
    Lesson(
        lambda: _("Win a board"),
        lambda: _("Three in a row wins a small board. Complete your line in the centre board."),
        lambda: _("The board is yours. It is closed now, and nobody plays in it again."),
        "....o..../....o..../........./........./xx......./........./"
        "........./........./......... x 5",
        lambda position: position.board_winner(4) is Mark.X,
    ),
    Lesson(
        lambda: _("Earn a free choice"),
        lambda: _(
            "Whoever is sent to a closed board may play anywhere. The top-left board has only its "
            "centre cell left, which leads to the closed centre board. Send O to the top-left "
            "board."
        ),
        lambda: _(
            "O filled the board without a line. The sign = means that it is drawn: it is closed, "
            "and counts for nobody. And O had to send you to a closed board."
        ),
        "xoxo.xoxo/....o..../....o..../.o......./xxx....../........./"
        "........./........./......... x 6",
        _leaves_only_free_choices,
        has_reply=True,
    ),
    Lesson(
        lambda: _("Choose freely"),
        lambda: _("You were sent to a closed board, so you may play in any dashed one."),
        lambda: _("A free choice is worth a lot. Try not to give one away."),
        None,
        lambda _position: True,
    ),
    Lesson(
        lambda: _("Win the game"),
        lambda: _(
            "Three boards in a row win the game. You have two, and a free choice. Finish it!"
        ),
        lambda: _("You won! That is all there is to the rules. Beginner is a good first opponent."),
        "xxx.o..../.o..o..../ooo....../....o..../x...x...x/o......../"
        "........./o......../x.x.o.... x -",
        lambda position: position.outcome is not None,
    ),
)


class Tutorial(QObject):
    changed = Signal()
    stepped = Signal(object)  # Step

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game = Game()
        self.go_to(0)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(LESSONS)

    @property
    def solutions(self) -> list[Move]:
        position = self.game.position
        return [move for move in position.legal_moves if self.lesson.is_met(position.play(move))]

    def go_to(self, number: int) -> None:
        self.number, self.is_done, self.has_missed = number, False, False
        self.correction: Words | None = None
        if self.lesson.start:
            self.game = Game(parse_position(self.lesson.start))
        self.changed.emit()

    @property
    def awaits_reply(self) -> bool:
        return self.is_done and self.lesson.has_reply and self.game.position.turn is Mark.O

    @property
    def takes_moves(self) -> bool:
        """Where the next lesson goes on from this one, a move on the board begins it."""
        goes_on = any(lesson.start is None for lesson in LESSONS[self.number + 1 : self.number + 2])
        return not self.is_done or (goes_on and not self.awaits_reply)

    def choose(self, move: Move) -> None:
        position = self.game.position
        if not self.takes_moves:
            return
        if self.is_done:
            self.go_to(self.number + 1)
        if move in self.solutions:
            self.is_done, self.correction = True, None
            self._play(move)
            return
        self.has_missed = True
        self.correction = lambda: (
            wording.why_illegal(position, move) or _("Not quite. Try the ringed cell.")
        )
        self.changed.emit()

    def skip(self) -> None:
        """The next lesson may go on from this one, so this one is solved on the way."""
        if not self.is_done:
            self.choose(self.solutions[0])
        self.reply()
        self.go_to(self.number + 1)

    def reply(self) -> None:
        """O's answer, which sends X to another board where it can."""
        if self.awaits_reply:
            moves = self.game.position.legal_moves
            self._play(next((move for move in moves if move.cell != move.board), moves[0]))

    def _play(self, move: Move) -> None:
        self.game = self.game.play(move)
        self.changed.emit()
        self.stepped.emit(self.game.steps[-1])
