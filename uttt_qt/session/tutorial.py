"""The tutorial: a few short tasks on the real board."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject

from uttt_qt.i18n import Words, _
from uttt_qt.play.engine_jobs import EngineService
from uttt_qt.rules import Game, Mark, Move, Position, parse_position
from uttt_qt.session.exercise import Exercise, Stage, Task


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


def _task(lesson: Lesson, start: Game) -> Task:
    position = start.position
    moves = [move for move in position.legal_moves if lesson.is_met(position.play(move))]
    if lesson.has_reply:
        return Task(start, tuple((move, _reply(position.play(move))) for move in moves))
    return Task(start, tuple((move,) for move in moves))


def _reply(position: Position) -> Move:
    """O's answer, which sends X to another board where it can."""
    moves = position.legal_moves
    return next((move for move in moves if move.cell != move.board), moves[0])


class Tutorial(Exercise):
    def __init__(self, engine: EngineService, parent: QObject) -> None:
        super().__init__(engine, parent)
        self.go_to(0)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(LESSONS)

    @property
    def is_done(self) -> bool:
        return self.stage is not Stage.ASKING

    @property
    def awaits_reply(self) -> bool:
        return self.stage is Stage.REPLYING

    @property
    def takes_moves(self) -> bool:
        """Where the next lesson goes on from this one, a move on the board begins it."""
        goes_on = any(lesson.start is None for lesson in LESSONS[self.number + 1 : self.number + 2])
        return self.is_asking or (goes_on and self.is_over)

    def go_to(self, number: int) -> None:
        self.number, start = number, LESSONS[number].start
        self.begin(_task(self.lesson, Game(parse_position(start)) if start else self.game))

    def choose(self, move: Move) -> None:
        """Any cell will do: one that the rules refuse is one more way to miss."""
        if self.is_over and self.takes_moves:
            self.go_to(self.number + 1)
        super().choose(move)

    def skip(self) -> None:
        """The next lesson may go on from this one, so this one is solved on the way."""
        if self.is_asking:
            self.choose(self.solutions[0])
        self.advance()
        self.go_to(self.number + 1)
